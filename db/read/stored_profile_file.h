/* Private to db/: reading recordings within a transaction. */
#pragma once

#include "db/sql.h"
#include "src/model/profile/profile_file.h"

struct profile_file_entries profile_file_entries(struct db *db, struct arena *arena);

struct stored_bytes {
    char *plain; /* the file as it was imported, with a NUL after it */
    size_t size;
    struct bytes as_stored; /* until the next call */
    int64_t digest;
};

/* Those of somebody else's file must match their digest. */
struct stored_bytes profile_file_bytes(struct db *db, struct arena *arena, int64_t id);

int64_t profile_file_digest(const char *bytes, size_t size);
