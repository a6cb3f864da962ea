/* Removes private paths and credentials from text that is to leave this computer. */
#pragma once

#include "src/base/arena.h"

/* Cuts each absolute path in the text down to its file name, and drops the user and password of each URL.
 * Paths in the system's folders, such as /usr/bin/cc, stay: they name software, not people or projects. */
const char *redact_paths(struct arena *arena, const char *text);

/* The same, and a path's file name. If they cut anything, a hash keeps texts distinct: "a.json #3fa91c". */
const char *redact_paths_distinctly(struct arena *arena, const char *text);
const char *redact_folders_distinctly(struct arena *arena, const char *path); /* the path may be relative */
