/* The surroundings of a file, on disk or in its archive, for results that span several files. */
#pragma once

#include "src/import/files/walk.h"

/* The last `count` components of a path, or all that it has. */
const char *path_tail(const char *path, size_t count);

/* The folder that holds `path`, which is the file's own or a folder above it. The result ends in the
 * folder's name, never in dots. An archive, and standard input, are their own folders. */
const char *nearby_folder(struct arena *arena, const struct file *file, const char *path);

/* Gives `file` its bytes, if it lacks them, for as long as the arena lasts. */
bool nearby_load(struct arena *arena, struct file *file, struct diag *diag);

/* Finds and loads the regular file at `relative` to the folder of `file`. `relative` may come from the
 * input: what lies outside that folder, by way of ".." or of a link, is not found. */
bool nearby_find(struct arena *arena, const struct file *file, const char *relative, struct file *found);
