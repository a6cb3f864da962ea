#include "src/layout/search/sequence.h"

#include <math.h>
#include <string.h>

#include "src/base/parallel.h"
#include "src/layout/search/gaps.h"

enum { GROUP_SIZE = FUNCTIONS_PER_PAGE };
enum { FUNCTION_TRIES = GROUP_SIZE, GROUP_TRIES = 384 }; /* for each window in each round */

static const uint32_t rounds[] = {[EFFORT_NORMAL] = 3, [EFFORT_HIGH] = 64};

/* How likely a trace is to be sampled: its weight times the root of its length. That is a compromise, as a
 * trace's part in the area grows with its length, and its part in the mean of pages does not. */
static double sampling_weight(const struct temporal_trace *trace)
{
    return (double)trace->weight * sqrt((double)trace->count);
}

/* The calls in prefix number `prefix`. A third of the prefixes are whole traces, for the pages that a run
 * touches. For the area, multiples of the golden ratio spread the rest evenly over each trace's length. */
static size_t prefix_length(const struct temporal_trace *trace, size_t prefix)
{
    const double fraction = fmod((double)(prefix + 1) * 0.6180339887, 1);
    return (size_t)(fmin(1.5 * fraction, 1) * (double)trace->count);
}

/* Takes prefixes at even steps along the traces' summed sampling weights. Returns each function's distances:
 * 0 for the prefixes that have the function, and MAX_DISTANCE for the others. */
static const struct distances *sample_prefixes(struct arena *arena, const struct training_set *training)
{
    const struct trace_range traces = training->traces;
    struct distances *distances = NEW(arena, struct distances, training->count);
    memset(distances, MAX_DISTANCE, training->count * sizeof *distances);
    double total = 0, sum = 0;
    for (size_t t = 0; t < traces.count; t++)
        total += sampling_weight(&traces.items[t]);
    for (size_t t = 0, prefix = 0; total > 0 && t < traces.count; t++) {
        const struct temporal_trace *trace = &traces.items[t];
        sum += sampling_weight(trace);
        for (; prefix < (size_t)lround(sum / total * PREFIXES); prefix++)
            for (size_t i = prefix_length(trace, prefix); i-- > 0;)
                distances[trace->functions[i]].to[prefix] = 0;
    }
    return distances;
}

/* A pass divides some pieces into windows, and improves each window once. */
struct pass {
    struct piece *pieces;
    size_t count;
    size_t width, shift;           /* a window has `width` pieces, but the first has `shift` fewer */
    const struct distances *after; /* from the end of the last piece, outwards */
    size_t tries;                  /* for each window */
    uint64_t seed;
    size_t parity; /* of the numbers of the windows that are being improved */
};

static struct distances uniform_distances(uint8_t distance)
{
    struct distances distances;
    memset(&distances, distance, sizeof distances);
    return distances;
}

static size_t window_start(const struct pass *pass, size_t number)
{
    return number ? MIN(number * pass->width - pass->shift, pass->count) : 0;
}

/* Improves window number 2 * index + parity of the pass. Code that every run calls, such as the entry point,
 * is taken to lie half a page before the layout. */
static void improve_window_of_pass(void *context, size_t index)
{
    const struct pass *pass = context;
    const size_t number = 2 * index + pass->parity, start = window_start(pass, number),
                 end = window_start(pass, number + 1), previous = window_start(pass, number ? number - 1 : 0),
                 beyond = window_start(pass, number + 2);
    const struct distances entry = uniform_distances(UNITS_PER_PAGE / 2);
    struct distances earlier[2], later[2];
    const struct window window = {
        .pieces = pass->pieces + start,
        .count = end - start,
        .before = start ? join_pieces(pass->pieces + previous, start - previous, earlier).back : &entry,
        .after = end < beyond ? join_pieces(pass->pieces + end, beyond - end, later).front : pass->after,
    };
    window_improve(&window, pass->tries, hash_word(pass->seed, number));
}

