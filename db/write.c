#include "db/write.h"

#include "db/excerpt.h"
#include "db/scan.h"
#include "db/spelling.h"
#include "db/write_recordings.h"
#include "db/write_results.h"
#include "db/writer.h"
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

static int64_t machine_id(struct db *db, const char *name)
{
    const int64_t id = sql_first(db, QUERY(db, "SELECT id FROM machine WHERE name = ?", sql_text(name)));
    return id ? id : sql_insert(db, QUERY(db, "INSERT INTO machine (name) VALUES (?)", sql_text(name)));
}

static int64_t order_id(struct db *db, int64_t machine, const char *label)
{
    const int64_t id = sql_first(db, QUERY(db, "SELECT id FROM orders WHERE machine_id = ? AND label = ?",
                                           sql_integer(machine), sql_text(label)));
    return id ? id
              : sql_insert(db, QUERY(db, "INSERT INTO orders (machine_id, label) VALUES (?, ?)",
                                     sql_integer(machine), sql_text(label)));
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

static bool has_run_before(struct db *db, int64_t order, int64_t run_id)
{
    return sql_first(db, QUERY(db, "SELECT id FROM run WHERE order_id = ? AND id < ?", sql_integer(order),
                               sql_integer(run_id)));
}

/* Files of one name in different folders are different orders, even if they hold the same. */
static const char *label_of_file(const struct writer *writer, const struct run *run)
{
    struct db *db = writer->db;
    const bool is_taken =
        writer->store.merge == MERGE_BY_PATH &&
        sql_first(
            db, QUERY(db,
                      "SELECT run.id FROM run JOIN orders ON orders.id = order_id "
                      "JOIN machine ON machine.id = machine_id WHERE name = ? AND label = ? AND source != ?",
                      sql_text(run->machine), sql_text(run->order), sql_text(writer->batch->source)));
    return is_taken ? writer->batch->source : run->order;
}

const char *writer_label(const struct writer *writer, const struct run *run)
{
    if (run->order_is_file_name)
        return label_of_file(writer, run);
    return label_is_commit(run->order, writer->batch->format)
               ? spelling_of_order(writer->db, writer->arena, run->machine, run->order)
               : run->order;
}

/* Puts the run in place of an excerpt of it, unless it adds nothing to that. */
static bool complete_excerpt(struct writer *writer, const struct run *run, int64_t machine, int64_t order,
                             int64_t digest)
{
    struct db *db = writer->db;
    const int64_t id = writer->store.last_run_id;
    struct batch whole;
    if (!excerpt_widen(db, writer->arena, id, writer->batch, run, &whole))
        return false;
    struct writer other = *writer;
    other.batch = &whole;
    other.test_ids = NULL;
    sql_step(db, QUERY(db, "DELETE FROM run WHERE id = ?", sql_integer(id)));
    insert_run(&other, whole.runs.items[0], machine, order, digest);
    writer->store = other.store;
    return true;
}

static void write_run(struct writer *writer, const struct run *run, const int64_t *own_digest)
{
    struct db *db = writer->db;
    struct store *store = &writer->store;
    const int64_t machine = machine_id(db, run->machine);
    const char *label = writer_label(writer, run);
    const int64_t order = order_id(db, machine, label);
    respell_recordings(db, run->machine, label);
    const uint64_t salt = store->merge == MERGE_ALWAYS ? hash_word(0, (uint64_t)writer->first_run_id) : 0;
    const int64_t digest =
        (int64_t)((uint64_t)(own_digest ? *own_digest : distinct_digest(writer, order, run)) ^ salt);
    if (store->merge == MERGE_REPLACE && !run_is_excerpt(run)) {
        delete_embedded_profiles(writer, order);
        sql_step(db, QUERY(db, "DELETE FROM run WHERE order_id = ? AND id < ?", sql_integer(order),
                           sql_integer(store->first_run_id)));
        store->counts.replaced += (size_t)sqlite3_changes(db->handle);
    }
    store->last_run_id = sql_first(db, QUERY(db, "SELECT id FROM run WHERE order_id = ? AND digest = ?",
                                             sql_integer(order), sql_integer(digest)));
    if (store->last_run_id) {
        store->counts.known += !complete_excerpt(writer, run, machine, order, digest);
        return;
    }
    const bool is_taken = has_run_before(db, order, writer->first_run_id);
    const struct location file = WHOLE_FILE(writer->path);
    store->counts.joined += has_run_before(db, order, store->first_run_id);
    if (is_taken && store->merge == MERGE_REJECT)
        sql_fail(db, file, "%s already has another run at order \"%s\", and --merge is reject", run->machine,
                 run->order);
    else if (is_taken && store->merge == MERGE_UNSTATED && run->order_is_file_name)
        sql_fail(db, file,
                 "the file names no order, and its name, \"%s\", already holds other results; "
                 "say --order, or --merge append if it repeats that run",
                 run->order);
    else
        insert_run(writer, run, machine, order, digest);
}

struct writer writer_begin(struct db *db, const struct store *store, const char *path)
{
    struct writer writer = {.db = db, .store = *store, .path = path};
    sql_begin(db, DB_WRITE);
    writer.first_run_id = 1 + sql_first(db, QUERY(db, "SELECT max(id) FROM run"));
    if (!writer.store.first_run_id)
        writer.store.first_run_id = writer.first_run_id;
    writer.first_recording_id = 1 + sql_first(db, QUERY(db, "SELECT max(id) FROM recording"));
    if (!writer.store.first_recording_id)
        writer.store.first_recording_id = writer.first_recording_id;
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
    for (size_t i = 0; i < batch->runs.count && !writer->db->failed; i++)
        write_run(&at_work, batch->runs.items[i], digest);
    for (size_t i = 0; i < batch->attachments.count && !writer->db->failed; i++)
        write_attachment(&at_work, batch->attachments.items[i]);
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
    writer_add(&writer, batch, NULL);
    return writer_end(&writer, store, diag);
}
