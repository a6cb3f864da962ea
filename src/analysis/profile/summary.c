#include "src/analysis/profile/summary.h"

#include <math.h>

/* The figures are LLVM's defaults. */
enum { MILLION = 1000000, HOT_CUTOFF = 990000, COLD_CUTOFF = 999999 }; /* in millionths of the total */
enum { LARGE_WORKING_SET = 12500, HUGE_WORKING_SET = 15000 };
static const double partial_scale = 0.008; /* for the working set of a partial sample profile */
static const uint32_t cutoffs[] = {10000,  100000, 200000, 300000, 400000, 500000, 600000, 700000,
                                   800000, 900000, 950000, 990000, 999000, 999900, 999990, 999999};

/* Returns the counts in rising order, in `counts` or in the arena. A large program has millions of counts. */
static const uint64_t *radix_sort(struct arena *arena, uint64_t *counts, size_t count, uint64_t largest)
{
    enum { BITS = 11, DIGIT_COUNT = 1 << BITS };
    uint64_t *from = counts, *to = NEW(arena, uint64_t, count);
    for (uint32_t shift = 0; shift < 64 && largest >> shift; shift += BITS) {
        size_t starts[DIGIT_COUNT + 1] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(from[i] >> shift) % DIGIT_COUNT + 1]++;
        for (size_t digit = 1; digit < DIGIT_COUNT; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            to[starts[(from[i] >> shift) % DIGIT_COUNT]++] = from[i];
        uint64_t *const sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

/* total * millionths / 10^6, rounded down; exact although the plain product would need 128 bits. */
static uint64_t millionths_of(uint64_t total, uint32_t millionths)
{
    return total / MILLION * millionths + total % MILLION * millionths / MILLION;
}

/* For each cutoff, takes counts from the largest down, equal counts together, until their sum reaches it. */
static void add_cutoffs(struct arena *arena, struct profile_summary *summary, const uint64_t *rising,
                        size_t count)
{
    uint64_t sum = 0, min_count = 0;
    size_t left = count;
    for (size_t i = 0; i < COUNT_OF(cutoffs); i++) {
        const uint64_t wanted = millionths_of(summary->total_count, cutoffs[i]);
        while (left && (sum < wanted || rising[left - 1] == min_count)) {
            min_count = rising[--left];
            sum = saturated_sum(sum, min_count);
        }
        *PUSH(arena, &summary->cutoffs) = (struct cutoff){cutoffs[i], min_count, count - left};
    }
}

const struct cutoff *summary_cutoff(const struct profile_summary *summary, uint32_t millionths)
{
    for (size_t i = 0; i < summary->cutoffs.count; i++)
        if (summary->cutoffs.items[i].millionths >= millionths)
            return &summary->cutoffs.items[i];
    return NULL;
}

void summary_set_thresholds(struct profile_summary *summary, enum profile_kind kind)
{
    const struct cutoff *hot = summary_cutoff(summary, HOT_CUTOFF),
                        *cold = summary_cutoff(summary, COLD_CUTOFF);
    if (!hot || !cold)
        return;
    uint64_t size = hot->counts;
    if (summary->is_partial && (kind == PROFILE_SAMPLE || kind == PROFILE_CS_SAMPLE)) {
        const double scaled = (double)size * summary->partial_ratio * partial_scale;
        size = scaled >= 0x1p64 ? UINT64_MAX : scaled > 0 ? (uint64_t)scaled : 0;
    }
    summary->has_thresholds = true;
    summary->hot_threshold = hot->min_count;
    summary->cold_threshold = cold->min_count;
    summary->working_set_size = size;
    summary->working_set = size > HUGE_WORKING_SET    ? WORKING_SET_HUGE
                           : size > LARGE_WORKING_SET ? WORKING_SET_LARGE
                                                      : WORKING_SET_NORMAL;
}

enum heat classify_heat(const struct profile_summary *summary, uint64_t count)
{
    if (!summary->has_thresholds)
        return HEAT_UNCLASSIFIED;
    if (count && count >= summary->hot_threshold)
        return HEAT_HOT;
    return count <= summary->cold_threshold ? HEAT_COLD : HEAT_UNCLASSIFIED;
}

void profile_summarise(struct arena *arena, struct profile *profile, uint64_t *counts, size_t count)
{
    struct profile_summary *summary = &profile->summary;
    uint64_t total = 0, largest = 0;
    size_t nonzero = 0; /* zeros are the commonest counts, and reach no cutoff */
    for (size_t i = 0; i < count; i++) {
        const uint64_t value = counts[i];
        total = saturated_sum(total, value);
        largest = MAX(largest, value);
        counts[nonzero] = value;
        nonzero += value != 0;
    }
    summary->counts = count;
    summary->total_count = total;
    summary->max_count = largest;

    struct arena scratch = {0};
    add_cutoffs(arena, summary, radix_sort(&scratch, counts, nonzero, largest), nonzero);
    arena_release(&scratch);
    summary_set_thresholds(summary, profile->kind);
    for (size_t i = 0; i < profile->functions.count; i++) {
        struct function *function = &profile->functions.items[i];
        function->heat = function->has_count ? classify_heat(summary, function->hottest) : HEAT_UNCLASSIFIED;
    }
}

void profile_summarise_functions(struct arena *arena, struct profile *profile)
{
    struct profile_summary *summary = &profile->summary;
    struct function *functions = profile->functions.items;
    const size_t count = summary->functions = profile->functions.count;
    uint64_t *counts = NEW(arena, uint64_t, count);
    for (size_t i = 0; i < count; i++)
        counts[i] = functions[i].hottest = functions[i].count;
    profile_summarise(arena, profile, counts, count);
    summary->max_function_count = summary->max_count;
    for (size_t i = 0; i < count; i++)
        functions[i].share =
            summary->total_count ? (double)functions[i].count / (double)summary->total_count : NAN;
}
