#include "db/read/series_index.h"

#include <math.h>

#include "db/vector.h"
#include "src/base/text.h"

uint32_t *index_block(struct series_index *index, const struct quantity *quantity, uint32_t test)
{
    if (quantity == index->quantity && test / BLOCK_TESTS == index->block)
        return index->entries;
    struct arena *arena = index->arena;
    const uint32_t key[] = {intern(arena, &index->metrics, quantity->metric), test / BLOCK_TESTS};
    const uint32_t number = intern_bytes(arena, &index->keys, key, sizeof key);
    if (number == index->blocks.count) {
        uint32_t *block = NEW(arena, uint32_t, BLOCK_TESTS);
        *PUSH(arena, &index->blocks) = block;
    }
    index->quantity = quantity;
    index->block = test / BLOCK_TESTS;
    return index->entries = index->blocks.items[number];
}

uint32_t *index_entry(struct series_index *index, const struct quantity *quantity, uint32_t test)
{
    return &index_block(index, quantity, test)[test % BLOCK_TESTS];
}

int compare_series(const void *a, const void *b)
{
    const struct series *left = a, *right = b;
    return left->test_id != right->test_id
               ? compare_naturally(left->test, right->test)
               : compare_naturally(left->quantity->metric, right->quantity->metric);
}

double *centres_new(struct arena *arena, size_t count)
{
    double *centres = NEW(arena, double, count);
    for (size_t place = 0; place < count; place++)
        centres[place] = NAN;
    return centres;
}

void series_set_centre(struct series *series, size_t place, const struct quantity *quantity, double centre)
{
    const double value = scaled(centre, quantity->scale);
    if (isfinite(value) &&
        (series->quantity == quantity || text_equal(series->quantity->unit, quantity->unit)))
        series->centres[place] = value;
}