/* Improves the even windows, then the odd. Adjacent windows never change at once, so threads cannot race. */
static void run_pass(struct pass pass)
{
    const size_t windows = (pass.count + pass.shift + pass.width - 1) / pass.width;
    for (pass.parity = 0; pass.parity < 2; pass.parity++)
        parallel_for((windows + 1 - pass.parity) / 2, improve_window_of_pass, &pass);
}

static void order_within_groups(struct piece *functions, size_t count, uint32_t round)
{
    const struct distances nothing = uniform_distances(MAX_DISTANCE);
    run_pass((struct pass){functions, count, .width = GROUP_SIZE, .after = &nothing, .tries = FUNCTION_TRIES,
                           .seed = round});
}

/* Reorders and reverses whole groups. The windows of a round overlap those of the round before by half. */
static void order_groups(struct piece *functions, size_t count, uint32_t round)
{
    struct arena scratch = {0};
    const size_t group_count = count / GROUP_SIZE, grouped = group_count * GROUP_SIZE;
    struct piece *groups = NEW(&scratch, struct piece, group_count);
    struct piece *old = memcpy(NEW(&scratch, struct piece, count), functions, count * sizeof *old);
    struct distances *ends = NEW(&scratch, struct distances, 2 * group_count), rest[2];
    for (size_t i = 0; i < group_count; i++) {
        groups[i] = join_pieces(old + i * GROUP_SIZE, GROUP_SIZE, ends + i * 2);
        groups[i].id = (uint32_t)i;
    }
    run_pass((struct pass){groups, group_count, .width = MAX_PIECES,
                           .shift = group_count > MAX_PIECES && round % 2 ? MAX_PIECES / 2 : 0,
                           .after = join_pieces(old + grouped, count - grouped, rest).front,
                           .tries = GROUP_TRIES, .seed = round});
    for (size_t i = 0; i < grouped; i++) {
        const struct piece *group = &groups[i / GROUP_SIZE];
        const size_t offset = group->is_reversed ? GROUP_SIZE - 1 - i % GROUP_SIZE : i % GROUP_SIZE;
        functions[i] = old[(size_t)group->id * GROUP_SIZE + offset];
    }
    arena_release(&scratch);
}

static int compare_numbers(const void *a, const void *b)
{
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

static int compare_group_medians(const void *a, const void *b)
{
    return compare_numbers((const uint32_t *)a + GROUP_SIZE / 2, (const uint32_t *)b + GROUP_SIZE / 2);
}

/* Sorts the functions of each group, and then the groups, by first appearance, which decides later ties. */
static void sort_as_first_seen(uint32_t *order, size_t count)
{
    for (size_t first = 0; first < count; first += GROUP_SIZE)
        sort_items(order + first, MIN(GROUP_SIZE, count - first), sizeof *order, compare_numbers);
    sort_items(order, count / GROUP_SIZE, GROUP_SIZE * sizeof *order, compare_group_medians);
}

static uint8_t length_in_units(const struct training_set *training, uint32_t function)
{
    const long units = lround((double)training->sizes[function] * UNITS_PER_PAGE / training->page_size);
    return (uint8_t)MAX(1, MIN(units, MAX_DISTANCE));
}

void sequence_groups(const struct training_set *training, enum effort effort, uint32_t *order)
{
    struct arena scratch = {0};
    size_t count = training->count;
    while (count && !training->sizes[order[count - 1]])
        count--;
    sort_as_first_seen(order, count);
    const struct distances *distances = sample_prefixes(&scratch, training);
    struct piece *functions = NEW(&scratch, struct piece, count);
    for (size_t i = 0; i < count; i++)
        functions[i] = (struct piece){&distances[order[i]], &distances[order[i]], order[i],
                                      .length = length_in_units(training, order[i])};
    order_within_groups(functions, count, 0);
    for (uint32_t round = 1; round <= rounds[effort]; round++) {
        order_groups(functions, count, round);
        order_within_groups(functions, count, round);
    }
    for (size_t i = 0; i < count; i++)
        order[i] = functions[i].id;
    arena_release(&scratch);
}
