/* Commands, and the job that a running command works on. A new command is a file in commands/ that defines a
 * struct command, and a row in the table of ui/cli/dispatch.c. */
#pragma once

#include "src/base/atomic_file.h"
#include "ui/cli/flags.h"
#include "ui/workspace/workspace.h"

enum exit_status { EXIT_DONE, EXIT_VERDICT_FOUND, EXIT_TROUBLE };

/* The dispatcher closes and frees every member once the command has run. */
struct job {
    struct arena *arena;
    const struct options *options;
    const struct command *command;
    const struct command *const *commands; /* all that have a name; NULL last */
    const struct command *default_command; /* the explorer, which has no name */
    struct texts words;                    /* the arguments after the command's name, without flags */
    struct workspace workspace;
    struct printer printer;
    struct atomic_file output; /* the file that -o names, while it is written */
    bool is_output_partial;    /* the command failed with its document half printed */
    enum exit_status status;
};

/* The headings under which `benchtop --help` lists the commands. */
enum topic { TOPIC_REVIEW, TOPIC_CAUSE, TOPIC_STORE, TOPIC_ANNOTATE, TOPIC_START, TOPIC_COUNT };

struct command {
    const char *name, *arguments, *summary;
    enum topic topic;
    const char *label;              /* beside the name in `benchtop --help`; at most 27 characters */
    const char *manual;             /* the page that describes it; NULL for benchtop(1) */
    const char *details, *examples; /* whole lines */
    uint32_t flag_groups;           /* FLAGS_ bits */
    const struct output_format *default_format;      /* NULL for text */
    bool writes_export_formats;                      /* accepts --format lnt and sqlite */
    bool writes_bundles;                             /* accepts -o with a bundle's extension */
    bool (*run)(struct job *job, struct diag *diag); /* leaves `diag` empty if it printed the error itself */
    void (*print_more_help)(void);                   /* may be NULL */
};

/* The command that the first word selects; NULL if none. "-" or a word with `/` or `.` is a path, and selects
 * the default command. A bare word never does, so that a new command cannot change what a script opens. */
const struct command *command_for_word(const struct job *job, const char *word);

bool command_accepts(const struct command *command, const struct flag *flag);
