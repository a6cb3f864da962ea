#include "db/read/scan.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "db/read/vector_samples.h"
#include "src/base/text.h"
#include "src/model/apply_settings.h"

enum { MAX_BLOCKS = 1 << 20 }; /* far more tests than any cache has; bounds what a damaged id can allocate */

static void set_page_cache_size(struct db *db, int64_t size)
{
    char sql[48];
    snprintf(sql, sizeof sql, "PRAGMA cache_size = %" PRId64, size);
    sqlite3_exec(db->handle, sql, NULL, NULL, NULL); /* also after a failure; the size affects only speed */
}

int64_t scan_begin(struct db *db)
{
    enum { SCAN_CACHE_PAGES = 32 };
    sql_begin(db, DB_READ);
    const int64_t cache_size = QUERY_INT(db, "PRAGMA cache_size");
    set_page_cache_size(db, SCAN_CACHE_PAGES);
    return cache_size;
}

bool scan_end(struct db *db, int64_t cache_size, struct diag *diag)
{
    set_page_cache_size(db, cache_size);
    return sql_end(db, diag);
}

struct metric *scan_metrics(struct db *db, struct arena *arena, struct machine *machine)
{
    VEC(struct metric) metrics = {0};
    VEC(int64_t) ids = {0};
    sqlite3_stmt *row = QUERY(db,
                              "SELECT id, metric, unit, suite, better, exactness, standing FROM quantity "
                              "WHERE machine_id = ? ORDER BY id",
                              sql_integer(machine->id));
    while (sql_step(db, row)) {
        *PUSH(arena, &ids) = sqlite3_column_int64(row, 0);
        *PUSH(arena, &metrics) = (struct metric){
            .name = sql_column_text(arena, row, 1),
            .unit = sql_column_text(arena, row, 2),
            .suite = sqlite3_column_type(row, 3) == SQLITE_NULL ? NULL : sql_column_text(arena, row, 3),
            .better = sql_column_enum(db, row, 4, DIRECTION_COUNT),
            .exactness = sql_column_enum(db, row, 5, EXACT + 1),
            .importance = sql_column_enum(db, row, 6, IMPORTANCE_COUNT),
            .scale = UNSCALED,
            .exactness_source = sqlite3_column_int64(row, 5) ? FROM_IMPORT : FROM_GUESS,
        };
    }
    machine->metrics = metrics.items;
    machine->metric_ids = ids.items;
    machine->metric_count = metrics.count;
    return metrics.items;
}

