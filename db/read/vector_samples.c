#include "db/read/vector_samples.h"

enum { READ_BYTES = 2048 }; /* at a time: half a page, so that little is read beyond the wanted measurement */

struct unpacking open_all_samples(struct db *db, int64_t vector)
{
    sqlite3_stmt *row =
        QUERY(db, "SELECT measurements FROM vector_samples WHERE vector_id = ?", sql_integer(vector));
    return sql_step(db, row) ? (struct unpacking){.rest = sql_column_blob(row, 0)}
                             : (struct unpacking){.damaged = true};
}

/* Points the connection's handle at the vector, and makes the buffer large enough for all of it. */
static bool open_handle(struct db *db, int64_t vector)
{
    const int result = db->samples_handle ? sqlite3_blob_reopen(db->samples_handle, vector)
                                          : sqlite3_blob_open(db->handle, "main", "vector_samples",
                                                              "measurements", vector, 0, &db->samples_handle);
    if (result != SQLITE_OK)
        return false;
    db->samples_buffer.count = (size_t)sqlite3_blob_bytes(db->samples_handle);
    if (db->samples_buffer.count > db->samples_buffer.capacity) {
        db->samples_buffer.capacity = MAX(db->samples_buffer.count, 2 * db->samples_buffer.capacity);
        db->samples_buffer.items = NEW(&db->arena, uint8_t, db->samples_buffer.capacity);
    }
    return true;
}

/* On any fault, open_all_samples() meets it again, and reports it as other reads do. */
struct unpacking open_samples_of_slot(struct db *db, int64_t vector, uint32_t slot)
{
    if (db->failed || !open_handle(db, vector))
        return open_all_samples(db, vector);
    uint8_t *buffer = db->samples_buffer.items;
    struct unpacking from = {.rest = {buffer, 0}};
    for (size_t done = 0; done < db->samples_buffer.count;) {
        const size_t size = MIN(READ_BYTES, db->samples_buffer.count - done);
        if (sqlite3_blob_read(db->samples_handle, buffer + done, (int)size, (int)done) != SQLITE_OK)
            return open_all_samples(db, vector);
        done += size;
        from.rest.size += size;
        const size_t wanted_size = skip_measurements(&from, slot);
        if (wanted_size)
            return (struct unpacking){{from.rest.data, wanted_size}, from.next_slot, false};
    }
    return from;
}
