/* Copies of a repository's revisions, to be built outside the user's checkout. The user's files, index,
 * branches, stash and list of worktrees never change. */
#pragma once

#include "src/base/diag.h"
#include "src/base/text.h"
#include "src/measure/checkouts/build_store.h"
#include "src/measure/version.h"

struct checkouts;

/* Resolves OLD..NEW or OLD.. in the repository around the current folder: to its two ends, or with
 * `lists_first_parents` to every version from OLD to NEW. Builds of an interrupted search with the same
 * `build` command, which may be NULL, and the same environment are used again. NULL on failure. */
struct checkouts *checkouts_open(struct arena *arena, const char *range, bool lists_first_parents,
                                 const char *build, struct diag *diag);

const struct versions *checkouts_versions(const struct checkouts *checkouts);

/* Sentences for the user. checkouts_copy() may append more. */
const struct texts *checkouts_notices(const struct checkouts *checkouts);

/* The folder in a version's copy that corresponds to the current folder. All have paths of one length.
 * A program that is started there must not inherit the GIT_REPOSITORY_VARIABLES of git_process.h. */
const char *checkouts_folder(struct checkouts *checkouts, size_t version);

const char *checkouts_root(const struct checkouts *checkouts, size_t version); /* the copy's top folder */
const char *checkouts_user_root(const struct checkouts *checkouts); /* the checkout's; "" if there is none */

enum build_state checkouts_build_state(const struct checkouts *checkouts, size_t version);
void checkouts_record_build(struct checkouts *checkouts, size_t version, enum build_state state);

/* Makes a clean copy of the version, with its submodules. `on_progress` is as in struct process. */
bool checkouts_copy(struct checkouts *checkouts, size_t version, bool (*on_progress)(void *, size_t),
                    void *context, struct diag *diag);

/* Removes the copies; with `keeps_builds`, all but those of commits whose build has ended. */
void checkouts_close(struct checkouts *checkouts, bool keeps_builds);
