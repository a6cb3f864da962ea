#include "db/write/writer.h"

#include <string.h>

#include "db/read/commits.h"
#include "db/read/scan.h"
#include "db/write/commit_labels.h"
#include "src/model/machine.h"
#include "src/model/stated_commit.h"

struct writer writer_begin(struct db *db, const struct import_state *store, const char *path)
{
    struct writer writer = {.db = db, .store = *store, .path = path};
    sql_begin(db, DB_WRITE);
    writer.first_run_id = 1 + QUERY_INT(db, "SELECT max(id) FROM run");
    if (!writer.store.first_run_id)
        writer.store.first_run_id = writer.first_run_id;
    writer.first_profile_file_id = 1 + QUERY_INT(db, "SELECT max(id) FROM recording");
    if (!writer.store.first_profile_file_id)
        writer.store.first_profile_file_id = writer.first_profile_file_id;
    return writer;
}

bool writer_end(struct writer *writer, struct import_state *store, struct diag *diag)
{
    const bool ok = sql_end(writer->db, diag);
    if (ok)
        *store = writer->store;
    return ok;
}

const char *writer_order_label(const struct writer *writer, const struct run *run)
{
    return !run->order_is_file_name && label_is_commit(run->order, writer->batch->format)
               ? canonical_order_label(writer->db, writer->arena, run->machine, run->order)
               : run->order;
}

void writer_reject_run(struct writer *writer, const struct run *run)
{
    sql_fail(writer->db, WHOLE_FILE(writer->path),
             "%s already has another run at order \"%s\", and --merge is reject", run->machine, run->order);
}

/* The cache's id for each test, by the test's number; new tests are inserted. Most runs list their tests as
 * an earlier run did, so the row after the last match is tried first. */
