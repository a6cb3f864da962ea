#include "db/read/series_index.h"

#include <math.h>

#include "db/vector.h"
#include "src/base/text.h"

uint32_t *series_index_block(struct series_index *index, const struct metric *metric, uint32_t test)
{
    if (metric == index->metric && test / BLOCK_TESTS == index->block)
        return index->entries;
    struct arena *arena = index->arena;
    const uint32_t key[] = {intern(arena, &index->metrics, metric->name), test / BLOCK_TESTS};
    const uint32_t number = intern_bytes(arena, &index->keys, key, sizeof key);
    if (number == index->blocks.count) {
        uint32_t *block = NEW(arena, uint32_t, BLOCK_TESTS);
        *PUSH(arena, &index->blocks) = block;
    }
    index->metric = metric;
    index->block = test / BLOCK_TESTS;
    return index->entries = index->blocks.items[number];
}

uint32_t *series_index_entry(struct series_index *index, const struct metric *metric, uint32_t test)
{
    return &series_index_block(index, metric, test)[test % BLOCK_TESTS];
}

int compare_series(const void *a, const void *b)
{
    const struct series *left = a, *right = b;
    return left->test_id != right->test_id ? compare_naturally(left->test, right->test)
                                           : compare_naturally(left->metric->name, right->metric->name);
}

double *centres_new(struct arena *arena, size_t count)
{
    double *centres = NEW(arena, double, count);
    for (size_t run_index = 0; run_index < count; run_index++)
        centres[run_index] = NAN;
    return centres;
}

double series_scale_centre(const struct series *series, const struct metric *metric, double centre)
{
    const double value = scaled(centre, metric->scale);
    const bool has_unit = series->metric == metric || text_equal(series->metric->unit, metric->unit);
    return isfinite(value) && has_unit ? value : NAN;
}

void series_set_centre(struct series *series, size_t run_index, const struct metric *metric, double centre)
{
    const double value = series_scale_centre(series, metric, centre);
    if (!isnan(value))
        series->centres[run_index] = value;
}
