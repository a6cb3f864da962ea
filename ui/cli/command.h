/* Commands. A new one is a file that defines a struct command, and a row in the table of command.c. */
#pragma once

#include "src/base/atomic_file.h"
#include "ui/cli/options.h"
#include "ui/workspace/workspace.h"

enum exit_status { EXIT_DONE, EXIT_VERDICT_FOUND, EXIT_TROUBLE };

/* One command at work. All of it is closed and freed for the command. */
struct job {
    struct arena *arena;
    const struct options *options;
    const struct command *command;
    struct texts words; /* after the command's name */
    struct workspace workspace;
    struct printer printer;
    struct atomic_file draft; /* of the file that -o names */
    bool is_cut_short;
    enum exit_status status;
};

struct command {
    const char *name, *arguments, *summary;
    const char *details, *examples; /* whole lines */
    uint32_t flag_groups;
    bool (*run)(struct job *job, struct diag *diag); /* an empty diagnosis: it has been said */
    void (*explain)(void);                           /* prints more help; may be NULL */
};

extern const struct command *const commands[]; /* NULL last */
extern const struct command explore_command;   /* has no name, so it is not among them */
extern const struct command export_command;

/* By the first word of a command line. NULL if there is no such command. */
const struct command *command_meant(const char *word);
bool command_takes(const struct command *command, const struct flag *flag);

enum exit_status command_run(const char *const *args, size_t count);

/* To standard output. */
void help_print(const struct command *command);
