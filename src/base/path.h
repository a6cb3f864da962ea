/* Splits file paths, and finds out what they refer to. */
#pragma once

#include <stdbool.h>

#include "src/base/arena.h"

/* As dirname(3) and basename(3), but the path is not changed. */
const char *path_folder(struct arena *arena, const char *path);
const char *path_file_name(struct arena *arena, const char *path);

int path_descriptor(struct arena *arena, const char *path); /* N for a path such as /dev/fd/N, else -1 */

/* The path at the end of a chain of symbolic links, whether or not a file is there. Stops at /dev/fd/N. */
const char *path_follow_links(struct arena *arena, const char *path);

/* Whether both paths lead to one name in one folder, whether or not a file has that name yet. */
bool is_same_destination(struct arena *arena, const char *a, const char *b);

/* Whether both paths lead to the same regular file. `a` may be NULL. */
bool is_same_file(const char *a, const char *b);

bool have_same_content(const char *a, const char *b); /* false if either file cannot be read */

/* Whether the path is "-", /dev/fd/N, a pipe or a device, any of which can be read only once. */
bool is_stream(const char *path);
