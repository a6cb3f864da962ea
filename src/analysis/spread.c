#include "src/analysis/spread.h"

#include <math.h>

/* For a measurement whose one sample is a mean or a median: replaces the figures by those that it states. */
static void use_stated_summary(struct spread *spread)
{
    const struct measurement *measurement = spread->measurement;
    const double centre = spread->centre, stddev = measurement->stddev;
    spread->summary = summarize(NULL, 0);
    spread->summary.count = measurement->summary_size;
    *(measurement->statistic == STATISTIC_MEAN ? &spread->summary.mean : &spread->summary.median) = centre;
    spread->summary.stddev = stddev;
    spread->summary.cv = centre != 0 ? stddev / fabs(centre) : NAN;
    if (isfinite(fabs(centre) + stddev)) {
        spread->low = spread->bulk_low = centre > 0 ? fmax(centre - stddev, 0) : centre - stddev;
        spread->high = spread->bulk_high = centre + stddev;
    }
}

static void find_outliers_and_ranges(struct spread *spread)
{
    const double *sorted = spread->sorted;
    size_t below = 0, above = 0;
    const size_t last = spread->count - 1, hundredth = MAX(spread->count / 100, 1);
    while (below < last && is_outlier(&spread->summary, sorted[below]))
        below++;
    while (above < last && is_outlier(&spread->summary, sorted[last - above]))
        above++;
    spread->outliers = below + above;
    spread->low = sorted[below];
    spread->high = sorted[last - above];
    spread->bulk_low = sorted[MIN(below, hundredth)];
    spread->bulk_high = sorted[last - MIN(above, hundredth)];
}

struct spread spread_of(struct arena *arena, const char *name, const struct measurement *measurement)
{
    struct spread spread = {
        .name = name, .measurement = measurement, .low = NAN, .high = NAN, .bulk_low = NAN, .bulk_high = NAN};
    if (measurement) {
        spread.values = measurement->samples.items;
        spread.count = measurement->samples.count;
    }
    spread.summary = summarize(spread.values, spread.count);
    spread.centre = spread.summary.median;
    if (spread.count) {
        spread.sorted = sorted_copy(arena, spread.values, spread.count);
        find_outliers_and_ranges(&spread);
    }
    if (spread.count && measurement->statistic)
        use_stated_summary(&spread);
    return spread;
}

size_t spread_count_below(const struct spread *spread, double value)
{
    size_t low = 0;
    for (size_t high = spread->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (spread->sorted[middle] < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t spread_count_up_to(const struct spread *spread, double value)
{
    return spread_count_below(spread, nextafter(value, INFINITY));
}

bool spread_has_value(const struct spread *spread)
{
    const struct measurement *measurement = spread->measurement;
    return spread->count && measurement->status != STATUS_FAIL && measurement->status != STATUS_SKIP;
}

struct value_range spread_range(const struct spread *spread)
{
    if (spread_has_value(spread))
        return (struct value_range){spread->low, spread->centre, spread->high, false, false};
    return (struct value_range){NAN, NAN, NAN,
                                .failed = spread->measurement && spread->measurement->status == STATUS_FAIL};
}
