/* Asks the git program about orders. It gets no shell, and of a label only what is a hash or a tag's name.
 * Git uses no network, and runs no program that the repository configures. */
#pragma once

#include "src/base/diag.h"
#include "src/base/text.h"
#include "src/model/commit.h"

struct repository {
    const char *path;
    bool is_shallow;
};

bool git_open(struct arena *arena, const char *path, struct repository *repository, struct diag *diag);

/* A commit for each label that names one there. It walks the history once, however many they are. */
bool git_describe(struct arena *arena, const struct repository *repository, const struct texts *labels,
                  struct commits *commits, struct diag *diag);
