/* How one version's program is started. */
#pragma once

#include "src/base/text.h"

struct invocation {
    const char *folder;     /* NULL for the current folder */
    const char *file;       /* the program's path; NULL if there is no such program */
    struct texts words;     /* the program and its arguments, with their placeholders */
    struct texts variables; /* the environment */
};

/* The path of the program that a shell in `folder`, which may be NULL, would run for `name`; or NULL. */
const char *find_program(struct arena *arena, const char *name, const char *folder);

/* Runs the words in the folder of a copy, with no variable that would lead git to another repository. */
struct invocation invocation_in_copy(struct arena *arena, const struct texts *words, const char *folder);

struct texts shell_arguments(struct arena *arena, const char *command); /* for `sh -c` */

/* Runs two shell commands in the current folder. If neither needs the shell, both start without it, since
 * its start-up would dilute the ratio of their times. */
void invocations_of_commands(struct arena *arena, const char *const commands[2],
                             struct invocation invocations[2]);
