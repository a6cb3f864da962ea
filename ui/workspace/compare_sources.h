/* Loads the arguments of `compare` (files, folders and selectors) as columns. */
#pragma once

#include "ui/workspace/workspace.h"

/* Fills the workspace's empty database and its machines. Each of the input's paths is a column; if `vs` is
 * among them, each group of paths between is a column. For READ_AS_EITHER, fails if a column has several
 * orders. */
bool load_columns(struct workspace *workspace, struct diag *diag);

/* The input's paths that are files or folders, except for the cache itself. */
struct texts column_files(struct arena *arena, const struct input_spec *input, const char *cache);
