#include "db/write/write.h"

#include "db/placement/placement_private.h"
#include "db/read/scan.h"
#include "db/write/commit_labels.h"
#include "db/write/earlier_runs.h"
#include "db/write/find_run.h"
#include "db/write/move_run.h"
#include "db/write/partial_run.h"
#include "db/write/profile_files.h"
#include "db/write/results.h"
#include "db/write/writer.h"
#include "src/model/machine.h"

/* A second import of a schema touches only what differs. */
static void write_schema(struct writer *writer, const struct schema *schema)
{
    struct db *db = writer->db;
    const int64_t changes_before = sqlite3_total_changes(db->handle);
    sql_step(db, QUERY(db,
                       "INSERT INTO suite (name, order_fields) VALUES (?1, ?2) "
                       "ON CONFLICT (name) DO UPDATE SET order_fields = ?2 WHERE order_fields != ?2",
                       sql_text(schema->suite), sql_text(schema->order_fields)));
    const int64_t id =
        sql_first(db, QUERY(db, "SELECT id FROM suite WHERE name = ?", sql_text(schema->suite)));
    for (const struct definition *d = schema->definitions; d < schema->definitions + schema->count; d++)
        sql_step(db,
                 QUERY(db,
                       "REPLACE INTO definition SELECT ?, ?, ?, ?, ?, ?, ? EXCEPT SELECT * FROM definition",
                       sql_integer(id), sql_text(d->metric), sql_text(d->title), sql_text(d->unit),
                       sql_integer(d->bigger_is_better), sql_integer(d->follows_binary),
                       sql_integer(d->is_label)));
    struct texts metrics = {0};
    for (size_t i = 0; i < schema->count; i++)
        *PUSH(writer->arena, &metrics) = schema->definitions[i].metric;
    sql_step(
        db,
        QUERY(db,
              "DELETE FROM definition WHERE suite_id = ? AND NOT instr(?, char(10) || metric || char(10))",
              sql_integer(id),
              sql_text(arena_printf(writer->arena, "\n%s\n", texts_join(writer->arena, &metrics, "\n")))));
    writer->store.counts.schemas += sqlite3_total_changes(db->handle) != changes_before;
}

/* Most runs list their tests as an earlier one did, so the row after the last match is tried first. */
static uint32_t *test_ids(struct writer *writer)
{
    struct db *db = writer->db;
    const struct interner *tests = &writer->batch->tests;
    uint32_t *ids = NEW(writer->arena, uint32_t, tests->keys.count);
    sqlite3_stmt *next = NULL;
    for (size_t i = 0; i < tests->keys.count; i++) {
        const char *name = tests->keys.items[i].text;
        if (next && sql_step(db, next) && text_equal(name, (const char *)sqlite3_column_text(next, 1))) {
            ids[i] = (uint32_t)sqlite3_column_int64(next, 0);
            continue;
        }
        sqlite3_reset(next);
        int64_t id = scan_test_id(db, name);
        next = id ? QUERY(db, "SELECT id, name FROM test WHERE id > ? ORDER BY id", sql_integer(id)) : NULL;
        if (!id)
            id = sql_insert(db, QUERY(db, "INSERT INTO test (name) VALUES (?)", sql_text(name)));
        ids[i] = (uint32_t)id;
    }
    sqlite3_reset(next);
    return ids;
}

/* Equal runs of one file are still separate runs, so each repeat takes the next digest. */
static int64_t distinct_digest(struct writer *writer, int64_t order, const struct run *run)
{
    uint64_t key[] = {(uint64_t)order, run_digest(writer->batch, run)};
    const size_t known = writer->digests.keys.count;
    while (intern_bytes(writer->arena, &writer->digests, key, sizeof key) < known)
        key[1]++;
    return (int64_t)key[1];
}

static void insert_run(struct writer *writer, const struct run *run, int64_t machine, int64_t order,
                       int64_t digest)
{
    struct db *db = writer->db;
    writer->test_ids = writer->test_ids ? writer->test_ids : test_ids(writer);
    struct arena scratch = {0};
    const struct sorted_results results = sort_results(&scratch, &run->results, writer->test_ids);
    const int64_t id = sql_insert(db, QUERY(db,
                                            "INSERT INTO run (order_id, digest, time, source, format, tests, "
                                            "samples) VALUES (?, ?, ?, ?, ?, ?, ?)",
                                            sql_integer(order), sql_integer(digest),
                                            run->time == NO_TIME ? sql_text(NULL) : sql_integer(run->time),
                                            sql_text(writer->batch->source), sql_text(writer->batch->format),
                                            sql_integer((int64_t)results.test_count),
                                            sql_integer((int64_t)results.sample_count)));
    for (size_t i = 0; i < run->parameters.count; i++) {
        const struct parameter *parameter = &run->parameters.items[i];
        sql_step(db,
                 QUERY(db, "REPLACE INTO parameter VALUES (?, ?, ?, ?)", sql_integer(id),
                       sql_integer(parameter->scope), sql_text(parameter->key), sql_text(parameter->value)));
    }
    for (size_t i = 0; i < run->test_parameters.count; i++) {
        const struct test_parameter *parameter = &run->test_parameters.items[i];
        sql_step(db, QUERY(db, "REPLACE INTO test_parameter VALUES (?, ?, ?, ?)", sql_integer(machine),
                           sql_integer(writer->test_ids[parameter->test]), sql_text(parameter->key),
                           sql_text(parameter->value)));
    }
    write_results(db, &scratch, machine, id, &results);
    arena_release(&scratch);
    writer->store.last_run_id = id;
    writer->store.counts.runs++;
    writer->store.counts.samples += results.sample_count;
}

