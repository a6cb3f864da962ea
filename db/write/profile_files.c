#include "db/write/profile_files.h"

#include <zlib.h>

#include "db/placement/placement_private.h"
#include "db/write/commit_labels.h"
#include "db/write/move_run.h"
#include "src/import/profiles/lnt_profile.h"

struct pending_file {
    struct profile_file_entry entry;
    struct bytes bytes; /* compressed if `bytes.size` is below `size` */
    size_t size;
    int64_t digest;
    bool order_is_file_name;
};

/* The file's bytes, compressed unless they are already, would not shrink, or stay in memory. */
static struct bytes bytes_to_store(struct writer *writer, const struct pending_file *pending)
{
    const struct bytes given = pending->bytes;
    if (writer->db->stays_in_memory || given.size < pending->size)
        return given;
    uLongf size = given.size - 1;
    uint8_t *bytes = NEW(writer->arena, uint8_t, given.size);
    return compress2(bytes, &size, given.data, given.size, Z_BEST_SPEED) == Z_OK ? (struct bytes){bytes, size}
                                                                                 : given;
}

static void insert_profile_file(struct writer *writer, const struct pending_file *pending)
{
    struct db *db = writer->db;
    const struct profile_file_entry *entry = &pending->entry;
    const int64_t id =
        sql_insert(db, QUERY(db, "INSERT INTO recording VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                             sql_text(entry->machine), sql_text(entry->order), sql_text(entry->test),
                             sql_integer(pending->digest), sql_text(entry->source), sql_text(entry->format),
                             sql_text(entry->kind), sql_integer(entry->functions), sql_integer(entry->traces),
                             sql_integer(entry->spans)));
    EXECUTE(db, "INSERT INTO recording_bytes VALUES (?, ?, ?)", sql_integer(id),
            sql_integer((int64_t)pending->size), sql_blob(bytes_to_store(writer, pending)));
    writer->store.counts.profile_files++;
}

#define FILES_AT_KEY "FROM recording WHERE (machine, orders, test) = (?1, ?2, ?3) "

/* Stores the file unless it is there already. `enum merge_policy` says what becomes of another file of its
 * format, machine, order and test; files of other formats, as in a.folded and a.profdata, never clash. */
static void write_profile_file(struct writer *writer, struct pending_file pending)
{
    struct db *db = writer->db;
    const struct profile_file_entry *entry = &pending.entry;
    const enum merge_policy merge = writer->store.merge;
    const struct argument machine = sql_text(entry->machine), order = sql_text(entry->order),
                          test = sql_text(entry->test), format = sql_text(entry->format);
    if (merge == MERGE_REPLACE)
        EXECUTE(db, "DELETE " FILES_AT_KEY "AND format = ?4 AND id < ?5", machine, order, test, format,
                sql_integer(writer->store.first_profile_file_id));
    if (QUERY_INT(db, "SELECT id " FILES_AT_KEY "AND digest = ?4", machine, order, test,
                  sql_integer(pending.digest))) {
        writer->store.counts.known_profile_files++;
        return;
    }
    const bool is_taken = QUERY_INT(db, "SELECT id " FILES_AT_KEY "AND format = ?4 AND id < ?5", machine,
                                    order, test, format, sql_integer(writer->first_profile_file_id));
    if (is_taken && merge == MERGE_REJECT) {
        sql_fail(db, WHOLE_FILE(writer->path), "%s@%s already has another such file, and --merge is reject",
                 entry->machine, entry->order);
    } else if (is_taken && merge == MERGE_UNSTATED && pending.order_is_file_name) {
        sql_fail(db, WHOLE_FILE(writer->path),
                 "its name, \"%s\", already holds another such file; say --order, or --merge replace",
                 entry->order);
    } else {
        if (is_taken && merge == MERGE_BY_PATH && pending.order_is_file_name)
            pending.entry.order = entry->source;
        insert_profile_file(writer, &pending);
    }
}

/* Notes the stored file for db_finish_placement(), since its run may be in a later file of the import. */
static void remember_unplaced(struct writer *writer, const struct pending_file *pending)
{
    struct db *db = writer->db;
    struct placement *placement = writer->store.placement;
    *PUSH(placement->arena, &placement->unplaced_profile_files) = QUERY_INT(
        db, "SELECT id " FILES_AT_KEY "AND digest = ?4", sql_text(pending->entry.machine),
        sql_text(pending->entry.order), sql_text(pending->entry.test), sql_integer(pending->digest));
}

void write_new_profile_file(struct writer *writer, const struct new_profile_file *file)
{
    const struct run *run = file->run;
    struct pending_file pending = {file->entry,
                                   {(const uint8_t *)file->bytes, file->size},
                                   file->size,
                                   profile_file_digest(file->bytes, file->size),
                                   file->order_is_file_name && !run};
    struct profile_file_entry *entry = &pending.entry;
    if (writer->uses_placement && pending.order_is_file_name) {
        place_profile_file_by_path(writer, entry, pending.digest);
        /* Files of several names share the order of their folder. */
        pending.order_is_file_name = text_equal(entry->order, file->entry.order);
    }
    const bool is_unplaced = writer->uses_placement && file->lacks_machine &&
                             !place_profile_file_on_machine(writer, entry, pending.digest);
    entry->machine = run ? run->machine : entry->machine;
    entry->order =
        run ? writer_order_label(writer, run)
            : canonical_profile_file_label(writer->db, writer->arena, entry->machine, entry->order);
    write_profile_file(writer, pending);
    if (is_unplaced)
        remember_unplaced(writer, &pending);
}

void write_stored_profile_file(struct writer *writer, struct profile_file_entry entry,
                               const struct stored_bytes *stored)
{
    entry.order = canonical_profile_file_label(writer->db, writer->arena, entry.machine, entry.order);
    write_profile_file(
        writer, (struct pending_file){entry, stored->as_stored, stored->size, .digest = stored->digest});
}

/* Runs may share a source, as from an LNT instance, so other tests' profiles go only with the last run. */
void delete_embedded_profiles(struct writer *writer, struct batch_run run, const struct results *kept)
{
    struct db *db = writer->db;
    struct arena arena = {0};
    const struct interner *tests = &run.batch->tests;
    const struct argument machine = sql_text(run.run->machine), order = sql_text(run.run->order),
                          source = sql_text(run.batch->source);
    bool *is_kept = NEW(&arena, bool, tests->keys.count);
    for (size_t i = 0; i < kept->measurements.count; i++)
        is_kept[kept->measurements.items[i]->test] = true;
    const bool source_has_other_run =
        QUERY_INT(db, "SELECT 1 FROM run WHERE order_id = ? AND source = ? AND id < ?",
                  sql_integer(find_order(db, run.run->machine, run.run->order)), source,
                  sql_integer(writer->store.first_run_id));
    sqlite3_stmt *row = QUERY(
        db,
        "SELECT id, test FROM recording WHERE (machine, orders, source, format) = (?, ?, ?, ?) AND id < ?",
        machine, order, source, sql_text(LNT_PROFILE_FORMAT),
        sql_integer(writer->store.first_profile_file_id));
    struct ids ids = {0};
    while (sql_step(db, row)) {
        const int64_t test = intern_find(tests, sql_column_text(&arena, row, 1));
        if (test >= 0 ? !is_kept[test] : !source_has_other_run && !kept->measurements.count)
            *PUSH(&arena, &ids) = sqlite3_column_int64(row, 0);
    }
    for (size_t i = 0; i < ids.count; i++)
        EXECUTE(db, "DELETE FROM recording WHERE id = ?", sql_integer(ids.items[i]));
    arena_release(&arena);
}
