/* Loads the arguments of `compare` (files, folders and selectors) as columns. */
#pragma once

#include "ui/workspace/workspace.h"

/* Fills the workspace's empty database and its machines. Each path of the input is a column, or each group of
 * paths if `vs` divides them. READ_AS_EITHER fails, without a message, if a column has several orders. */
bool load_columns(struct workspace *workspace, struct diag *diag);

/* The input's paths, without selectors, `vs` and the cache itself. */
struct texts column_files(struct arena *arena, const struct input_spec *input, const char *cache);
