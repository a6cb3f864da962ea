/* Keeps a revision's program away from the user's checkout, whose files would be the same for all revisions.
 */
#pragma once

#include "src/measure/program/invocation.h"

struct copy_paths {
    const char *checkout; /* the top folder of the user's checkout */
    const char *root;     /* the top folder of the revision's copy */
    const char *folder;   /* the folder of the copy in which programs run */
};

/* As invocation_in_copy(), with each absolute path into the checkout replaced by that in the copy. Adds a
 * notice if the PATH, or a variable like it, still leads into the checkout. */
struct invocation invocation_of_revision(struct arena *arena, const struct texts *words,
                                         const struct copy_paths *paths, struct texts *notices);

/* A path among the words that the user's checkout has and the copy lacks, or NULL. */
const char *find_file_missing_from_copy(struct arena *arena, const struct texts *words,
                                        const struct copy_paths *paths);
