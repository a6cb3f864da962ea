/* Reads one profile or trace outside an import: from a path, or from the bytes that the cache keeps. */
#pragma once

#include "src/import/format.h"

/* Reads the file into `sink`, and returns its one profile file. NULL, with no message, for anything but a
 * sound profile or trace on disk; an import says what is wrong. */
const struct new_profile_file *profile_file_read_path(struct sink *sink, const char *path,
                                                      const struct import_options *options);

/* Parses the bytes that the cache keeps for `entry`. They must end in a NUL and live as long as the arena. */
bool profile_file_read(struct arena *arena, const struct profile_file_entry *entry, char *bytes, size_t size,
                       struct profile_file *profile_file, struct diag *diag);
