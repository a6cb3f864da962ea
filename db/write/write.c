#include "db/write/write.h"

#include "db/placement/placement_private.h"
#include "db/write/commit_labels.h"
#include "db/write/earlier_runs.h"
#include "db/write/find_run.h"
#include "db/write/move_run.h"
#include "db/write/partial_run.h"
#include "db/write/profile_files.h"
#include "db/write/write_private.h"

/* Stores a schema, changing only the rows that differ, and counts it if any did. */
static void write_schema(struct writer *writer, const struct schema *schema)
{
    struct db *db = writer->db;
    const int64_t changes_before = sqlite3_total_changes(db->handle);
    EXECUTE(db,
            "INSERT INTO suite (name, order_fields) VALUES (?1, ?2) "
            "ON CONFLICT (name) DO UPDATE SET order_fields = ?2 WHERE order_fields != ?2",
            sql_text(schema->suite), sql_text(schema->order_fields));
    const int64_t id = QUERY_INT(db, "SELECT id FROM suite WHERE name = ?", sql_text(schema->suite));
    for (const struct metric_definition *d = schema->definitions; d < schema->definitions + schema->count;
         d++)
        EXECUTE(db, "REPLACE INTO definition SELECT ?, ?, ?, ?, ?, ?, ? EXCEPT SELECT * FROM definition",
                sql_integer(id), sql_text(d->metric), sql_text(d->title), sql_text(d->unit),
                sql_integer(d->bigger_is_better), sql_integer(d->follows_binary), sql_integer(d->is_label));
    struct texts metrics = {0};
    for (size_t i = 0; i < schema->count; i++)
        *PUSH(writer->arena, &metrics) = schema->definitions[i].metric;
    EXECUTE(db, "DELETE FROM definition WHERE suite_id = ? AND NOT instr(?, char(10) || metric || char(10))",
            sql_integer(id),
            sql_text(arena_printf(writer->arena, "\n%s\n", texts_join(writer->arena, &metrics, "\n"))));
    writer->store.counts.schemas += sqlite3_total_changes(db->handle) != changes_before;
}

/* The run's digest. Equal runs of one file are still separate runs, so each repeat takes the next number. */
static int64_t distinct_digest(struct writer *writer, int64_t order, const struct run *run)
{
    uint64_t key[] = {(uint64_t)order, run_digest(writer->batch, run)};
    const size_t known = writer->digests.keys.count;
    while (intern_bytes(writer->arena, &writer->digests, key, sizeof key) < known)
        key[1]++;
    return (int64_t)key[1];
}

/* If the run `last_run_id` is partial and `new` extends it, replaces it by their union. Else false. */
static bool complete_partial_run(struct writer *writer, struct new_run new)
{
    struct db *db = writer->db;
    const int64_t id = writer->store.last_run_id;
    struct batch whole;
    if (!partial_run_can_extend(db, writer->arena, id, writer->batch, new.content.run, &whole))
        return false;
    EXECUTE(db, "DELETE FROM run WHERE id = ?", sql_integer(id));
    new.content = (struct batch_run){&whole, whole.runs.items[0]};
    writer_insert_run(writer, &new);
    return true;
}

/* Inserts the run and counts it if it is pooled, or fails if it overlaps another file's run and the merge
 * policy forbids that. Without --merge, a run that `is_replacement` for a deleted run may overlap others. */
static void insert_or_refuse_run(struct writer *writer, const struct new_run *new, bool is_replacement)
{
    struct db *db = writer->db;
    struct import_state *store = &writer->store;
    const struct run *run = new->content.run;
    const int64_t overlapping =
        store->merge == MERGE_UNSTATED && !is_replacement
            ? find_run(db, new->order, writer->first_run_id, runs_share_series, new->content)
            : 0;
    if (store->merge == MERGE_REJECT &&
        find_run(db, new->order, writer->first_run_id, runs_share_test, new->content))
        writer_reject_run(writer, run);
    else if (overlapping && run->order_is_file_name)
        sql_fail(db, WHOLE_FILE(writer->path),
                 "the file names no order, and its name, \"%s\", already holds other results; "
                 "say --order, or --merge append if it repeats that run",
                 run->order);
    else
        writer_insert_run(writer, new);
    store->counts.pooled +=
        overlapping && find_run(db, new->order, store->first_run_id, runs_pool_samples, new->content);
}

