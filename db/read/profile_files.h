/* Profiles and traces in the cache. */
#ifndef BENCHTOP_DB_RECORDINGS_H
#define BENCHTOP_DB_RECORDINGS_H

#include "db/db.h"
#include "src/model/profile/profile_file.h"

/* In the sequence of import. */
bool db_read_recordings(struct db *db, struct arena *arena, struct recording_entries *entries,
                        struct diag *diag);

/* The file as it was imported, with a NUL after it. NULL on failure. */
char *db_read_recording_bytes(struct db *db, struct arena *arena, const struct recording_entry *entry,
                              size_t *size, struct diag *diag);

bool db_load_recording(struct db *db, struct arena *arena, const struct recording_entry *entry,
                       struct recording *recording, struct diag *diag);

#endif