static int compare_ids(const void *a, const void *b)
{
    return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

/* The metric of a row of block and metric id, or NULL on damage or if it `is_label`. Sets `first_test`. */
static const struct metric *read_vector_key(struct db *db, const struct machine *machine, sqlite3_stmt *row,
                                            uint32_t *first_test)
{
    const int64_t block = sqlite3_column_int64(row, 0), id = sqlite3_column_int64(row, 1);
    const int64_t *found = machine->metric_count ? bsearch(&id, machine->metric_ids, machine->metric_count,
                                                           sizeof id, compare_ids)
                                                 : NULL;
    if (!found || block < 0 || block >= MAX_BLOCKS) {
        sql_fail_damaged(db, "a vector's key");
        return NULL;
    }
    *first_test = (uint32_t)block * BLOCK_TESTS;
    const struct metric *metric = &machine->metrics[found - machine->metric_ids];
    return metric->is_label ? NULL : metric;
}

int64_t scan_test_id(struct db *db, const char *name)
{
    return QUERY_INT(db, "SELECT id FROM test WHERE name = ?", sql_text(name));
}

/* The test's id; 0 if there is no test of this name, or its id is out of range. */
static uint32_t valid_test_id(struct db *db, const char *test)
{
    const int64_t id = scan_test_id(db, test);
    return id > 0 && id < (int64_t)MAX_BLOCKS * BLOCK_TESTS ? (uint32_t)id : 0;
}

/* The id of the test's new name, if the test was renamed and some run has the new name; else `test`. */
static uint32_t current_test_id(struct db *db, const struct machine *machine, uint32_t test)
{
    const struct test_override *override =
        machine->test_overrides.count ? machine_test_override(machine, scan_test_name(db, test)) : NULL;
    const uint32_t id = override && override->new_name ? valid_test_id(db, override->new_name) : 0;
    return id ? id : test;
}

/* A vector's metric with the settings for this test applied. */
static const struct metric *metric_for_test(struct db *db, const struct machine *machine,
                                            const struct metric *metric, uint32_t test)
{
    return machine->test_overrides.count ? machine_metric_for_test(machine, metric, scan_test_name(db, test))
                                         : metric;
}

struct result_scan {
    struct db *db;
    struct arena *arena;
    const struct run_entry *run;
    uint32_t test; /* the wanted test, or EVERY_TEST */
    struct results *results;
    const char *hashes[BLOCK_TESTS]; /* of the current block, by slot */
};

/* Adds the block's wanted binaries to the results, and keeps their hashes for scan_measurements(). */
static void scan_binaries(struct result_scan *scan, uint32_t block)
{
    struct db *db = scan->db;
    sqlite3_stmt *row = QUERY(db, "SELECT hashes FROM binaries WHERE run_id = ? AND block = ?",
                              sql_integer(scan->run->id), sql_integer(block));
    struct unpacking from = {.rest = sql_step(db, row) ? sql_column_blob(row, 0) : (struct bytes){0}};
    memset((void *)scan->hashes, 0, sizeof scan->hashes);
    uint32_t slot;
    for (const char *hash; unpack_binary(&from, &slot, &hash);) {
        const uint32_t test = block * BLOCK_TESTS + slot;
        if (scan->test != EVERY_TEST && scan->test != test)
            continue;
        scan->hashes[slot] = arena_copy(scan->arena, hash);
        *PUSH(scan->arena, &scan->results->binaries) =
            (struct binary){current_test_id(db, scan->run->order->machine, test), scan->hashes[slot]};
    }
    if (from.damaged)
        sql_fail_damaged(db, "a vector of hashes");
}

/* Adds the vector's wanted measurements to the results, with their hashes, scales and tests' settings. */
static void scan_measurements(struct result_scan *scan, int64_t vector, const struct metric *metric,
                              uint32_t first_test)
{
    struct db *db = scan->db;
    struct unpacking from = scan->test == EVERY_TEST
                                ? open_all_samples(db, vector)
                                : open_samples_of_slot(db, vector, scan->test - first_test);
    struct bytes samples;
    for (struct measurement packed; unpack_measurement(&from, &packed, &samples);) {
        const uint32_t test = first_test + packed.test;
        if (test > scan->test) /* slots rise, and no id is above EVERY_TEST */
            break;
        if (scan->test != EVERY_TEST && scan->test != test)
            continue;
        struct measurement *measurement = NEW(scan->arena, struct measurement, 1);
        *measurement = packed;
        measurement->metric = metric_for_test(db, scan->run->order->machine, metric, test);
        measurement->hash = scan->hashes[packed.test];
        measurement->test = current_test_id(db, scan->run->order->machine, test);
        from.damaged = !unpack_samples(scan->arena, samples, measurement);
        *PUSH(scan->arena, &scan->results->measurements) = measurement;
    }
    if (from.damaged)
        sql_fail_damaged(db, "a vector of samples");
}

static void scan_block(struct result_scan *scan, uint32_t block, const char *wanted_metric)
{
    struct db *db = scan->db;
    scan_binaries(scan, block);
    sqlite3_stmt *row = QUERY(db, "SELECT block, quantity_id, id FROM vector WHERE run_id = ? AND block = ?",
                              sql_integer(scan->run->id), sql_integer(block));
    while (sql_step(db, row)) {
        uint32_t first_test;
        const struct metric *metric = read_vector_key(db, scan->run->order->machine, row, &first_test);
        if (metric && (!wanted_metric || text_equal(metric->name, wanted_metric)))
            scan_measurements(scan, sqlite3_column_int64(row, 2), metric, first_test);
    }
}

/* Scans the one wanted test, under its own name and under each name that was renamed to it. */
static void scan_test(struct result_scan *scan, const char *metric)
{
    const struct machine *machine = scan->run->order->machine;
    const char *name = scan_test_name(scan->db, scan->test);
    scan_block(scan, scan->test / BLOCK_TESTS, metric);
    for (size_t i = 0; i < machine->test_overrides.count; i++) {
        const struct test_override *override = &machine->test_overrides.items[i];
        scan->test = text_equal(override->new_name, name) ? valid_test_id(scan->db, override->test) : 0;
        if (scan->test)
            scan_block(scan, scan->test / BLOCK_TESTS, metric);
    }
}

static void scan_all_tests(struct result_scan *scan, const char *metric)
{
    sqlite3_stmt *row =
        QUERY(scan->db,
              "SELECT block FROM vector WHERE run_id = ?1 UNION SELECT block FROM binaries WHERE run_id = ?1",
              sql_integer(scan->run->id));
    while (sql_step(scan->db, row))
        scan_block(scan, (uint32_t)sqlite3_column_int64(row, 0) % MAX_BLOCKS, metric);
}

void scan_results(struct db *db, struct arena *arena, const struct run_entry *run, uint32_t test,
                  const char *metric, struct results *results)
{
    struct result_scan scan = {.db = db, .arena = arena, .run = run, .test = test, .results = results};
    const size_t count = results->measurements.count;
    if (!sql_may_continue(db))
        return;
    (test == EVERY_TEST ? scan_all_tests : scan_test)(&scan, metric);
    if (results->measurements.count == count &&
        !QUERY_INT(db, "SELECT id FROM run WHERE id = ?", sql_integer(run->id)))
        sql_fail(db, WHOLE_FILE(db->path),
                 "a run has been replaced or removed meanwhile; in the explorer, R reloads");
}

struct centre_scan scan_centres_near_test(struct db *db, const struct run_entry *run,
                                          struct series_index *index, uint32_t test)
{
    sql_may_continue(db);
    sqlite3_stmt *row =
        QUERY(db, "SELECT block, quantity_id, centres, id FROM vector WHERE run_id = ? AND block = ?",
              sql_integer(run->id), sql_integer(test / BLOCK_TESTS));
    return (struct centre_scan){db, run, run->order->machine, row, .index = index};
}

struct centre_scan scan_centres(struct db *db, const struct run_entry *run, struct series_index *index)
{
    sql_may_continue(db);
    sqlite3_stmt *row = QUERY(db, "SELECT block, quantity_id, centres, id FROM vector WHERE run_id = ?",
                              sql_integer(run->id));
    return (struct centre_scan){db, run, run->order->machine, row, .index = index};
}

struct centre_scan scan_indexed_centres(struct db *db, const struct run_entry *run,
                                        struct series_index *index)
{
    const struct machine *machine = run->order->machine;
    struct texts ids = {0};
    for (size_t i = 0; i < machine->metric_count; i++)
        if (intern_find(&index->metrics, machine->metrics[i].name) >= 0)
            *PUSH(index->arena, &ids) = arena_printf(index->arena, " %" PRId64 " ", machine->metric_ids[i]);
    sql_may_continue(db);
    sqlite3_stmt *row = QUERY(db,
                              "SELECT block, quantity_id, centres, id FROM vector WHERE run_id = ? AND "
                              "instr(?, ' ' || quantity_id || ' ')",
                              sql_integer(run->id), sql_text(texts_join(index->arena, &ids, "")));
    return (struct centre_scan){db, run, machine, row, .index = index};
}

bool scan_next_vector(struct centre_scan *scan)
{
    if (scan->centres.damaged)
        sql_fail_damaged(scan->db, "a vector of centres");
    while (sql_step(scan->db, scan->row)) {
        scan->metric = read_vector_key(scan->db, scan->machine, scan->row, &scan->first_test);
        scan->centres = (struct unpacking){.rest = sql_column_blob(scan->row, 2)};
        scan->entries = scan->metric ? series_index_block(scan->index, scan->metric, scan->first_test) : NULL;
        if (scan->metric)
            return true;
    }
    return false;
}

bool scan_next_centre(struct centre_scan *scan, struct centre *centre)
{
    uint32_t slot;
    if (!unpack_centre(&scan->centres, &slot, &centre->value))
        return false;
    centre->test = scan->first_test + slot;
    centre->metric = scan->metric;
    centre->entry = &scan->entries[slot];
    if (scan->machine->test_overrides.count) {
        centre->test = current_test_id(scan->db, scan->machine, centre->test);
        centre->metric = metric_for_test(scan->db, scan->machine, scan->metric, centre->test);
    }
    if (centre->test != scan->first_test + slot)
        centre->entry = series_index_entry(scan->index, scan->metric, centre->test);
    return true;
}

void scan_repeated_samples(const struct centre_scan *scan, struct arena *arena, struct results *results)
{
    struct db *db = scan->db;
    const int64_t vector = sqlite3_column_int64(scan->row, 3);
    const int64_t size = QUERY_INT(db, "SELECT length(measurements) FROM vector_samples WHERE vector_id = ?",
                                   sql_integer(vector));
    if ((size_t)size == packed_size_of_single_samples(sql_column_blob(scan->row, 2).size))
        return;
    struct result_scan all = {
        .db = db, .arena = arena, .run = scan->run, .test = EVERY_TEST, .results = results};
    scan_measurements(&all, vector, scan->metric, scan->first_test);
}

const char *scan_test_name(struct db *db, uint32_t test)
{
    const uint32_t block = test / BLOCK_TESTS, slot = test % BLOCK_TESTS;
    while (db->test_names.count <= block)
        *PUSH(&db->arena, &db->test_names) = NULL;
    const char ***names = &db->test_names.items[block];
    if (!*names)
        *names = NEW(&db->arena, const char *, BLOCK_TESTS);
    if (!(*names)[slot]) { /* read the names of the whole block */
        const int64_t first = (int64_t)block * BLOCK_TESTS;
        sqlite3_stmt *row = QUERY(db, "SELECT id, name FROM test WHERE id >= ? AND id < ?",
                                  sql_integer(first), sql_integer(first + BLOCK_TESTS));
        while (sql_step(db, row))
            (*names)[sqlite3_column_int64(row, 0) - first] = sql_column_text(&db->arena, row, 1);
    }
    if (!(*names)[slot])
        sql_fail_damaged(db, "a test has no name");
    return (*names)[slot] ? (*names)[slot] : "";
}
