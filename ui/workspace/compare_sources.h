/* Loading the columns of `compare`: files, folders and selectors. */
#pragma once

#include "ui/workspace/workspace.h"

/* Fills the data's database and machines. The words are a column each, or with `vs` among them,
 * the groups between. */
bool columns_load(struct data *data, const struct origin *origin, const struct options *options,
                  struct diag *diag);

/* The words that are files or folders. */
struct texts columns_paths(struct arena *arena, const struct origin *origin);
