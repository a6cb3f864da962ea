#include "db/read/variation.h"

#include <math.h>

#include "src/base/text.h"

/* Only tables and Go's Unit lines can call a metric exact; in other formats, the reader has assumed it. Go's
 * reader assumes it of two metrics, and records a statement about those as a parameter. */
static bool is_stated_exact(const struct centre_scan *scan)
{
    const struct quantity *quantity = scan->quantity;
    if (quantity->exactness != EXACT || quantity->exactness_source == EXACTNESS_GUESSED)
        return false;
    if (quantity->exactness_source == EXACTNESS_SET)
        return true;
    if (!text_equal(scan->run->format, "go"))
        return text_equal(scan->run->format, "csv");
    return !is_one_of(quantity->metric, "allocated_bytes|allocations") ||
           sql_first(scan->db,
                     QUERY(scan->db, "SELECT 1 FROM parameter WHERE run_id = ? AND key = ? || '.assume'",
                           sql_integer(scan->run->id), sql_text(quantity->metric)));
}

/* A metric that is measured in this vector may be exact in another. */
static bool is_exact_anywhere(struct variation *variation, const struct machine *machine, const char *metric)
{
    if (machine != variation->machine) {
        variation->machine = machine;
        variation->exact_metrics = (struct interner){0};
        for (size_t i = 0; i < machine->quantity_count; i++)
            if (machine->quantities[i].exactness == EXACT)
                intern(variation->index.arena, &variation->exact_metrics, machine->quantities[i].metric);
    }
    return interned(&variation->exact_metrics, metric) >= 0;
}

static struct observation *observation_at(struct variation *variation, uint32_t *entry)
{
    if (!*entry) {
        PUSH(variation->index.arena, &variation->observations);
        *entry = (uint32_t)variation->observations.count;
    }
    return &variation->observations.items[*entry - 1];
}

static bool samples_vary(const struct measurement *measurement)
{
    if (measurement->status == STATUS_FAIL)
        return false;
    for (size_t i = 1; i < measurement->samples.count; i++)
        if (measurement->samples.items[i] != measurement->samples.items[0])
            return true;
    return measurement->statistic && measurement->stddev > 0;
}

static void compare_samples(struct variation *variation, const struct centre_scan *scan)
{
    struct arena scratch = {0};
    struct results results = {0};
    scan_several_samples(scan, &scratch, &results);
    for (size_t i = 0; i < results.measurements.count; i++) {
        const struct measurement *measurement = results.measurements.items[i];
        if (samples_vary(measurement))
            observation_at(variation, index_entry(&variation->index, scan->quantity, measurement->test))
                ->varies = true;
    }
    arena_release(&scratch);
}

/* The runs of a machine's only order are its history, as are those before the first column. */
static bool has_repeats(const struct order *order)
{
    return order->run_count > 1 && order->machine->order_count > 1 && order != &order->machine->earlier;
}

static void compare_repeats(struct variation *variation, struct centre_scan scan)
{
    scan.index = &variation->index;
    scan.entries = index_block(scan.index, scan.quantity, scan.first_test);
    for (struct centre centre; scan_next_centre(&scan, &centre);) {
        if (isnan(centre.value))
            continue;
        struct observation *seen = observation_at(variation, centre.entry);
        const bool differs = seen->order == scan.run->order && seen->centre != centre.value;
        *seen = (struct observation){scan.run->order, centre.value, seen->varies || differs};
    }
}

void variation_add_vector(struct variation *variation, const struct centre_scan *scan)
{
    if (!is_exact_anywhere(variation, scan->machine, scan->quantity->metric) || is_stated_exact(scan))
        return;
    compare_samples(variation, scan);
    if (has_repeats(scan->run->order))
        compare_repeats(variation, *scan);
}

const struct quantity *as_measured(struct arena *arena, const struct quantity *quantity)
{
    if (quantity->exactness != EXACT)
        return quantity;
    struct quantity *measured = NEW(arena, struct quantity, 1);
    *measured = *quantity;
    measured->exactness = MEASURED;
    return measured;
}

const struct quantity *variation_quantity(struct variation *variation, struct arena *arena, uint32_t test,
                                          const struct quantity *quantity)
{
    if (!variation->observations.count || quantity->exactness != EXACT ||
        quantity->exactness_source == EXACTNESS_SET)
        return quantity;
    const uint32_t entry = *index_entry(&variation->index, quantity, test);
    return entry && variation->observations.items[entry - 1].varies ? as_measured(arena, quantity) : quantity;
}

void variation_apply(struct variation *variation, struct arena *arena, struct lineup *lineup)
{
    for (size_t i = 0; variation->observations.count && i < lineup->series.count; i++) {
        struct series *series = &lineup->series.items[i];
        const struct quantity *presumed = series->quantity;
        series->quantity = variation_quantity(variation, arena, series->test_id, series->quantity);
        if (series->paired_test_id)
            series->quantity = variation_quantity(variation, arena, series->paired_test_id, series->quantity);
        for (size_t pick = 0; series->quantity != presumed && pick < lineup->pick_count; pick++)
            if (series->sides[pick])
                series->sides[pick]->quantity = as_measured(arena, series->sides[pick]->quantity);
    }
}
