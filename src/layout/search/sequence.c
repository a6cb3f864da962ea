#include "src/layout/search/sequence.h"

#include <math.h>
#include <string.h>

#include "src/base/parallel.h"
#include "src/layout/search/gaps.h"

enum { GROUP = FUNCTIONS_A_PAGE };
enum { FUNCTION_TRIES = GROUP, GROUP_TRIES = 384 }; /* in a round, for each window of them */

static const uint32_t rounds[] = {[EFFORT_NORMAL] = 3, [EFFORT_HIGH] = 64};

/* Prefixes are taken at even steps along the traces' summed shares. A trace's part in the area grows with
 * its length, and its part in the mean of pages does not. The square root of the length is a compromise. */
static double share_of(const struct temporal_trace *trace)
{
    return (double)trace->weight * sqrt((double)trace->count);
}

/* A third of the prefixes are whole traces, for the pages that a run touches. For the area, multiples of the
 * golden ratio spread the rest evenly over each trace's length. */
static size_t prefix_length(const struct temporal_trace *trace, size_t prefix)
{
    const double fraction = fmod((double)(prefix + 1) * 0.6180339887, 1);
    return (size_t)(fmin(1.5 * fraction, 1) * (double)trace->count);
}

/* By function: 0 for the prefixes that have it, and FAR for the others. */
static const struct distances *sample_prefixes(struct arena *arena, const struct evidence *evidence)
{
    const struct trace_range traces = evidence->traces;
    struct distances *distances = NEW(arena, struct distances, evidence->count);
    memset(distances, FAR, evidence->count * sizeof *distances);
    double total = 0, sum = 0;
    for (size_t t = 0; t < traces.count; t++)
        total += share_of(&traces.items[t]);
    for (size_t t = 0, prefix = 0; total > 0 && t < traces.count; t++) {
        const struct temporal_trace *trace = &traces.items[t];
        sum += share_of(trace);
        for (; prefix < (size_t)lround(sum / total * PREFIXES); prefix++)
            for (size_t i = prefix_length(trace, prefix); i-- > 0;)
                distances[trace->functions[i]].to[prefix] = 0;
    }
    return distances;
}

/* One visit to each window of some pieces. */
struct pass {
    struct piece *pieces;
    size_t count;
    size_t width, shift;           /* a window has `width` pieces, but the first has `shift` fewer */
    const struct distances *after; /* from the end of the last piece, outwards */
    size_t tries;                  /* for each window */
    uint64_t seed;
    size_t parity; /* of the windows that are being visited */
};

static struct distances all_at(uint8_t distance)
{
    struct distances distances;
    memset(&distances, distance, sizeof distances);
    return distances;
}

static size_t window_start(const struct pass *pass, size_t number)
{
    return number ? MIN(number * pass->width - pass->shift, pass->count) : 0;
}

/* Code that any run calls, such as the entry point, is taken to lie half a page before the layout. */
static void visit_window(void *context, size_t index)
{
    const struct pass *pass = context;
    const size_t number = 2 * index + pass->parity, start = window_start(pass, number),
                 end = window_start(pass, number + 1), previous = window_start(pass, number ? number - 1 : 0),
                 beyond = window_start(pass, number + 2);
    const struct distances entry = all_at(UNITS_A_PAGE / 2);
    struct distances earlier[2], later[2];
    const struct window window = {
        .pieces = pass->pieces + start,
        .count = end - start,
        .before = start ? pieces_joined(pass->pieces + previous, start - previous, earlier).back : &entry,
        .after = end < beyond ? pieces_joined(pass->pieces + end, beyond - end, later).front : pass->after,
    };
    window_improve(&window, pass->tries, hash_word(pass->seed, number));
}

/* Neighbouring windows are never changed at the same time, so threads cannot affect the result. */
static void run_pass(struct pass pass)
{
    const size_t windows = (pass.count + pass.shift + pass.width - 1) / pass.width;
    for (pass.parity = 0; pass.parity < 2; pass.parity++)
        in_parallel((windows + 1 - pass.parity) / 2, visit_window, &pass);
}

static void order_within_groups(struct piece *functions, size_t count, uint32_t round)
{
    const struct distances nothing = all_at(FAR);
    run_pass((struct pass){functions, count, .width = GROUP, .after = &nothing, .tries = FUNCTION_TRIES,
                           .seed = round});
}

/* The windows of one round overlap those of the last by half. */
static void order_groups(struct piece *functions, size_t count, uint32_t round)
{
    struct arena brief = {0};
    const size_t whole = count / GROUP;
    struct piece *groups = NEW(&brief, struct piece, whole), *old = NEW(&brief, struct piece, count);
    struct distances *ends = NEW(&brief, struct distances, 2 * whole), rest[2];
    memcpy(old, functions, count * sizeof *old);
    for (uint32_t i = 0; i < whole; i++) {
        groups[i] = pieces_joined(old + (size_t)i * GROUP, GROUP, ends + (size_t)i * 2);
        groups[i].id = i;
    }
    run_pass((struct pass){groups, whole, .width = MAX_PIECES,
                           .shift = whole > MAX_PIECES && round % 2 ? MAX_PIECES / 2 : 0,
                           .after = pieces_joined(old + whole * GROUP, count % GROUP, rest).front,
                           .tries = GROUP_TRIES, .seed = round});
    for (size_t i = 0; i < whole * GROUP; i++) {
        const struct piece *group = &groups[i / GROUP];
        functions[i] =
            old[(size_t)group->id * GROUP + (group->is_reversed ? GROUP - 1 - i % GROUP : i % GROUP)];
    }
    arena_release(&brief);
}

static int compare_numbers(const void *a, const void *b)
{
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

static int compare_medians(const void *a, const void *b)
{
    return compare_numbers((const uint32_t *)a + GROUP / 2, (const uint32_t *)b + GROUP / 2);
}

/* Functions are numbered as first seen. That is the start, and settles what the prefixes leave open. */
static void sort_as_first_seen(uint32_t *order, size_t count)
{
    for (size_t first = 0; first < count; first += GROUP)
        sort_items(order + first, MIN(GROUP, count - first), sizeof *order, compare_numbers);
    sort_items(order, count / GROUP, GROUP * sizeof *order, compare_medians);
}

static uint8_t length_of(const struct evidence *evidence, uint32_t function)
{
    const long units = lround((double)evidence->sizes[function] * UNITS_A_PAGE / evidence->page_size);
    return (uint8_t)MAX(1, MIN(units, FAR));
}

void sequence_groups(const struct evidence *evidence, enum effort effort, uint32_t *order)
{
    struct arena brief = {0};
    size_t count = evidence->count;
    while (count && !evidence->sizes[order[count - 1]])
        count--;
    sort_as_first_seen(order, count);
    const struct distances *distances = sample_prefixes(&brief, evidence);
    struct piece *functions = NEW(&brief, struct piece, count);
    for (size_t i = 0; i < count; i++)
        functions[i] = (struct piece){&distances[order[i]], &distances[order[i]], order[i],
                                      .length = length_of(evidence, order[i])};
    order_within_groups(functions, count, 0);
    for (uint32_t round = 1; round <= rounds[effort]; round++) {
        order_groups(functions, count, round);
        order_within_groups(functions, count, round);
    }
    for (size_t i = 0; i < count; i++)
        order[i] = functions[i].id;
    arena_release(&brief);
}
