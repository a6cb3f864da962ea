#include "db/write/partial_run.h"

#include <string.h>

#include "db/read/read_private.h"
#include "src/model/stated_commit.h"

static const struct parameter mark = {SCOPE_RUN, PARTIAL_RUN_PARAMETER, "only some tests or metrics"};

void partial_run_mark(struct arena *arena, struct run *run)
{
    *PUSH(arena, &run->parameters) = mark;
}

bool run_is_partial(const struct run *run)
{
    for (size_t i = 0; i < run->parameters.count; i++)
        if (text_equal(run->parameters.items[i].key, mark.key) &&
            text_equal(run->parameters.items[i].value, mark.value))
            return true;
    return false;
}

/* A batch of one run that collects several runs' results. `keys` has its pairs of a test and a metric. */
struct run_union {
    struct arena *arena;
    struct batch *batch;
    struct run *run;
    struct interner metrics, keys;
};

static uint32_t union_test_number(struct run_union *both, const struct batch *from, uint32_t test)
{
    return intern(both->arena, &both->batch->tests, from->tests.keys.items[test].text);
}

/* Records that the union has this test and metric, or the test's hash if `metric` is NULL. True if new. */
static bool add_key(struct run_union *both, uint32_t test, const char *metric)
{
    const uint32_t key[] = {test, metric ? intern(both->arena, &both->metrics, metric) : UINT32_MAX};
    const size_t known = both->keys.keys.count;
    return intern_bytes(both->arena, &both->keys, key, sizeof key) == known;
}

/* Adds the run's results, except for the tests and metrics that the union has already. */
static void add_to_union(struct run_union *both, const struct batch *from, const struct run *run)
{
    struct arena *arena = both->arena;
    for (size_t i = 0; i < run->results.measurements.count; i++) {
        struct measurement *copy =
            memcpy(NEW(arena, struct measurement, 1), run->results.measurements.items[i], sizeof *copy);
        copy->test = union_test_number(both, from, copy->test);
        if (add_key(both, copy->test, copy->metric->name))
            *PUSH(arena, &both->run->results.measurements) = copy;
    }
    for (size_t i = 0; i < run->results.binaries.count; i++) {
        struct binary copy = run->results.binaries.items[i];
        copy.test = union_test_number(both, from, copy.test);
        if (add_key(both, copy.test, NULL))
            *PUSH(arena, &both->run->results.binaries) = copy;
    }
    for (size_t i = 0; i < run->test_parameters.count; i++) {
        struct test_parameter *copy = PUSH(arena, &both->run->test_parameters);
        *copy = run->test_parameters.items[i];
        copy->test = union_test_number(both, from, copy->test);
    }
}

bool partial_run_can_extend(struct db *db, struct arena *arena, int64_t stored_id, const struct batch *batch,
                            const struct run *run, struct batch *completed)
{
    if (!QUERY_INT(db, "SELECT 1 FROM parameter WHERE (run_id, scope, key, value) = (?, ?, ?, ?)",
                   sql_integer(stored_id), sql_integer(mark.scope), sql_text(mark.key), sql_text(mark.value)))
        return false;
    const struct stored_run stored = read_stored_run(db, arena, stored_id, NULL);
    struct run_union both = {.arena = arena, .batch = completed, .run = NEW(arena, struct run, 1)};
    *both.run = (struct run){.time = run->time, .parameters = run->parameters};
    both.run->commit = commit_complete(arena, run->commit, stored.run->commit);
    *completed = (struct batch){.source = batch->source, .format = batch->format};
    *PUSH(arena, &completed->runs) = both.run;
    add_to_union(&both, &stored.batch, stored.run);
    const size_t known = both.keys.keys.count;
    add_to_union(&both, batch, run);
    return both.keys.keys.count > known || !run_is_partial(run);
}
