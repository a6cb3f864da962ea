#include "db/merge/open_foreign.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "db/check.h"
#include "db/connection.h"
#include "src/base/text.h"

enum { MAX_CHECKED_BYTES = 2 << 20 }; /* up to this size, checking a whole bundle takes no noticeable time */

/* Reading all of a sound file takes SQLite less than one step for each byte. */
enum { MAX_STEPS_PER_BYTE = 8, STEPS_PER_CHECK = 4096 };

enum { ROLLBACK_JOURNAL = 1, WRITE_AHEAD_LOG = 2 }; /* values of the two bytes at JOURNALS_AT */

struct foreign_file {
    struct db *db;
    const struct file *file;
    struct db_header header;
    size_t size;
};

bool db_is_bundle(const char *path)
{
    struct db_header header;
    return file_probe_sqlite(&(struct file){.path = path}) && !db_header_read(path, &header) &&
           db_header_is_ours(&header);
}

/* Whether a non-empty journal with this suffix lies beside the file, or beside the target of a link. */
static bool has_journal(const struct foreign_file *foreign, const char *suffix)
{
    const struct file *file = foreign->file;
    char *target = file->is_in_place ? realpath(file->path, NULL) : NULL;
    const char *path = arena_printf(&foreign->db->arena, "%s%s", target ? target : file->path, suffix);
    free(target);
    const struct file *member = file->archive ? file_list_find(file->archive, path) : NULL;
    struct stat status;
    return file->is_in_place ? stat(path, &status) == 0 && status.st_size : member && member->size;
}

static bool read_header_and_size(struct foreign_file *foreign, struct diag *diag)
{
    const struct file *file = foreign->file;
    struct stat status = {.st_size = (off_t)file->size};
    const int error = file->is_in_place ? db_header_read(file->path, &foreign->header) : 0;
    if (file->is_in_place)
        stat(file->path, &status);
    else
        memcpy(foreign->header.bytes, file->bytes, MIN(file->size, sizeof foreign->header.bytes));
    foreign->size = (size_t)status.st_size;
    return !error || FAIL(diag, WHOLE_FILE(file->path), "%s", strerror(error));
}

/* Fails if the file is cut off, which SQLite would hide by adding zeros, or was packed with a journal. A file
 * on disk with a journal passes, since the journal may hold the rest. */
static bool check_is_complete(const struct foreign_file *foreign, struct diag *diag)
{
    const struct db_header *header = &foreign->header;
    const struct location at = WHOLE_FILE(foreign->file->path);
    if (has_journal(foreign, "-journal") || has_journal(foreign, "-wal"))
        return foreign->file->is_in_place ||
               FAIL(diag, at, "packed while it was in use, with a journal beside it; unpack both first");
    const uint32_t stated = db_header_number(header, PAGE_SIZE_AT, 2);
    const uint64_t page = stated > 1 ? stated : 1 << 16; /* 1 stands for 65536 */
    const bool has_page_count =
        db_header_number(header, CHANGES_AT, 4) == db_header_number(header, COUNT_HOLDS_FOR_AT, 4);
    const uint64_t pages = has_page_count ? db_header_number(header, PAGE_COUNT_AT, 4) : 0;
    return foreign->size >= page * (pages ? pages : (foreign->size + page - 1) / page) ||
           FAIL(diag, at, "the SQLite file stops short, at byte %zu; was it cut off?", foreign->size);
}

/* Opens a file on disk read-only; as immutable, if SQLite would otherwise make a write-ahead log there. */
static bool connect_in_place(const struct foreign_file *foreign, struct diag *diag)
{
    struct db *db = foreign->db;
    const char *name = connection_file_name(db);
    if (foreign->header.bytes[JOURNALS_AT] != WRITE_AHEAD_LOG || has_journal(foreign, "-wal"))
        return connection_open(db, name, SQLITE_OPEN_READONLY, diag);
    struct texts parts = {0};
    for (; *name; name++)
        *PUSH(&db->arena, &parts) = arena_printf(&db->arena, "%%%02x", (uint8_t)*name);
    return connection_open(
        db, arena_printf(&db->arena, "file:%s?immutable=1", texts_join(&db->arena, &parts, "")),
        SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, diag);
}

