#include "db/write/partial_run.h"

#include <string.h>

#include "db/read/read_private.h"

static const struct parameter mark = {SCOPE_RUN, EXCERPT_PARAMETER, "only some tests or metrics"};

void excerpt_mark(struct arena *arena, struct run *run)
{
    *PUSH(arena, &run->parameters) = mark;
}

bool run_is_excerpt(const struct run *run)
{
    for (size_t i = 0; i < run->parameters.count; i++)
        if (text_equal(run->parameters.items[i].key, mark.key) &&
            text_equal(run->parameters.items[i].value, mark.value))
            return true;
    return false;
}

struct joint {
    struct arena *arena;
    struct batch *batch;
    struct run *run;
    struct interner metrics, keys;
};

static uint32_t number_test(struct joint *joint, const struct batch *from, uint32_t test)
{
    return intern(joint->arena, &joint->batch->tests, from->tests.keys.items[test].text);
}

/* A NULL metric stands for the hash. */
static bool is_new(struct joint *joint, uint32_t test, const char *metric)
{
    const uint32_t key[] = {test, metric ? intern(joint->arena, &joint->metrics, metric) : UINT32_MAX};
    const size_t known = joint->keys.keys.count;
    return intern_bytes(joint->arena, &joint->keys, key, sizeof key) == known;
}

static void join(struct joint *joint, const struct batch *from, const struct run *run)
{
    struct arena *arena = joint->arena;
    for (size_t i = 0; i < run->results.measurements.count; i++) {
        struct measurement *copy =
            memcpy(NEW(arena, struct measurement, 1), run->results.measurements.items[i], sizeof *copy);
        copy->test = number_test(joint, from, copy->test);
        if (is_new(joint, copy->test, copy->metric->name))
            *PUSH(arena, &joint->run->results.measurements) = copy;
    }
    for (size_t i = 0; i < run->results.binaries.count; i++) {
        struct binary copy = run->results.binaries.items[i];
        copy.test = number_test(joint, from, copy.test);
        if (is_new(joint, copy.test, NULL))
            *PUSH(arena, &joint->run->results.binaries) = copy;
    }
    for (size_t i = 0; i < run->test_parameters.count; i++) {
        struct test_parameter *copy = PUSH(arena, &joint->run->test_parameters);
        *copy = run->test_parameters.items[i];
        copy->test = number_test(joint, from, copy->test);
    }
}

bool excerpt_widen(struct db *db, struct arena *arena, int64_t stored_id, const struct batch *batch,
                   const struct run *run, struct batch *wider)
{
    if (!sql_first(db, QUERY(db, "SELECT 1 FROM parameter WHERE (run_id, scope, key, value) = (?, ?, ?, ?)",
                             sql_integer(stored_id), sql_integer(mark.scope), sql_text(mark.key),
                             sql_text(mark.value))))
        return false;
    const struct stored_run stored = copy_stored(db, arena, stored_id, NULL);
    struct joint joint = {.arena = arena, .batch = wider, .run = NEW(arena, struct run, 1)};
    *joint.run = (struct run){.time = run->time, .parameters = run->parameters};
    *wider = (struct batch){.source = batch->source, .format = batch->format};
    *PUSH(arena, &wider->runs) = joint.run;
    join(&joint, &stored.batch, stored.run);
    const size_t known = joint.keys.keys.count;
    join(&joint, batch, run);
    return joint.keys.keys.count > known || !run_is_excerpt(run);
}
