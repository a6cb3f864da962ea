/* Finds the files beside a file, on disk or in its archive, for results that span several files. */
#pragma once

#include "src/import/files/walk.h"

const char *path_tail(const char *path, size_t count); /* the last `count` components, or all that it has */

/* The folder that holds `path`, which is the path of `file` or of a folder above it. On disk, "." and ".."
 * are resolved, so that the result ends in a name. An archive, and standard input, are their own folders. */
const char *containing_folder(struct arena *arena, const struct file *file, const char *path);

/* Loads the file's bytes into the arena, unless the file is loaded already. */
bool file_load_into_arena(struct arena *arena, struct file *file, struct diag *diag);

/* Finds and loads the regular file at the path `relative` to the folder of `file`; false if there is none.
 * `relative` may be untrusted: nothing outside the folder is found, by way of ".." or of a link. */
bool sibling_find(struct arena *arena, const struct file *file, const char *relative, struct file *found);
