#include "db/merge/open_foreign.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "db/check.h"
#include "db/connection.h"
#include "src/base/text.h"

enum { SMALL_FILE = 2 << 20 }; /* bytes that are checked throughout before anyone could notice */

/* Reading all of a sound file takes SQLite less than one step for each byte. */
enum { STEPS_A_BYTE = 8, STEPS_AT_ONCE = 4096 };

enum { ROLLBACK_JOURNAL = 1, WRITE_AHEAD_LOG = 2 };

struct opening {
    struct db *db;
    const struct file *file;
    struct db_header header;
    size_t size;
};

bool db_is_bundle(const char *path)
{
    struct db_header header;
    return file_leave_in_place(&(struct file){.path = path}) && !db_header_read(path, &header) &&
           db_header_is_ours(&header);
}

/* Whether SQLite keeps a part of the file's state beside it, which is where any link to it leads. */
static bool has_companion(const struct opening *opening, const char *suffix)
{
    const struct file *file = opening->file;
    char *target = file->is_in_place ? realpath(file->path, NULL) : NULL;
    const char *path = arena_printf(&opening->db->arena, "%s%s", target ? target : file->path, suffix);
    free(target);
    const struct file *member = file->archive ? shelf_find(file->archive, path) : NULL;
    struct stat status;
    return file->is_in_place ? stat(path, &status) == 0 && status.st_size : member && member->size;
}

static bool read_header(struct opening *opening, struct diag *diag)
{
    const struct file *file = opening->file;
    struct stat status = {.st_size = (off_t)file->size};
    const int error = file->is_in_place ? db_header_read(file->path, &opening->header) : 0;
    if (file->is_in_place)
        stat(file->path, &status);
    else
        memcpy(opening->header.bytes, file->bytes, MIN(file->size, sizeof opening->header.bytes));
    opening->size = (size_t)status.st_size;
    return !error || FAIL(diag, WHOLE_FILE(file->path), "%s", strerror(error));
}

/* SQLite would pad a last page that is cut short with zeros. */
static bool check_length(const struct opening *opening, struct diag *diag)
{
    const struct db_header *header = &opening->header;
    const struct location at = WHOLE_FILE(opening->file->path);
    if (has_companion(opening, "-journal") || has_companion(opening, "-wal"))
        return opening->file->is_in_place ||
               FAIL(diag, at, "packed while it was in use, with a journal beside it; unpack both first");
    const uint32_t stated = db_header_number(header, PAGE_SIZE_AT, 2);
    const uint64_t page = stated > 1 ? stated : 1 << 16;
    const bool is_counted =
        db_header_number(header, CHANGES_AT, 4) == db_header_number(header, COUNT_HOLDS_FOR_AT, 4);
    const uint64_t pages = is_counted ? db_header_number(header, PAGE_COUNT_AT, 4) : 0;
    return opening->size >= page * (pages ? pages : (opening->size + page - 1) / page) ||
           FAIL(diag, at, "the SQLite file stops short, at byte %zu; was it cut off?", opening->size);
}

/* Even a reader would make a write-ahead log beside the file, unless that is said to be immutable. */
static bool connect_in_place(const struct opening *opening, struct diag *diag)
{
    struct db *db = opening->db;
    const char *name = open_file_name(db);
    if (opening->header.bytes[JOURNALS_AT] != WRITE_AHEAD_LOG || has_companion(opening, "-wal"))
        return open_connect(db, name, SQLITE_OPEN_READONLY, diag);
    struct texts parts = {0};
    for (; *name; name++)
        *PUSH(&db->arena, &parts) = arena_printf(&db->arena, "%%%02x", (uint8_t)*name);
    return open_connect(db,
                        arena_printf(&db->arena, "file:%s?immutable=1", texts_join(&db->arena, &parts, "")),
                        SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, diag);
}

static bool connect_in_memory(const struct opening *opening, struct diag *diag)
{
    struct db *db = opening->db;
    uint8_t *bytes = memcpy(NEW(&db->arena, uint8_t, opening->size), opening->file->bytes, opening->size);
    memset(bytes + JOURNALS_AT, ROLLBACK_JOURNAL, 2); /* memory has no room for a log beside it */
    if (!open_connect(db, ":memory:", SQLITE_OPEN_READWRITE, diag))
        return false;
    const sqlite3_int64 size = (sqlite3_int64)opening->size;
    return sqlite3_deserialize(db->handle, "main", bytes, size, size, SQLITE_DESERIALIZE_READONLY) ==
               SQLITE_OK ||
           FAIL(diag, WHOLE_FILE(db->path), "%s", sqlite3_errmsg(db->handle));
}