static uint32_t *find_or_add_tests(struct writer *writer, const struct interner *tests)
{
    struct db *db = writer->db;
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

/* Copies of a run's results that carry the cache's test ids, with each vector's items side by side. */
struct sorted_results {
    struct measurement *measurements;
    struct binary *binaries;
    size_t measurement_count, binary_count;
    size_t test_count, sample_count;
};

/* Compares by content, not by address, so that equal imports give equal caches. */
static int compare_metrics(const struct metric *a, const struct metric *b)
{
    if (a == b)
        return 0;
    const int comparisons[] = {strcmp(a->name, b->name),
                               strcmp(a->unit, b->unit),
                               COMPARE(a->better, b->better),
                               COMPARE(a->exactness, b->exactness),
                               COMPARE(a->importance, b->importance),
                               a->suite && b->suite ? strcmp(a->suite, b->suite) : !b->suite - !a->suite};
    for (size_t i = 0; i < COUNT_OF(comparisons); i++)
        if (comparisons[i])
            return comparisons[i];
    return 0;
}

/* A run's measurements of one metric. */
struct measurement_group {
    const struct metric *metric;
    VEC(const struct measurement *) members;
};

static int compare_groups(const void *a, const void *b)
{
    return compare_metrics(((const struct measurement_group *)a)->metric,
                           ((const struct measurement_group *)b)->metric);
}

static int compare_measurements(const void *a, const void *b)
{
    const struct measurement *left = a, *right = b;
    const int sign = compare_metrics(left->metric, right->metric);
    return sign ? sign : COMPARE(left->test, right->test);
}

/* Copies the measurements to `out`, grouped by metric but otherwise in their sequence. Most runs list their
 * tests by rising id, as the first run did, and then nothing is left to sort. */
static void copy_by_metric(struct arena *arena, const struct results *results, struct measurement *out)
{
    VEC(struct measurement_group) groups = {0};
    struct interner addresses = {0};
    for (size_t i = 0; i < results->measurements.count; i++) {
        const struct measurement *measurement = results->measurements.items[i];
        const uintptr_t address = (uintptr_t)measurement->metric;
        const uint32_t number = intern_bytes(arena, &addresses, &address, sizeof address);
        struct measurement_group *group =
            number < groups.count ? &groups.items[number] : PUSH(arena, &groups);
        group->metric = measurement->metric;
        *PUSH(arena, &group->members) = measurement;
    }
    sort_items(groups.items, groups.count, sizeof *groups.items, compare_groups);
    for (size_t i = 0; i < groups.count; i++)
        for (size_t j = 0; j < groups.items[i].members.count; j++)
            *out++ = *groups.items[i].members.items[j];
}

static int compare_binaries(const void *a, const void *b)
{
    return COMPARE(((const struct binary *)a)->test, ((const struct binary *)b)->test);
}

static size_t count_measured_tests(struct arena *arena, const struct results *results)
{
    uint32_t highest = 0;
    for (size_t i = 0; i < results->measurements.count; i++)
        highest = MAX(highest, results->measurements.items[i]->test);
    bool *seen = NEW(arena, bool, (size_t)highest + 1);
    size_t count = 0;
    for (size_t i = 0; i < results->measurements.count; i++) {
        count += !seen[results->measurements.items[i]->test];
        seen[results->measurements.items[i]->test] = true;
    }
    return count;
}

static struct sorted_results sort_results(struct arena *arena, const struct results *results,
                                          const uint32_t *test_ids)
{
    struct sorted_results sorted = {
        .measurements = NEW(arena, struct measurement, results->measurements.count),
        .binaries = NEW(arena, struct binary, results->binaries.count),
        .measurement_count = results->measurements.count,
        .binary_count = results->binaries.count,
        .test_count = count_measured_tests(arena, results),
    };
    copy_by_metric(arena, results, sorted.measurements);
    for (size_t i = 0; i < sorted.measurement_count; i++) {
        sorted.measurements[i].test = test_ids[sorted.measurements[i].test];
        sorted.sample_count += sorted.measurements[i].samples.count;
    }
    for (size_t i = 0; i < sorted.binary_count; i++)
        sorted.binaries[i] =
            (struct binary){test_ids[results->binaries.items[i].test], results->binaries.items[i].hash};
    sort_items(sorted.measurements, sorted.measurement_count, sizeof *sorted.measurements,
               compare_measurements);
    sort_items(sorted.binaries, sorted.binary_count, sizeof *sorted.binaries, compare_binaries);
    return sorted;
}

static int64_t find_or_add_metric(struct db *db, int64_t machine, const struct metric *metric)
{
    static const char find[] = "SELECT id FROM quantity WHERE (machine_id, metric, unit) = (?, ?, ?) "
                               "AND suite IS ? AND (better, exactness, standing) = (?, ?, ?)";
    static const char insert[] = "INSERT INTO quantity VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)";
    const struct argument arguments[] = {sql_integer(machine),
                                         sql_text(metric->name),
                                         sql_text(metric->unit),
                                         sql_text(metric->suite),
                                         sql_integer(metric->better),
                                         sql_integer(metric->exactness),
                                         sql_integer(metric->importance),
                                         {0}};
    const int64_t id = sql_first_int(db, sql_query(db, find, arguments));
    return id ? id : sql_insert(db, sql_query(db, insert, arguments));
}

static void write_vectors(struct db *db, struct arena *arena, int64_t machine, int64_t run,
                          const struct sorted_results *results)
{
    const struct measurement *all_end = results->measurements + results->measurement_count;
    for (const struct measurement *first = results->measurements, *end = first; first < all_end;
         first = end) {
        const uint32_t block = first->test / BLOCK_TESTS;
        while (end < all_end && !compare_metrics(end->metric, first->metric) &&
               end->test / BLOCK_TESTS == block)
            end++;
        const size_t count = (size_t)(end - first);
        const int64_t metric = find_or_add_metric(db, machine, first->metric);
        const int64_t vector = sql_insert(db, QUERY(db, "INSERT INTO vector VALUES (NULL, ?, ?, ?, ?)",
                                                    sql_integer(run), sql_integer(block), sql_integer(metric),
                                                    sql_blob(pack_centres(arena, first, count))));
        EXECUTE(db, "INSERT INTO vector_samples VALUES (?, ?)", sql_integer(vector),
                sql_blob(pack_measurements(arena, first, count)));
    }
}

static void write_binaries(struct db *db, struct arena *arena, int64_t run,
                           const struct sorted_results *results)
{
    const struct binary *all_end = results->binaries + results->binary_count;
    for (const struct binary *first = results->binaries, *end = first; first < all_end; first = end) {
        const uint32_t block = first->test / BLOCK_TESTS;
        while (end < all_end && end->test / BLOCK_TESTS == block)
            end++;
        EXECUTE(db, "INSERT INTO binaries VALUES (?, ?, ?)", sql_integer(run), sql_integer(block),
                sql_blob(pack_binaries(arena, first, (size_t)(end - first))));
    }
}

static void write_parameters(struct db *db, struct arena *arena, const struct new_run *new, int64_t id,
                             const uint32_t *test_ids)
{
    const struct run *run = new->content.run;
    for (size_t i = 0; i < run->parameters.count; i++) {
        const struct parameter *parameter = &run->parameters.items[i];
        const char *value = parameter_storable_value(arena, parameter);
        if (value)
            EXECUTE(db, "REPLACE INTO parameter VALUES (?, ?, ?, ?)", sql_integer(id),
                    sql_integer(parameter->scope), sql_text(parameter->key), sql_text(value));
    }
    for (size_t i = 0; i < run->test_parameters.count; i++) {
        const struct test_parameter *parameter = &run->test_parameters.items[i];
        EXECUTE(db,
                "INSERT INTO test_parameter VALUES (?, ?, ?, ?4) ON CONFLICT (machine_id, test_id, key) "
                "DO UPDATE SET value = ?4 WHERE value != ?4",
                sql_integer(new->machine), sql_integer(test_ids[parameter->test]), sql_text(parameter->key),
                sql_text(parameter->value));
    }
}

bool writer_add_commit(struct writer *writer, const struct new_run *new, int64_t run_id)
{
    struct db *db = writer->db;
    const struct commit *stated = run_stated_commit(writer->arena, new->content.run);
    if (!stated)
        return false;
    const struct commit *stored = scan_run_commit(db, writer->arena, run_id);
    const struct commit *commit = new->is_copy ? commit_complete(writer->arena, stored, stated)
                                               : commit_complete(writer->arena, stated, stored);
    EXECUTE(
        db,
        "REPLACE INTO run_commit SELECT ?1, ?2, ?3, ?4, ?5 EXCEPT SELECT * FROM run_commit WHERE run_id = ?1",
        sql_integer(run_id), sql_text(commit->hash),
        commit->time == NO_TIME ? sql_text(NULL) : sql_integer(commit->time), sql_text(commit->subject),
        sql_text(commit->url));
    return sqlite3_changes(db->handle) > 0;
}

void writer_insert_run(struct writer *writer, const struct new_run *new)
{
    struct db *db = writer->db;
    const struct batch *batch = new->content.batch;
    const struct run *run = new->content.run;
    if (batch == writer->batch && !writer->test_ids)
        writer->test_ids = find_or_add_tests(writer, &batch->tests);
    const uint32_t *ids =
        batch == writer->batch ? writer->test_ids : find_or_add_tests(writer, &batch->tests);
    struct arena scratch = {0};
    const struct sorted_results results = sort_results(&scratch, &run->results, ids);
    sqlite3_stmt *insert =
        QUERY(db,
              "INSERT INTO run (order_id, digest, time, source, format, tests, "
              "samples) VALUES (?, ?, ?, ?, ?, ?, ?)",
              sql_integer(new->order), sql_integer(new->digest),
              run->time == NO_TIME ? sql_text(NULL) : sql_integer(run->time), sql_text(batch->source),
              sql_text(batch->format), sql_integer((int64_t)results.test_count),
              sql_integer((int64_t)results.sample_count));
    const int64_t id = writer->store.last_run_id = sql_insert(db, insert);
    write_parameters(db, &scratch, new, id, ids);
    writer_add_commit(writer, new, id);
    write_vectors(db, &scratch, new->machine, id, &results);
    write_binaries(db, &scratch, id, &results);
    arena_release(&scratch);
    writer->store.counts.runs++;
    writer->store.counts.samples += results.sample_count;
}
