#include "src/model/measurement.h"

#include <math.h>

#include "src/base/text.h"
#include "src/stats/robust.h"

const char *const status_names[STATUS_COUNT] = {"pass", "fail", "xfail", "skip"};
const char *const statistic_names[STATISTIC_COUNT] = {NULL, "mean", "median"};

size_t measurement_sample_count(const struct measurement *measurement)
{
    if (!measurement)
        return 0;
    return measurement->statistic ? measurement->summary_size : measurement->samples.count;
}

bool measurement_has_only_means(const struct measurement *measurement)
{
    return measurement && (measurement->statistic == STATISTIC_MEAN || measurement->pools_means);
}

double measurement_centre(const struct measurement *measurement)
{
    if (!measurement || measurement->status == STATUS_FAIL || measurement->status == STATUS_SKIP)
        return NAN;
    return median_of(measurement->samples.items, measurement->samples.count);
}

enum status status_combine(enum status a, enum status b)
{
    static const uint8_t precedence[STATUS_COUNT] = {
        [STATUS_SKIP] = 0, [STATUS_PASS] = 1, [STATUS_XFAIL] = 2, [STATUS_FAIL] = 3};
    return precedence[a] >= precedence[b] ? a : b;
}

struct measurement *measurement_pool(struct arena *arena, struct measurement *earlier,
                                     struct measurement *later)
{
    if (!earlier || !later)
        return earlier ? earlier : later;
    if (later->status == STATUS_SKIP)
        return earlier;
    if (earlier->status == STATUS_SKIP || !text_equal(earlier->metric->unit, later->metric->unit))
        return later;
    struct measurement *pooled = NEW(arena, struct measurement, 1);
    *pooled = *earlier;
    pooled->metric = later->metric;
    pooled->hash = earlier->hash ? earlier->hash : later->hash;
    pooled->status = status_combine(earlier->status, later->status);
    pooled->pools_means = measurement_has_only_means(earlier) && measurement_has_only_means(later);
    pooled->statistic = STATISTIC_NONE; /* each summary's centre now counts as a sample */
    for (size_t i = 0; i < later->samples.count; i++)
        *PUSH(arena, &pooled->samples) = later->samples.items[i];
    return pooled;
}
