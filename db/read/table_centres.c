#include "db/read/table_centres.h"

#include <math.h>

#include "db/read/scan.h"
#include "db/read/variation.h"

/* Where the centres of the vectors of one metric and block go. */
struct targets {
    double *centres[BLOCK_TESTS]; /* of the series in each slot; NULL without one, or if its unit differs */
};

struct centre_reader {
    struct series_table *table;
    struct series_index index;
    struct variation variation;
    bool has_paired_series;
    struct interner target_keys; /* each is a metric's address and the first test of a block */
    VEC(struct targets *) targets;
};

/* Enters each series in the index. A paired series is entered under the test of each of its sides. */
static void index_series(struct centre_reader *reader)
{
    const struct series_table *table = reader->table;
    for (uint32_t i = 0; i < table->series.count; i++) {
        const struct series *series = &table->series.items[i];
        for (size_t column = 0; series->paired_test_id && column < table->run_set_count; column++)
            if (series->sides[column])
                *series_index_entry(&reader->index, series->metric, series->sides[column]->test) = i + 1;
        *series_index_entry(&reader->index, series->metric, series->test_id) = i + 1;
        reader->has_paired_series = reader->has_paired_series || series->paired_test_id;
    }
}

/* Sets the centres of the scan's current vector, where a test may have another name or its own metric. If a
 * run has a paired test under both names, the centre under the series' own name wins. */
static void set_centres_one_by_one(struct series_table *table, struct centre_scan *scan,
                                   const struct table_run *run)
{
    for (struct centre centre; scan_next_centre(scan, &centre);) {
        if (!*centre.entry)
            continue;
        struct series *series = &table->series.items[*centre.entry - 1];
        const double value = series_scale_centre(series, centre.metric, centre.value);
        if (!isnan(value) && (centre.test == series->test_id || isnan(series->centres[run->index])))
            series->centres[run->index] = value;
        if (!isnan(value) && run->has_series)
            run->has_series[*centre.entry - 1] = true;
    }
}

static const struct targets *find_targets(struct centre_reader *reader, const struct centre_scan *scan)
{
    struct arena *arena = reader->index.arena;
    const uintptr_t key[] = {(uintptr_t)scan->metric, scan->first_test};
    const uint32_t number = intern_bytes(arena, &reader->target_keys, key, sizeof key);
    if (number < reader->targets.count)
        return reader->targets.items[number];
    struct targets *targets = NEW(arena, struct targets, 1);
    for (size_t slot = 0; slot < BLOCK_TESTS; slot++) {
        const uint32_t entry = scan->entries[slot];
        if (entry && series_has_unit_of(&reader->table->series.items[entry - 1], scan->metric))
            targets->centres[slot] = reader->table->series.items[entry - 1].centres;
    }
    return *PUSH(arena, &reader->targets) = targets;
}

/* The same where all tests go by their own names, and so the vector can be unpacked at once. */
static void set_centres_at_once(struct centre_reader *reader, struct centre_scan *scan, size_t run_index)
{
    const struct targets *targets = find_targets(reader, scan);
    const struct scale scale = scan->metric->scale;
    uint32_t slots[BLOCK_TESTS];
    double values[BLOCK_TESTS];
    const size_t count = unpack_centres(&scan->centres, slots, values);
    for (size_t i = 0; i < count; i++) {
        const double value = scaled(values[i], scale);
        if (targets->centres[slots[i]] && isfinite(value))
            targets->centres[slots[i]][run_index] = value;
    }
}

/* Sets the centres of the scan's run, and looks for variation. */
static void read_run_centres(struct centre_reader *reader, struct centre_scan scan,
                             const struct table_run *run)
{
    while (scan_next_vector(&scan)) {
        variation_add_vector(&reader->variation, &scan);
        if (scan.machine->test_overrides.count || reader->has_paired_series || run->has_series)
            set_centres_one_by_one(reader->table, &scan, run);
        else
            set_centres_at_once(reader, &scan, run->index);
    }
}

static void allocate_centres(struct arena *arena, struct series_table *table)
{
    const size_t run_count = table->centre_count;
    for (size_t i = 0; i < table->series.count; i++) {
        double *centres = table->series.items[i].centres = NEW(arena, double, run_count);
        for (size_t run_index = 0; run_index < run_count; run_index++)
            centres[run_index] = NAN;
    }
}

static bool needs_series_of_run(const struct series_table *table, const struct run_entry *run)
{
    return run->order->run_count > 1 &&
           (run->order == table->run_sets[CURRENT].order ||
            (table->run_set_count > PREVIOUS && run->order == table->run_sets[PREVIOUS].order));
}

void read_table_centres(struct db *db, struct arena *arena, bool is_narrowed, struct series_table *table)
{
    struct arena scratch = {0};
    struct centre_reader reader = {table, .index.arena = &scratch, .variation.index.arena = &scratch};
    index_series(&reader);
    allocate_centres(arena, table);
    for (struct table_run *run = table->runs.items; run < table->runs.items + table->runs.count; run++) {
        if (needs_series_of_run(table, run->run))
            run->has_series = NEW(arena, bool, table->series.count);
        if (run->index != SIZE_MAX && series_table_uses_run(table, run->run))
            read_run_centres(&reader,
                             (is_narrowed ? scan_indexed_centres : scan_centres)(db, run->run, &reader.index),
                             run);
    }
    variation_apply(&reader.variation, arena, table);
    arena_release(&scratch);
}
