#include "src/model/quantity.h"

#include <strings.h>

#include "src/base/text.h"

const char *const standing_names[STANDING_COUNT] = {NULL, "headline", "minor"};
const char *const direction_names[DIRECTION_COUNT] = {NULL, "lower", "higher"};

static enum direction guess_direction(const struct quantity *quantity)
{
    const char *name = quantity->metric;
    if (is_one_of(quantity->unit, "s|B"))
        return BETTER_LOWER;
    if (ends_with(quantity->unit, "/s") || (has_word(name, "per") && has_word(name, "sec|second")) ||
        has_word(name, "score|throughput|bandwidth|speed|speedup|fps|qps|rps|iops|flops|gflops"))
        return BETTER_HIGHER;
    if (has_word(name,
                 "time|runtime|walltime|duration|latency|elapsed|ns|us|ms|seconds|size|bytes|mem|memory|"
                 "rss|maxrss|cycles|instructions|allocs|allocations|misses|faults"))
        return BETTER_LOWER;
    return BETTER_UNKNOWN;
}

void quantity_guess(struct quantity *quantity)
{
    quantity->follows_binary =
        quantity->follows_binary || text_equal(quantity->metric, "exec_time"); /* lit's */
    if (quantity->better == BETTER_UNKNOWN)
        quantity->better = guess_direction(quantity);
    if (quantity->exactness == EXACTNESS_UNKNOWN) {
        const bool is_size =
            has_word(quantity->metric, "size") && !has_word(quantity->metric, "heap|resident|rss|peak");
        quantity->exactness = is_size || has_word(quantity->metric, "allocs|allocations") ? EXACT : MEASURED;
    }
}

double quantity_worse(const struct quantity *quantity)
{
    return quantity->better == BETTER_HIGHER ? -1 : 1;
}

bool quantity_is_called(const struct quantity *quantity, const char *name)
{
    return text_equal(quantity->metric, name) || strcasecmp(quantity->title, name) == 0;
}
