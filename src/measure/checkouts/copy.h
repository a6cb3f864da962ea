/* Fills a new folder with a commit or with the user's working tree, submodules included. */
#pragma once

#include "src/measure/checkouts/borrower.h"

bool copy_commit(struct copier *copier, const struct lender *lender, const char *commit, const char *target);

/* Copies the files that are tracked or not ignored, as they are now, and the index. */
bool copy_working_tree(struct copier *copier, const char *source, const char *target);
