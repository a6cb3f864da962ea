/* Which files an output must never replace. */
#pragma once

#include "ui/workspace/workspace.h"

/* What writing to `path` would destroy, such as "a cache, with its runs and notes"; NULL for nothing. That is
 * whatever may be a database, a file that the workspace has read, or the source of a stored run. A bundle may
 * replace a bundle. `cache` is as for cache_path(), and the workspace need not be open. */
const char *overwritten_data(const struct workspace *workspace, const char *cache, const char *path,
                             bool writes_bundle);
