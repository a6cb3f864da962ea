/* Runs the git program: without a shell, the network, hooks or optional writes such as an index refresh. */
#pragma once

#include "src/base/process.h"

/* Git sets these for its hooks and aliases. They override the current folder's repository, so they must be
 * unset for any program that is started in another. */
#define GIT_REPOSITORY_VARIABLES                                                                            \
    "GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", \
        "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH", "GIT_NAMESPACE", \
        "GIT_GRAFT_FILE", "GIT_SHALLOW_FILE", "GIT_REPLACE_REF_BASE", "GIT_NO_REPLACE_OBJECTS"

struct git_call {
    const char *folder;  /* where git runs */
    const char *git_dir; /* NULL for the repository around `folder` */

    const char *input; /* these four are as in struct process */
    size_t input_size;
    bool (*on_progress)(void *context, size_t bytes);
    void *context;

    struct process_result result; /* of the latest run; the status is -1 if git did not run to its end */
};

/* Returns git's output; NULL unless its status is 0. `arguments` has NULL last. */
char *git_run(struct arena *arena, struct git_call *call, const char *const *arguments, struct diag *diag);
#define GIT(arena, call, diag, ...) git_run(arena, call, (const char *const[]){__VA_ARGS__, NULL}, diag)

/* Removes the final newline of an output, in place. NULL stays NULL. */
char *git_line(char *output);
