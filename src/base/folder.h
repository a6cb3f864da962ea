/* Finds, makes and removes folders. */
#pragma once

#include <sys/types.h>

#include "src/base/text.h"

/* Benchtop's folder within the one that the XDG `variable` names, or else within `usual`, which is relative
 * to HOME. NULL if neither variable is set. */
const char *user_folder(struct arena *arena, const char *variable, const char *usual);

const char *temporary_folder(void); /* TMPDIR, or /tmp */

/* Makes the missing folders above `path`. A failure shows when `path` itself is made. */
void make_parent_folders(struct arena *arena, const char *path, mode_t mode);

/* Makes a file that must not exist yet, in a folder that is benchtop's own. On failure, errno is set. */
bool create_file(const char *path, const char *text);

/* The names in a folder, without "." and "..". Empty if the folder cannot be read. */
struct texts folder_names(struct arena *arena, const char *path);

/* Removes a file, or a folder with its contents, read-only or not. Follows no symbolic link at or below
 * `path`, and enters no other file system. Returns whether `path` is gone. */
bool remove_tree(const char *path);
