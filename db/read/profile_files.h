/* Reading the cache's files of profiles and traces. */
#pragma once

#include "db/db.h"
#include "src/model/profile/profile_file.h"

/* Lists the files in the sequence of import. */
bool db_read_profile_files(struct db *db, struct arena *arena, struct profile_file_entries *entries,
                           struct diag *diag);

/* The file as it was imported, with a NUL after it. NULL on failure. */
char *db_read_profile_file_bytes(struct db *db, struct arena *arena, const struct profile_file_entry *entry,
                                 size_t *size, struct diag *diag);

/* Reads a file's bytes and parses them. */
bool db_load_profile_file(struct db *db, struct arena *arena, const struct profile_file_entry *entry,
                          struct profile_file *profile_file, struct diag *diag);
