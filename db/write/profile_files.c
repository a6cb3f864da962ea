#include "db/write/profile_files.h"

#include <zlib.h>

#include "db/placement/placement_private.h"
#include "db/write/commit_labels.h"
#include "db/write/move_run.h"
#include "src/import/profiles/lnt_profile.h"

/* A recording on its way in. */
struct arrival {
    struct profile_file_entry entry;
    struct bytes bytes; /* compressed, if they are fewer than `size` */
    size_t size;
    int64_t digest;
    bool order_is_file_name;
};

static struct bytes packed(struct writer *writer, const struct arrival *arrival)
{
    const struct bytes given = arrival->bytes;
    if (writer->db->is_fleeting || given.size < arrival->size)
        return given;
    uLongf size = given.size - 1;
    uint8_t *bytes = NEW(writer->arena, uint8_t, given.size);
    return compress2(bytes, &size, given.data, given.size, Z_BEST_SPEED) == Z_OK ? (struct bytes){bytes, size}
                                                                                 : given;
}

static void insert_profile_file(struct writer *writer, const struct arrival *arrival)
{
    struct db *db = writer->db;
    const struct profile_file_entry *entry = &arrival->entry;
    const int64_t id =
        sql_insert(db, QUERY(db, "INSERT INTO recording VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                             sql_text(entry->machine), sql_text(entry->order), sql_text(entry->test),
                             sql_integer(arrival->digest), sql_text(entry->source), sql_text(entry->format),
                             sql_text(entry->kind), sql_integer(entry->functions), sql_integer(entry->traces),
                             sql_integer(entry->spans)));
    sql_step(db, QUERY(db, "INSERT INTO recording_bytes VALUES (?, ?, ?)", sql_integer(id),
                       sql_integer((int64_t)arrival->size), sql_blob(packed(writer, arrival))));
    writer->store.counts.profile_files++;
}

#define AT_PLACE "FROM recording WHERE (machine, orders, test) = (?1, ?2, ?3) "

/* Files of several formats may share a place, as a.folded and a.profdata do. */
static void write_profile_file(struct writer *writer, struct arrival arrival)
{
    struct db *db = writer->db;
    const struct profile_file_entry *entry = &arrival.entry;
    const enum merge merge = writer->store.merge;
    const struct argument machine = sql_text(entry->machine), order = sql_text(entry->order),
                          test = sql_text(entry->test), format = sql_text(entry->format);
    if (merge == MERGE_REPLACE)
        sql_step(db, QUERY(db, "DELETE " AT_PLACE "AND format = ?4 AND id < ?5", machine, order, test, format,
                           sql_integer(writer->store.first_profile_file_id)));
    if (sql_first(db, QUERY(db, "SELECT id " AT_PLACE "AND digest = ?4", machine, order, test,
                            sql_integer(arrival.digest)))) {
        writer->store.counts.known_profile_files++;
        return;
    }
    const bool is_taken =
        sql_first(db, QUERY(db, "SELECT id " AT_PLACE "AND format = ?4 AND id < ?5", machine, order, test,
                            format, sql_integer(writer->first_profile_file_id)));
    if (is_taken && merge == MERGE_REJECT) {
        sql_fail(db, WHOLE_FILE(writer->path), "%s@%s already has another such file, and --merge is reject",
                 entry->machine, entry->order);
    } else if (is_taken && merge == MERGE_UNSTATED && arrival.order_is_file_name) {
        sql_fail(db, WHOLE_FILE(writer->path),
                 "its name, \"%s\", already holds another such file; say --order, or --merge replace",
                 entry->order);
    } else {
        if (is_taken && merge == MERGE_BY_PATH && arrival.order_is_file_name)
            arrival.entry.order = entry->source;
        insert_profile_file(writer, &arrival);
    }
}

/* The run that an unplaced recording belongs to may be in a later file. */
static void remember_unplaced(struct writer *writer, const struct arrival *arrival)
{
    struct db *db = writer->db;
    struct placement *placement = writer->store.placement;
    *PUSH(placement->arena, &placement->unplaced_profile_files) =
        sql_first(db, QUERY(db, "SELECT id " AT_PLACE "AND digest = ?4", sql_text(arrival->entry.machine),
                            sql_text(arrival->entry.order), sql_text(arrival->entry.test),
                            sql_integer(arrival->digest)));
}

void write_new_profile_file(struct writer *writer, const struct new_profile_file *new_profile_file)
{
    const struct run *run = new_profile_file->run;
    struct arrival arrival = {new_profile_file->entry,
                              {(const uint8_t *)new_profile_file->bytes, new_profile_file->size},
                              new_profile_file->size,
                              profile_file_digest(new_profile_file->bytes, new_profile_file->size),
                              new_profile_file->order_is_file_name && !run};
    struct profile_file_entry *entry = &arrival.entry;
    if (writer->places_files && arrival.order_is_file_name) {
        place_profile_file_by_path(writer, entry, arrival.digest);
        /* Files of several names share the order of their folder. */
        arrival.order_is_file_name = text_equal(entry->order, new_profile_file->entry.order);
    }
    const bool is_unplaced = writer->places_files && new_profile_file->lacks_machine &&
                             !place_profile_file_on_machine(writer, entry, arrival.digest);
    entry->machine = run ? run->machine : entry->machine;
    entry->order = run ? writer_label(writer, run)
                       : spelling_of_profile_file(writer->db, writer->arena, entry->machine, entry->order);
    write_profile_file(writer, arrival);
    if (is_unplaced)
        remember_unplaced(writer, &arrival);
}

void write_stored_profile_file(struct writer *writer, struct profile_file_entry entry,
                               const struct stored_bytes *stored)
{
    entry.order = spelling_of_profile_file(writer->db, writer->arena, entry.machine, entry.order);
    write_profile_file(writer,
                       (struct arrival){entry, stored->as_stored, stored->size, .digest = stored->digest});
}

/* Several runs may have one source, such as an LNT instance; then only the run's own tests can be told. */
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
    const bool has_sibling =
        sql_first(db, QUERY(db, "SELECT 1 FROM run WHERE order_id = ? AND source = ? AND id < ?",
                            sql_integer(find_order(db, run.run->machine, run.run->order)), source,
                            sql_integer(writer->store.first_run_id)));
    sqlite3_stmt *row = QUERY(
        db,
        "SELECT id, test FROM recording WHERE (machine, orders, source, format) = (?, ?, ?, ?) AND id < ?",
        machine, order, source, sql_text(LNT_PROFILE_FORMAT),
        sql_integer(writer->store.first_profile_file_id));
    VEC(int64_t) ids = {0};
    while (sql_step(db, row)) {
        const int64_t test = interned(tests, sql_column_text(&arena, row, 1));
        if (test >= 0 ? !is_kept[test] : !has_sibling && !kept->measurements.count)
            *PUSH(&arena, &ids) = sqlite3_column_int64(row, 0);
    }
    for (size_t i = 0; i < ids.count; i++)
        sql_step(db, QUERY(db, "DELETE FROM recording WHERE id = ?", sql_integer(ids.items[i])));
    arena_release(&arena);
}
