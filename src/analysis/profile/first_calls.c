#include "src/analysis/profile/first_calls.h"

#include <math.h>
#include <string.h>

#include "src/base/intern.h"

static const struct positions never_called = {.q1 = NAN, .median = NAN, .q3 = NAN};

/* Allocates each function's list, with room for every mention of the function, since repeats are rare. */
static void reserve_occurrences(struct arena *arena, struct first_calls *calls)
{
    const struct temporal_traces *file = &calls->file;
    for (size_t i = 0; i < file->traces.count; i++)
        for (size_t j = 0; j < file->traces.items[i].count; j++)
            calls->positions[file->traces.items[i].functions[j]].count++;
    for (size_t i = 0; i < file->functions.count; i++) {
        const size_t mentions = calls->positions[i].count;
        calls->positions[i] = never_called;
        calls->positions[i].occurrences = NEW(arena, struct occurrence, mentions);
    }
}

static void add_trace_occurrences(struct first_calls *calls, uint32_t index)
{
    const struct temporal_trace *trace = &calls->file.traces.items[index];
    uint32_t length = 0;
    for (size_t i = 0; i < trace->count; i++) {
        struct positions *positions = &calls->positions[trace->functions[i]];
        if (!positions->count || positions->occurrences[positions->count - 1].trace != index)
            positions->occurrences[positions->count++] = (struct occurrence){++length, index};
    }
    calls->sizes[index].length = length;
    calls->longest = MAX(calls->longest, length);
}

static int compare_positions(const void *a, const void *b)
{
    return COMPARE(((const struct occurrence *)a)->position, ((const struct occurrence *)b)->position);
}

/* If `traces` is NULL, every trace weighs 1. */
static double trace_weight(const struct temporal_trace *traces, struct occurrence occurrence)
{
    return traces ? (double)traces[occurrence.trace].weight : 1;
}

/* Midway between the positions at which the summed weight reaches the target, and at which it passes it. */
static double weighted_quantile(const struct positions *positions, const struct temporal_trace *traces,
                                double target_weight)
{
    double weight_so_far = 0, reached = 0, passed = 0;
    for (size_t i = 0; i < positions->count && weight_so_far <= target_weight; i++) {
        passed = positions->occurrences[i].position;
        reached = weight_so_far < target_weight ? passed : reached;
        weight_so_far += trace_weight(traces, positions->occurrences[i]);
    }
    return (reached + passed) / 2;
}

static void set_quartiles(struct positions *positions, const struct temporal_trace *traces)
{
    double total = 0;
    sort_items(positions->occurrences, positions->count, sizeof *positions->occurrences, compare_positions);
    for (size_t i = 0; i < positions->count; i++)
        total += trace_weight(traces, positions->occurrences[i]);
    if (total == 0) {
        traces = NULL;
        total = (double)positions->count;
    }
    positions->q1 = weighted_quantile(positions, traces, 0.25 * total);
    positions->median = weighted_quantile(positions, traces, 0.5 * total);
    positions->q3 = weighted_quantile(positions, traces, 0.75 * total);
}

struct first_calls find_first_calls(struct arena *arena, const struct temporal_traces *file)
{
    struct first_calls calls = {.file = *file,
                                .positions = NEW(arena, struct positions, file->functions.count),
                                .sizes = NEW(arena, struct trace_size, file->traces.count)};
    reserve_occurrences(arena, &calls);
    for (uint32_t i = 0; i < file->traces.count; i++)
        add_trace_occurrences(&calls, i);
    for (size_t i = 0; i < file->functions.count; i++) {
        struct positions *positions = &calls.positions[i];
        if (positions->count)
            set_quartiles(positions, file->traces.items);
        if (positions->count == 1)
            calls.sizes[positions->occurrences[0].trace].unique++;
    }
    return calls;
}

struct first_calls first_calls_in_trace(struct arena *arena, const struct temporal_traces *file, size_t trace)
{
    struct temporal_traces one = *file;
    one.traces.items += trace;
    one.traces.count = 1;
    return find_first_calls(arena, &one);
}

static const struct positions *later_side_or_else_earlier(const struct paired_call *call)
{
    return call->later.count ? &call->later : &call->earlier;
}

static int compare_medians(const void *a, const void *b)
{
    const struct paired_call *left = a, *right = b;
    int sign = COMPARE(later_side_or_else_earlier(left)->median, later_side_or_else_earlier(right)->median);
    sign = sign ? sign : COMPARE(right->later.count, left->later.count);
    return sign ? sign : strcmp(left->function->name, right->function->name);
}

struct paired_calls first_calls_pair(struct arena *arena, const struct first_calls *earlier,
                                     const struct first_calls *later)
{
    const struct first_calls *const sides[] = {earlier, later};
    const size_t capacity = (earlier ? earlier->file.functions.count : 0) + later->file.functions.count;
    struct paired_calls calls = {NEW(arena, struct paired_call, capacity), 0, capacity};
    struct arena scratch = {0};
    struct interner refs = {0};
    for (size_t side = earlier ? 0 : 1; side < COUNT_OF(sides); side++) {
        for (size_t i = 0; i < sides[side]->file.functions.count; i++) {
            const struct traced_function *function = &sides[side]->file.functions.items[i];
            if (!sides[side]->positions[i].count)
                continue;
            const uint32_t row = intern_bytes(&scratch, &refs, &function->ref, sizeof function->ref);
            struct paired_call *call = &calls.items[row];
            if (row == calls.count)
                calls.items[calls.count++] = (struct paired_call){function, never_called, never_called};
            call->function = function->has_name ? function : call->function;
            *(side ? &call->later : &call->earlier) = sides[side]->positions[i];
        }
    }
    arena_release(&scratch);
    sort_items(calls.items, calls.count, sizeof *calls.items, compare_medians);
    return calls;
}

double call_shift(const struct paired_call *call)
{
    return call->later.median - call->earlier.median;
}

static int compare_shifts(const void *a, const void *b)
{
    const double left = fmax(fabs(call_shift(a)), -1), right = fmax(fabs(call_shift(b)), -1); /* NAN is -1 */
    return left != right ? COMPARE(right, left) : compare_medians(a, b);
}

void sort_by_shift(struct paired_calls *calls)
{
    sort_items(calls->items, calls->count, sizeof *calls->items, compare_shifts);
}
