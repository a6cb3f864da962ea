#include "src/layout/search/placement.h"

enum { EXTENSION_PERCENT = 12 }; /* of a trace's calls; placement.h has the reason */

VECTORISED float page_cost(const struct placement *placement, const uint32_t *functions, size_t count)
{
    float costs[SHARE_LANES] = {0};
    for (size_t first = 0; first < placement->width; first += SHARE_LANES) {
        int16_t largest[SHARE_LANES] = {0};
        for (size_t i = 0; i < count; i++) {
            const int16_t *shares = placement->shares + functions[i] * placement->width + first;
            for (size_t lane = 0; lane < SHARE_LANES; lane++)
                largest[lane] = (int16_t)MAX(largest[lane], shares[lane]);
        }
        for (size_t lane = 0; lane < SHARE_LANES; lane++)
            costs[lane] += (float)largest[lane] * placement->weights[first + lane];
    }
    return SUM_OF_LANES(costs) + SUM_OF_LANES(costs + LANES);
}

/* Fills in one trace's column of remaining shares. Returns its number of calls to functions with a size. */
static size_t fill_share_column(const struct placement *placement, int16_t *column,
                                const struct temporal_trace *trace)
{
    size_t calls = 0, left = 0;
    for (size_t i = 0; i < trace->count; i++)
        calls += placement->sizes[trace->functions[i]] > 0;
    const size_t extra = calls * EXTENSION_PERCENT / 100, whole = calls + extra;
    for (size_t i = trace->count; calls && i-- > 0;)
        if (placement->sizes[trace->functions[i]])
            column[trace->functions[i] * placement->width] =
                (int16_t)(((++left + extra) * FULL_SHARE + whole - 1) / whole);
    return calls;
}

static void set_shares_and_weights(struct arena *arena, struct placement *placement,
                                   struct trace_range traces)
{
    placement->width = (traces.count + SHARE_LANES - 1) / SHARE_LANES * SHARE_LANES;
    int16_t *shares = NEW(arena, int16_t, placement->count * placement->width);
    float *weights = NEW(arena, float, placement->width);
    double total = 0;
    for (size_t t = 0; t < traces.count; t++) {
        weights[t] =
            (float)traces.items[t].weight * (float)fill_share_column(placement, shares + t, &traces.items[t]);
        total += weights[t];
    }
    for (size_t t = 0; total > 0 && t < traces.count; t++)
        weights[t] = (float)(weights[t] / total / FULL_SHARE);
    placement->shares = shares;
    placement->weights = weights;
}

static void set_sizes_blocks_and_pages(struct arena *arena, struct placement *placement,
                                       const struct training_set *training)
{
    uint32_t *sizes = NEW(arena, uint32_t, placement->count), all_bits = training->page_size;
    for (size_t i = 0; i < placement->count; i++)
        all_bits |= training->sizes[i];
    const int block_shift = __builtin_ctz(all_bits);
    for (size_t i = 0; i < placement->count; i++)
        placement->blocks += sizes[i] = training->sizes[i] >> block_shift;
    placement->sizes = sizes;
    placement->page_shift = (uint32_t)(__builtin_ctz(training->page_size) - block_shift);
    placement->pages = placement->blocks ? ((placement->blocks - 1) >> placement->page_shift) + 1 : 0;
}

void place_function(const struct placement *placement, uint32_t function, uint32_t start)
{
    placement->starts[function] = start;
    for (uint32_t block = start, end = start + placement->sizes[function]; block < end; block++)
        placement->owners[block] = function;
}

void placement_set_order(const struct placement *placement, const uint32_t *order)
{
    for (uint32_t i = 0, start = 0; i < placement->count; start += placement->sizes[order[i++]])
        place_function(placement, order[i], start);
}

struct placement placement_new(struct arena *arena, const struct training_set *training,
                               const uint32_t *order)
{
    struct placement placement = {.count = training->count, .starts = NEW(arena, uint32_t, training->count)};
    set_sizes_blocks_and_pages(arena, &placement, training);
    set_shares_and_weights(arena, &placement, training->traces);
    placement.owners = NEW(arena, uint32_t, placement.blocks);
    placement_set_order(&placement, order);
    return placement;
}

void placement_get_order(const struct placement *placement, uint32_t *order)
{
    for (uint32_t block = 0; block < placement->blocks; block += placement->sizes[placement->owners[block]])
        *order++ = placement->owners[block];
    for (uint32_t function = 0; function < placement->count; function++)
        if (!placement->sizes[function])
            *order++ = function;
}
