#include "src/model/series.h"

#include <math.h>
#include <string.h>

#include "src/base/intern.h"
#include "src/base/text.h"
#include "src/stats/summary.h"

size_t lineup_run_count(const struct lineup *lineup)
{
    return (size_t)(lineup->recent.end - lineup->recent.first) + lineup->others.count;
}

size_t lineup_place(const struct lineup *lineup, const struct run_entry *run)
{
    const size_t window = (size_t)(lineup->recent.end - lineup->recent.first);
    for (size_t place = 0; place < lineup_run_count(lineup); place++)
        if (run == (place < window ? lineup->recent.first + place : lineup->others.items[place - window]))
            return place;
    return SIZE_MAX;
}

struct cohorts lineup_cohorts(struct arena *arena, const struct lineup *lineup)
{
    struct cohorts cohorts = {0};
    struct interner metrics = {0};
    for (size_t i = 0; i < lineup->series.count; i++) {
        const struct quantity *quantity = lineup->series.items[i].quantity;
        if (quantity->exactness == EXACT)
            continue;
        const uint32_t number = intern(arena, &metrics, quantity->metric);
        struct cohort *cohort = number < cohorts.count ? &cohorts.items[number] : PUSH(arena, &cohorts);
        *PUSH(arena, cohort) = i;
    }
    return cohorts;
}

const double *series_trend(struct arena *arena, const struct lineup *lineup, const struct series *series,
                           size_t *count)
{
    const struct run_entry *runs = lineup->recent.first;
    const size_t run_count = (size_t)(lineup->recent.end - runs);
    const size_t order_count = (size_t)(runs[run_count - 1].order - runs->order) + 1;
    const bool stops_are_runs = order_count == run_count || runs->order->machine->order_count == 1;
    *count = stops_are_runs ? run_count : order_count;
    if (stops_are_runs)
        return series->centres;

    /* Each order's centres gather at its own place, then make way for their median. */
    double *trend = NEW(arena, double, run_count);
    for (size_t run = 0, order = 0; order < order_count; order++) {
        size_t present = 0;
        for (; run < run_count && runs[run].order == runs->order + order; run++)
            if (!isnan(series->centres[run]))
                trend[order + present++] = series->centres[run];
        trend[order] = median_of(trend + order, present);
    }
    return trend;
}

const struct measurement *history_at(struct arena *arena, const struct history *history, struct pick pick)
{
    struct measurement *pooled = NULL;
    const struct run_range range = pick_runs(pick);
    for (const struct run_entry *run = range.first; run != range.end; run++) {
        struct measurement *measurement = history->runs[run - history->machine->runs];
        if (measurement && text_equal(measurement->quantity->unit, history->quantity->unit))
            pooled = measurement_pool(arena, pooled, measurement);
    }
    return pooled;
}

static bool ends_part(char c)
{
    return strchr(" /:(<[", c) != NULL; /* the final NUL too */
}

size_t test_kinship(const char *a, const char *b)
{
    size_t shared = 0, kinship = 0;
    for (;; shared++) {
        if (ends_part(a[shared]) && ends_part(b[shared]))
            kinship = 2 * shared;
        if (!a[shared] || a[shared] != b[shared])
            break;
    }
    /* A name that the other only extends is closer than a sibling, whatever joins the extension. */
    const char *longer = a[shared] ? a : b;
    if ((!a[shared] || !b[shared]) && !is_letter(longer[shared]) && !is_digit(longer[shared]))
        return 2 * shared + (longer[shared] ? 1 : 2);
    return kinship;
}
