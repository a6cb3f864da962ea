#include "db/write/find_run.h"

#include "db/read/scan.h"

enum { MAX_UNFILTERED_RUNS = 4 }; /* reading so few whole is quicker than looking up a new run's tests */

struct test_set {
    int64_t min_id, max_id; /* the set is empty if `max_id` is 0 */
    bool *has;              /* by the cache's test id, counted from `min_id` */
};

/* The stored tests that the run measures, and their shorter names: for "sort/big", also "sort". */
static struct test_set tests_and_name_prefixes(struct db *db, struct arena *arena, struct batch_run fresh)
{
    struct ids ids = {0};
    struct test_set set = {.min_id = INT64_MAX};
    for (size_t i = 0; i < fresh.run->results.measurements.count; i++) {
        const uint32_t test = fresh.run->results.measurements.items[i]->test;
        char *name = arena_copy(arena, fresh.batch->tests.keys.items[test].text);
        do {
            const int64_t id = scan_test_id(db, name);
            if (id > 0 && id <= UINT32_MAX) {
                *PUSH(arena, &ids) = id;
                set.min_id = MIN(set.min_id, id);
                set.max_id = MAX(set.max_id, id);
            }
        } while (strip_last_name_part(name));
    }
    set.has = NEW(arena, bool, ids.count ? (size_t)(set.max_id - set.min_id) + 1 : 0);
    for (size_t i = 0; i < ids.count; i++)
        set.has[ids.items[i] - set.min_id] = true;
    return set;
}

static bool is_empty_or_has_test(struct db *db, int64_t run, const struct test_set *set)
{
    sqlite3_stmt *row = QUERY(db,
                              "SELECT tests, block, centres FROM run LEFT JOIN vector "
                              "ON run_id = run.id AND block BETWEEN ? AND ? WHERE run.id = ?",
                              sql_integer(set->min_id / BLOCK_TESTS), sql_integer(set->max_id / BLOCK_TESTS),
                              sql_integer(run));
    bool is_found = false;
    while (!is_found && sql_step(db, row)) {
        struct unpacking centres = {.rest = sql_column_blob(row, 2)};
        uint32_t slot;
        double centre;
        is_found = !sqlite3_column_int64(row, 0);
        while (!is_found && unpack_centre(&centres, &slot, &centre)) {
            const int64_t id = sqlite3_column_int64(row, 1) * BLOCK_TESTS + slot;
            is_found = id >= set->min_id && id <= set->max_id && set->has[id - set->min_id];
        }
    }
    sqlite3_reset(row);
    return is_found;
}

struct ids candidate_runs(struct db *db, struct arena *arena, struct ids runs, struct batch_run fresh)
{
    if (runs.count <= MAX_UNFILTERED_RUNS)
        return runs;
    struct arena scratch = {0};
    const struct test_set tests = tests_and_name_prefixes(db, &scratch, fresh);
    struct ids candidates = {0};
    for (size_t i = 0; i < runs.count; i++)
        if (is_empty_or_has_test(db, runs.items[i], &tests))
            *PUSH(arena, &candidates) = runs.items[i];
    arena_release(&scratch);
    return candidates;
}

static bool stored_run_is_related(struct db *db, int64_t id, run_relation *relation, struct batch_run fresh)
{
    struct arena arena = {0};
    const struct stored_run stored = read_stored_run(db, &arena, id, NULL);
    const bool is_related = !db->failed && relation(as_batch_run(&stored), fresh);
    arena_release(&arena);
    return is_related;
}

bool stored_runs_share_series(struct db *db, int64_t a, int64_t b)
{
    struct arena arena = {0};
    const struct stored_run run = read_stored_run(db, &arena, a, NULL);
    const bool shares = !db->failed && stored_run_is_related(db, b, runs_share_series, as_batch_run(&run));
    arena_release(&arena);
    return shares;
}

/* Repeats of one suite are the usual case, so the newest run is tried before the others are listed. */
int64_t find_run(struct db *db, int64_t order, int64_t end, run_relation *relation, struct batch_run fresh)
{
    const int64_t newest = QUERY_INT(db, "SELECT max(id) FROM run WHERE order_id = ? AND id < ?",
                                     sql_integer(order), sql_integer(end));
    if (!newest || stored_run_is_related(db, newest, relation, fresh))
        return newest;
    struct arena arena = {0};
    sqlite3_stmt *row = QUERY(db, "SELECT id FROM run WHERE order_id = ? AND id < ? ORDER BY id DESC",
                              sql_integer(order), sql_integer(newest));
    const struct ids runs = candidate_runs(db, &arena, sql_all_ids(db, &arena, row), fresh);
    int64_t found = 0;
    for (size_t i = 0; !found && i < runs.count; i++)
        found = stored_run_is_related(db, runs.items[i], relation, fresh) ? runs.items[i] : 0;
    arena_release(&arena);
    return found;
}
