/* Asks the git program about orders. Git is run without a shell, and gets a label only as a hash or a tag's
 * name. Git uses no network, and runs no program that the repository configures. */
#pragma once

#include "src/base/diag.h"
#include "src/base/text.h"
#include "src/model/commit.h"

struct repository {
    const char *path;
    bool is_shallow; /* a clone without the whole history, whose commits get a depth of 0 */
};

/* Fails unless `path` is in a git repository. */
bool git_open(struct arena *arena, const char *path, struct repository *repository, struct diag *diag);

/* Sets `commits` to a commit for each label that names one. Walks the history once for all labels. */
bool git_read_commits(struct arena *arena, const struct repository *repository, const struct texts *labels,
                      struct commits *commits, struct diag *diag);
