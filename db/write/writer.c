#include "db/write/results.h"

#include <string.h>

#include "src/base/intern.h"

/* By content, not by address, so that equal imports give equal caches. */
static int compare_metrics(const struct metric *a, const struct metric *b)
{
    if (a == b)
        return 0;
    const int orders[] = {strcmp(a->name, b->name),
                          strcmp(a->unit, b->unit),
                          COMPARE(a->better, b->better),
                          COMPARE(a->exactness, b->exactness),
                          COMPARE(a->importance, b->importance),
                          a->suite && b->suite ? strcmp(a->suite, b->suite) : !b->suite - !a->suite};
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return 0;
}

/* A run's measurements of one quantity. */
struct group {
    const struct metric *metric;
    VEC(const struct measurement *) members;
};

static int compare_groups(const void *a, const void *b)
{
    return compare_metrics(((const struct group *)a)->metric, ((const struct group *)b)->metric);
}

static int compare_measurements(const void *a, const void *b)
{
    const struct measurement *left = a, *right = b;
    const int order = compare_metrics(left->metric, right->metric);
    return order ? order : COMPARE(left->test, right->test);
}

/* Each quantity's measurements keep their sequence. Most runs list their tests as the first did, by rising
 * id, and then this leaves nothing to sort. */
static void copy_by_metric(struct arena *arena, const struct results *results, struct measurement *out)
{
    VEC(struct group) groups = {0};
    struct interner addresses = {0};
    for (size_t i = 0; i < results->measurements.count; i++) {
        const struct measurement *measurement = results->measurements.items[i];
        const uintptr_t address = (uintptr_t)measurement->metric;
        const uint32_t number = intern_bytes(arena, &addresses, &address, sizeof address);
        struct group *group = number < groups.count ? &groups.items[number] : PUSH(arena, &groups);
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

static size_t count_tests(struct arena *arena, const struct results *results)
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

struct sorted_results sort_results(struct arena *arena, const struct results *results,
                                   const uint32_t *test_ids)
{
    struct sorted_results sorted = {
        .measurements = NEW(arena, struct measurement, results->measurements.count),
        .binaries = NEW(arena, struct binary, results->binaries.count),
        .measurement_count = results->measurements.count,
        .binary_count = results->binaries.count,
        .test_count = count_tests(arena, results),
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

static int64_t metric_id(struct db *db, int64_t machine, const struct metric *metric)
{
    const struct argument arguments[] = {
        sql_integer(machine),
        sql_text(metric->name),
        sql_text(metric->unit),
        sql_text(metric->suite),
        sql_integer(metric->better),
        sql_integer(metric->exactness),
        sql_integer(metric->importance),
        {0},
    };
    const int64_t id =
        sql_first(db, sql_query(db,
                                "SELECT id FROM quantity WHERE (machine_id, metric, unit) = (?, ?, ?) "
                                "AND suite IS ? AND (better, exactness, standing) = (?, ?, ?)",
                                arguments));
    return id ? id
              : sql_insert(
                    db, sql_query(db, "INSERT INTO quantity VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", arguments));
}

static void write_measurements(struct db *db, struct arena *arena, int64_t machine, int64_t run,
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
        const int64_t metric = metric_id(db, machine, first->metric);
        const int64_t vector = sql_insert(db, QUERY(db, "INSERT INTO vector VALUES (NULL, ?, ?, ?, ?)",
                                                    sql_integer(run), sql_integer(block), sql_integer(metric),
                                                    sql_blob(pack_centres(arena, first, count))));
        sql_step(db, QUERY(db, "INSERT INTO vector_samples VALUES (?, ?)", sql_integer(vector),
                           sql_blob(pack_measurements(arena, first, count))));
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
        sql_step(db, QUERY(db, "INSERT INTO binaries VALUES (?, ?, ?)", sql_integer(run), sql_integer(block),
                           sql_blob(pack_binaries(arena, first, (size_t)(end - first)))));
    }
}

void write_results(struct db *db, struct arena *arena, int64_t machine, int64_t run,
                   const struct sorted_results *results)
{
    write_measurements(db, arena, machine, run, results);
    write_binaries(db, arena, run, results);
}
