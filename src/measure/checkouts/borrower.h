/* Makes a repository that reads the objects of one of the user's, which gets no trace of it. */
#pragma once

#include "src/base/text.h"
#include "src/remote/git_process.h"

/* The state of one copy, with its submodules. */
struct copier {
    struct arena *arena;
    struct diag *diag;
    bool (*on_progress)(void *context, size_t bytes); /* as in struct process */
    void *context;
    struct texts empty_submodules; /* the user's folders of those that are not initialised, and stay empty */
};

/* One of the user's repositories. All paths are absolute. */
struct lender {
    const char *git_dir;
    const char *common_dir;   /* has the objects; differs from `git_dir` in a linked worktree */
    const char *working_tree; /* NULL if there is none */
};

struct git_call copier_git(const struct copier *copier, const char *folder);

/* Sets `git_dir` and `common_dir` to those of the repository that `call` reaches. */
bool lender_locate(struct arena *arena, struct git_call *call, struct lender *lender, struct diag *diag);

/* Makes `target`/.git, with the lender's branches and tags and no index. `head` is a full hash, or NULL if
 * the lender has no commit yet. */
bool borrower_create(struct copier *copier, const struct lender *lender, const char *head,
                     const char *target);

/* Makes a new file with the contents of `source`. */
bool copy_file(struct copier *copier, const char *source, const char *target, mode_t mode);