/* Without DQS_DML, a quoted column that is missing is an error rather than a string. */
static void distrust(struct db *db)
{
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    sql_script(db, "PRAGMA cell_size_check = ON; PRAGMA mmap_size = 0; PRAGMA cache_size = -2000; "
                   "PRAGMA query_only = ON");
}

static bool connect(struct opening *opening, struct diag *diag)
{
    opening->db = open_new(opening->file->path);
    opening->db->is_foreign = true;
    if (!read_header(opening, diag) || !check_length(opening, diag) ||
        !(opening->file->is_in_place ? connect_in_place : connect_in_memory)(opening, diag))
        return false;
    distrust(opening->db);
    return true;
}

/* Pages that point to each other can make a table endless. */
static int loses_patience(void *context)
{
    struct db *db = context;
    db->impatience += STEPS_AT_ONCE;
    return db->impatience > db->patience;
}

/* The file stays as it is, and a copy in memory takes its place. */
static bool migrate_copy(struct opening *opening, struct diag *diag)
{
    struct db *old = opening->db, *copy = opening->db = open_new(old->path);
    copy->is_foreign = true;
    bool ok = open_connect(copy, ":memory:", SQLITE_OPEN_READWRITE, diag);
    sqlite3_backup *backup = ok ? sqlite3_backup_init(copy->handle, "main", old->handle, "main") : NULL;
    ok = backup && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
    sqlite3_backup_finish(backup);
    db_close(old);
    if (!ok)
        return FAIL(diag, WHOLE_FILE(copy->path), "cannot be copied to memory, as its older format needs");
    ok = open_migrate(copy, newest_format, diag);
    distrust(copy);
    return ok;
}

static bool accept_bundle(struct opening *opening, bool is_thorough, struct diag *diag)
{
    struct db *db = opening->db;
    sql_begin(db, DB_READ);
    const int64_t format = open_format(db);
    is_thorough = is_thorough || format < newest_format;
    if (!is_thorough) {
        db->patience = STEPS_A_BYTE * (int64_t)opening->size;
        sqlite3_progress_handler(db->handle, STEPS_AT_ONCE, loses_patience, db);
    }
    check_tables(db, format);
    if (is_thorough)
        check_pages(db, "PRAGMA integrity_check(1)");
    if (!sql_end(db, diag) || (format < newest_format && !migrate_copy(opening, diag)))
        return false;
    db = opening->db;
    sql_begin(db, DB_READ);
    check_rows(db);
    if (is_thorough)
        check_vectors(db);
    return sql_end(db, diag);
}

static bool accept_lnt(struct db *db, const struct file *file, bool *is_unknown, struct diag *diag)
{
    sql_begin(db, DB_READ);
    db->file = memcpy(NEW(&db->arena, struct file, 1), file, sizeof *file);
    db->file->is_on_disk |= file->is_in_place;
    db->is_lnt = sql_first(db, QUERY(db, "SELECT count(*) = 2 FROM sqlite_master "
                                         "WHERE name IN ('TestSuite', 'TestSuiteSampleFields')"));
    *is_unknown = !db->is_lnt && !db->failed;
    if (*is_unknown)
        sql_fail(db, WHOLE_FILE(db->path),
                 "an SQLite file, but neither a bundle nor an LNT instance's database");
    check_no_generated_columns(db);
    check_pages(db, "PRAGMA quick_check(1)");
    return sql_end(db, diag);
}

struct db *db_open_bundle(const char *path, struct diag *diag)
{
    struct opening opening = {.file = &(struct file){.path = path, .is_in_place = true}};
    if (connect(&opening, diag) && accept_bundle(&opening, opening.size <= SMALL_FILE, diag))
        return opening.db;
    db_close(opening.db);
    return NULL;
}

struct db *db_open_foreign(const struct file *file, bool *is_unknown, struct diag *diag)
{
    struct opening opening = {.file = file};
    *is_unknown = false;
    if (connect(&opening, diag) &&
        (db_header_is_ours(&opening.header) ? accept_bundle(&opening, true, diag)
                                            : accept_lnt(opening.db, file, is_unknown, diag)))
        return opening.db;
    db_close(opening.db);
    return NULL;
}