/* Stores one run of the batch under the merge policy, unless the cache has it already. Sets `last_run_id`. */
static void write_run(struct writer *writer, const struct run *run, const int64_t *copied_digest)
{
    struct db *db = writer->db;
    struct import_state *store = &writer->store;
    const char *label = writer_order_label(writer, run);
    struct new_run new = {
        {writer->batch, run}, find_or_add_machine(db, run->machine), .is_copy = copied_digest};
    new.order = find_or_add_order(db, new.machine, label);
    relabel_profile_files(db, run->machine, label);
    const uint64_t salt = store->merge == MERGE_ALWAYS ? hash_word(0, (uint64_t)writer->first_run_id) : 0;
    const int64_t digest = copied_digest ? *copied_digest : distinct_digest(writer, new.order, run);
    new.digest = (int64_t)((uint64_t)digest ^ salt);
    const size_t replaced = store->counts.replaced;
    if (store->merge == MERGE_REPLACE && !run_is_partial(run))
        replace_earlier_runs(writer, &new);
    store->last_run_id = find_stored_copy(writer, &new);
    if (!store->last_run_id) {
        insert_or_refuse_run(writer, &new, store->counts.replaced > replaced);
    } else if (!complete_partial_run(writer, new)) {
        store->counts.known++;
        store->counts.commits += writer_add_commit(writer, &new, store->last_run_id);
    }
}

/* Chooses the machines and orders of the batch's runs, after any remove_outdated_pooled_runs(). */
static void place_runs(struct writer *writer)
{
    if (!writer->store.placement->is_order_stated && writer->store.merge != MERGE_REJECT)
        remove_outdated_pooled_runs(writer);
    for (size_t i = 0; i < writer->batch->runs.count; i++) {
        struct run *run = writer->batch->runs.items[i];
        place_on_pool(writer, run);
        /* A configuration that the file's name has set apart keeps its machine. */
        if (writer->store.separates_builds &&
            (!run->order_is_file_name ||
             text_equal(configuration_machine(writer, run->machine, writer->batch->source), run->machine)))
            place_build(writer, run);
        if (run->order_is_file_name)
            place_run_by_path(writer, run);
    }
}

void write_batch(struct writer *writer, const struct batch *batch, const int64_t *digest)
{
    struct arena arena = {0};
    struct writer batch_writer = *writer;
    batch_writer.arena = &arena;
    batch_writer.batch = batch;
    for (size_t i = 0; i < batch->schemas.count; i++)
        write_schema(&batch_writer, &batch->schemas.items[i]);
    if (writer->uses_placement)
        place_runs(&batch_writer);
    else if (writer->store.separates_builds && !writer->store.placement && !digest)
        for (size_t i = 0; i < batch->runs.count; i++)
            place_build(&batch_writer, batch->runs.items[i]);
    for (size_t i = 0; i < batch->runs.count && !writer->db->failed; i++)
        write_run(&batch_writer, batch->runs.items[i], digest);
    for (size_t i = 0; i < batch->new_profile_files.count && !writer->db->failed; i++)
        write_new_profile_file(&batch_writer, batch->new_profile_files.items[i]);
    writer->store = batch_writer.store;
    arena_release(&arena);
}

bool db_store(struct db *db, struct import_state *store, const struct batch *batch, struct diag *diag)
{
    struct writer writer = writer_begin(db, store, batch->source);
    writer.uses_placement = store->placement;
    write_batch(&writer, batch, NULL);
    return writer_end(&writer, store, diag);
}