static bool connect_in_memory(const struct foreign_file *foreign, struct diag *diag)
{
    struct db *db = foreign->db;
    uint8_t *bytes = memcpy(NEW(&db->arena, uint8_t, foreign->size), foreign->file->bytes, foreign->size);
    memset(bytes + JOURNALS_AT, ROLLBACK_JOURNAL, 2); /* memory has no room for a log beside it */
    if (!connection_open(db, ":memory:", SQLITE_OPEN_READWRITE, diag))
        return false;
    const sqlite3_int64 size = (sqlite3_int64)foreign->size;
    return sqlite3_deserialize(db->handle, "main", bytes, size, size, SQLITE_DESERIALIZE_READONLY) ==
               SQLITE_OK ||
           FAIL(diag, WHOLE_FILE(db->path), "%s", sqlite3_errmsg(db->handle));
}

/* Makes the connection read-only and wary of damage. Without DQS_DML, a missing quoted column is an error. */
static void harden_connection(struct db *db)
{
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    sql_script(db, "PRAGMA cell_size_check = ON; PRAGMA mmap_size = 0; PRAGMA cache_size = -2000; "
                   "PRAGMA query_only = ON");
}

/* Sets `foreign->db`, which the caller closes even on failure, to a read-only connection to the file. */
static bool connect_untrusted(struct foreign_file *foreign, struct diag *diag)
{
    foreign->db = connection_new(foreign->file->path);
    foreign->db->is_foreign = true;
    if (!read_header_and_size(foreign, diag) || !check_is_complete(foreign, diag) ||
        !(foreign->file->is_in_place ? connect_in_place : connect_in_memory)(foreign, diag))
        return false;
    harden_connection(foreign->db);
    return true;
}

/* SQLite's progress handler. Pages that point to each other can make a table endless. */
static int step_limit_reached(void *context)
{
    struct db *db = context;
    db->steps += STEPS_PER_CHECK;
    return db->steps > db->step_limit;
}

/* Checks the tables and rows. Pages and vectors are checked if `is_thorough`; otherwise the connection gets a
 * step limit. */
static bool check_bundle(const struct foreign_file *foreign, bool is_thorough, struct diag *diag)
{
    struct db *db = foreign->db;
    sql_begin(db, DB_READ);
    const int64_t format = connection_read_format(db);
    if (!is_thorough) {
        db->step_limit = MAX_STEPS_PER_BYTE * (int64_t)foreign->size;
        sqlite3_progress_handler(db->handle, STEPS_PER_CHECK, step_limit_reached, db);
    }
    check_tables(db, format);
    if (is_thorough)
        check_pages(db, "PRAGMA integrity_check(1)");
    sql_script(db, "PRAGMA query_only = OFF"); /* for temporary tables; the file itself is open read-only */
    connection_add_stand_ins(db, format);
    sql_script(db, "PRAGMA query_only = ON");
    check_rows(db);
    if (is_thorough)
        check_vectors(db);
    return sql_end(db, diag);
}

/* Checks that the file is a sound LNT database, and sets `is_lnt` and `file`. See db_open_foreign(). */
static bool accept_lnt_instance(struct db *db, const struct file *file, bool *is_unknown, struct diag *diag)
{
    sql_begin(db, DB_READ);
    db->file = memcpy(NEW(&db->arena, struct file, 1), file, sizeof *file);
    db->file->is_on_disk |= file->is_in_place;
    db->is_lnt = QUERY_INT(db, "SELECT count(*) = 2 FROM sqlite_master "
                               "WHERE name IN ('TestSuite', 'TestSuiteSampleFields')");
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
    struct foreign_file foreign = {.file = &(struct file){.path = path, .is_in_place = true}};
    if (connect_untrusted(&foreign, diag) && check_bundle(&foreign, foreign.size <= MAX_CHECKED_BYTES, diag))
        return foreign.db;
    db_close(foreign.db);
    return NULL;
}

struct db *db_open_foreign(const struct file *file, bool *is_unknown, struct diag *diag)
{
    struct foreign_file foreign = {.file = file};
    *is_unknown = false;
    if (connect_untrusted(&foreign, diag) &&
        (db_header_is_ours(&foreign.header) ? check_bundle(&foreign, true, diag)
                                            : accept_lnt_instance(foreign.db, file, is_unknown, diag)))
        return foreign.db;
    db_close(foreign.db);
    return NULL;
}
