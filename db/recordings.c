#include "db/recordings.h"

#include <string.h>
#include <zlib.h>

#include "db/writer.h"
#include "src/import/recordings.h"

enum { SIZE_LIMIT = 1 << 30, BEST_RATIO = 1032 }; /* of any file, and of zlib */

bool db_read_recordings(struct db *db, struct arena *arena, struct recording_entries *entries,
                        struct diag *diag)
{
    *entries = (struct recording_entries){0};
    sql_begin(db, DB_READ);
    sqlite3_stmt *row = QUERY(db, "SELECT id, machine, orders, test, source, format, kind, functions, "
                                  "traces, spans FROM recording ORDER BY id");
    while (sql_step(db, row))
        *PUSH(arena, entries) = (struct recording_entry){
            sqlite3_column_int64(row, 0),   sql_column_text(arena, row, 1), sql_column_text(arena, row, 2),
            sql_column_text(arena, row, 3), sql_column_text(arena, row, 4), sql_column_text(arena, row, 5),
            sql_column_text(arena, row, 6), sqlite3_column_int64(row, 7),   sqlite3_column_int64(row, 8),
            sqlite3_column_int64(row, 9),
        };
    return sql_end(db, diag);
}

/* Bytes that are as many as the file's are not compressed. NULL if they are damaged. */
static char *unpacked(struct arena *arena, struct bytes stored, size_t size)
{
    if (!size || size > SIZE_LIMIT || size / BEST_RATIO > stored.size)
        return NULL;
    char *bytes = NEW(arena, char, size + 1);
    uLongf found = size;
    if (stored.size == size)
        return memcpy(bytes, stored.data, size);
    return uncompress((Bytef *)bytes, &found, stored.data, stored.size) == Z_OK && found == size ? bytes
                                                                                                 : NULL;
}

char *recording_bytes(struct db *db, struct arena *arena, int64_t id, size_t *size)
{
    sqlite3_stmt *row =
        QUERY(db, "SELECT size, bytes FROM recording_bytes WHERE recording_id = ?", sql_integer(id));
    if (!sql_step(db, row)) {
        sql_fail(db, WHOLE_FILE(db->path),
                 "a profile has been replaced meanwhile; in the explorer, R reloads");
        return NULL;
    }
    *size = (size_t)sqlite3_column_int64(row, 0);
    char *bytes = unpacked(arena, sql_column_blob(row, 1), *size);
    sqlite3_reset(row);
    if (!bytes)
        sql_fail_damaged(db, "a profile");
    return bytes;
}

bool db_load_recording(struct db *db, struct arena *arena, const struct recording_entry *entry,
                       struct recording *recording, struct diag *diag)
{
    size_t size = 0;
    sql_begin(db, DB_READ);
    char *bytes = recording_bytes(db, arena, entry->id, &size);
    return sql_end(db, diag) && recording_read(arena, entry, bytes, size, recording, diag);
}

static struct bytes packed(struct writer *writer, const struct attachment *attachment)
{
    const struct bytes plain = {(const uint8_t *)attachment->bytes, attachment->size};
    if (writer->db->is_fleeting)
        return plain;
    uLongf size = plain.size - 1;
    uint8_t *bytes = NEW(writer->arena, uint8_t, plain.size);
    return compress2(bytes, &size, plain.data, plain.size, Z_BEST_SPEED) == Z_OK ? (struct bytes){bytes, size}
                                                                                 : plain;
}

static void insert_recording(struct writer *writer, const struct attachment *attachment, const char *order,
                             int64_t digest)
{
    struct db *db = writer->db;
    const struct recording_entry *entry = &attachment->entry;
    const int64_t id = sql_insert(
        db, QUERY(db, "INSERT INTO recording VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                  sql_text(entry->machine), sql_text(order), sql_text(entry->test), sql_integer(digest),
                  sql_text(entry->source), sql_text(entry->format), sql_text(entry->kind),
                  sql_integer(entry->functions), sql_integer(entry->traces), sql_integer(entry->spans)));
    sql_step(db, QUERY(db, "INSERT INTO recording_bytes VALUES (?, ?, ?)", sql_integer(id),
                       sql_integer((int64_t)attachment->size), sql_blob(packed(writer, attachment))));
    writer->store.counts.recordings++;
}

#define AT_PLACE "FROM recording WHERE (machine, orders, test) = (?1, ?2, ?3) "

/* Files of several formats may share a place, as a.folded and a.profdata do. */
void write_attachment(struct writer *writer, const struct attachment *attachment)
{
    struct db *db = writer->db;
    const struct recording_entry *entry = &attachment->entry;
    const enum merge merge = writer->store.merge;
    const int64_t digest = (int64_t)hash_bytes(0, attachment->bytes, attachment->size);
    const struct argument machine = sql_text(entry->machine), order = sql_text(entry->order),
                          test = sql_text(entry->test), format = sql_text(entry->format);
    if (merge == MERGE_REPLACE)
        sql_step(db, QUERY(db, "DELETE " AT_PLACE "AND format = ?4 AND digest != ?5", machine, order, test,
                           format, sql_integer(digest)));
    if (sql_first(db, QUERY(db, "SELECT id " AT_PLACE "AND digest = ?4", machine, order, test,
                            sql_integer(digest)))) {
        writer->store.counts.known_recordings++;
        return;
    }
    const bool is_taken =
        sql_first(db, QUERY(db, "SELECT id " AT_PLACE "AND format = ?4", machine, order, test, format));
    if (is_taken && merge == MERGE_REJECT)
        sql_fail(db, WHOLE_FILE(writer->path), "%s@%s already has another such file, and --merge is reject",
                 entry->machine, entry->order);
    else if (is_taken && merge == MERGE_UNSTATED && attachment->order_is_file_name)
        sql_fail(db, WHOLE_FILE(writer->path),
                 "its name, \"%s\", already holds another such file; say --order, or --merge replace",
                 entry->order);
    else
        insert_recording(writer, attachment,
                         is_taken && merge == MERGE_BY_PATH && attachment->order_is_file_name ? entry->source
                                                                                              : entry->order,
                         digest);
}