void writer_insert(struct writer *writer, const struct new_run *run)
{
    struct writer other = *writer;
    other.batch = run->of.batch;
    other.test_ids = NULL;
    insert_run(&other, run->of.run, run->machine, run->order, run->digest);
    writer->store = other.store;
}

const char *writer_label(const struct writer *writer, const struct run *run)
{
    return !run->order_is_file_name && label_is_commit(run->order, writer->batch->format)
               ? spelling_of_order(writer->db, writer->arena, run->machine, run->order)
               : run->order;
}

/* Puts the run in place of an excerpt of it, unless it adds nothing to that. */
static bool complete_excerpt(struct writer *writer, struct new_run new)
{
    struct db *db = writer->db;
    const int64_t id = writer->store.last_run_id;
    struct batch whole;
    if (!excerpt_widen(db, writer->arena, id, writer->batch, new.of.run, &whole))
        return false;
    sql_step(db, QUERY(db, "DELETE FROM run WHERE id = ?", sql_integer(id)));
    new.of = (struct batch_run){&whole, whole.runs.items[0]};
    writer_insert(writer, &new);
    return true;
}

void writer_reject(struct writer *writer, const struct run *run)
{
    sql_fail(writer->db, WHOLE_FILE(writer->path),
             "%s already has another run at order \"%s\", and --merge is reject", run->machine, run->order);
}

/* A run can be refused only where another file's run has one of its tests. A replacement
 * has the neighbours that the replaced run had. */
static void add_run(struct writer *writer, const struct new_run *new, bool is_replacement)
{
    struct db *db = writer->db;
    struct store *store = &writer->store;
    const struct run *run = new->of.run;
    const int64_t rival = store->merge == MERGE_UNSTATED && !is_replacement
                              ? find_run(db, new->order, writer->first_run_id, runs_share_series, new->of)
                              : 0;
    if (store->merge == MERGE_REJECT &&
        find_run(db, new->order, writer->first_run_id, runs_share_test, new->of))
        writer_reject(writer, run);
    else if (rival && run->order_is_file_name)
        sql_fail(db, WHOLE_FILE(writer->path),
                 "the file names no order, and its name, \"%s\", already holds other results; "
                 "say --order, or --merge append if it repeats that run",
                 run->order);
    else
        insert_run(writer, run, new->machine, new->order, new->digest);
    store->counts.joined +=
        rival && find_run(db, new->order, store->first_run_id, runs_pool_samples, new->of);
}

static void write_run(struct writer *writer, const struct run *run, const int64_t *own_digest)
{
    struct db *db = writer->db;
    struct store *store = &writer->store;
    const char *label = writer_label(writer, run);
    struct new_run new = {{writer->batch, run}, machine_id(db, run->machine), .is_copy = own_digest};
    new.order = order_id(db, new.machine, label);
    respell_profile_files(db, run->machine, label);
    const uint64_t salt = store->merge == MERGE_ALWAYS ? hash_word(0, (uint64_t)writer->first_run_id) : 0;
    new.digest =
        (int64_t)((uint64_t)(own_digest ? *own_digest : distinct_digest(writer, new.order, run)) ^ salt);
    const size_t replaced = store->counts.replaced;
    if (store->merge == MERGE_REPLACE && !run_is_excerpt(run))
        replace_earlier_runs(writer, &new);
    store->last_run_id = find_stored_copy(writer, &new);
    if (store->last_run_id)
        store->counts.known += !complete_excerpt(writer, new);
    else
        add_run(writer, &new, store->counts.replaced > replaced);
}

static void place_runs(struct writer *writer)
{
    if (!writer->store.placement->is_order_stated && writer->store.merge != MERGE_REJECT)
        remove_pooled_reading(writer);
    for (size_t i = 0; i < writer->batch->runs.count; i++) {
        struct run *run = writer->batch->runs.items[i];
        place_on_pool(writer, run);
        if (run->order_is_file_name)
            place_run_by_path(writer, run);
    }
}

struct writer writer_begin(struct db *db, const struct store *store, const char *path)
{
    struct writer writer = {.db = db, .store = *store, .path = path};
    sql_begin(db, DB_WRITE);
    writer.first_run_id = 1 + sql_first(db, QUERY(db, "SELECT max(id) FROM run"));
    if (!writer.store.first_run_id)
        writer.store.first_run_id = writer.first_run_id;
    writer.first_profile_file_id = 1 + sql_first(db, QUERY(db, "SELECT max(id) FROM recording"));
    if (!writer.store.first_profile_file_id)
        writer.store.first_profile_file_id = writer.first_profile_file_id;
    return writer;
}

void writer_add(struct writer *writer, const struct batch *batch, const int64_t *digest)
{
    struct arena arena = {0};
    struct writer at_work = *writer;
    at_work.arena = &arena;
    at_work.batch = batch;
    for (size_t i = 0; i < batch->schemas.count; i++)
        write_schema(&at_work, &batch->schemas.items[i]);
    if (writer->places_files)
        place_runs(&at_work);
    for (size_t i = 0; i < batch->runs.count && !writer->db->failed; i++)
        write_run(&at_work, batch->runs.items[i], digest);
    for (size_t i = 0; i < batch->new_profile_files.count && !writer->db->failed; i++)
        write_new_profile_file(&at_work, batch->new_profile_files.items[i]);
    writer->store = at_work.store;
    arena_release(&arena);
}

bool writer_end(struct writer *writer, struct store *store, struct diag *diag)
{
    const bool ok = sql_end(writer->db, diag);
    if (ok)
        *store = writer->store;
    return ok;
}

bool db_store(struct db *db, struct store *store, const struct batch *batch, struct diag *diag)
{
    struct writer writer = writer_begin(db, store, batch->source);
    writer.places_files = store->placement;
    writer_add(&writer, batch, NULL);
    return writer_end(&writer, store, diag);
}
