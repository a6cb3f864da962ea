#include "src/layout/search/anneal.h"

#include <math.h>

#include "src/base/parallel.h"
#include "src/layout/search/moves.h"
#include "src/layout/search/packing.h"
#include "src/layout/search/smooth_cost.h"

enum {
    WORKERS = 2,
    TRIES_PER_BURST = 16,   /* for one function in a row, while its data is in the processor's cache */
    NEAR_PAGES = 8,         /* how far a "nearby" target may be */
    MAX_SHIFT = 12,         /* how many functions try_shift() may pass */
    NEIGHBOURS = 16,        /* sampled for each function */
    NEIGHBOUR_CALLS = 8,    /* how many calls before or after a function its neighbours may be */
    QUANTILES = 256,        /* of the random increase in cost that a try accepts */
    FULL_EFFORT_PAGES = 64, /* fewer pages get fewer tries */
    MAX_TRACES = 512,       /* time and memory grow with more traces, and the layout hardly improves */
};

/* After each epoch the temperature falls, and the pages are assigned to the workers anew. */
struct phase {
    bool is_smooth;          /* moves are judged by the smooth cost */
    uint32_t epochs, sweeps; /* a sweep is a burst for each function */
    uint32_t stripe_pages;   /* adjacent pages that go to one worker, since a move must stay on its pages */
    double temperature;      /* at the start, in the placement's unit of cost */
};

/* Two phases for each effort; real sizes leave the second empty. */
static const struct phase equal_size_schedules[][2] = {
    [EFFORT_NORMAL] = {{true, 32, 1, 1, 0.001}, {false, 2, 1, 1, 0.0001}},
    [EFFORT_HIGH] = {{true, 128, 8, 1, 0.002}, {false, 32, 2, 1, 0.0004}},
};
static const struct phase real_size_schedules[][2] = {
    [EFFORT_NORMAL] = {{false, 32, 1, 8, 0.0003}},
    [EFFORT_HIGH] = {{false, 128, 6, 16, 0.001}},
};

struct annealer {
    struct placement placement;
    struct smooth_cost smooth;
    struct worker workers[WORKERS];
    const uint32_t *neighbours; /* NEIGHBOURS for each function */
    bool has_equal_sizes;
    struct phase phase;
    uint64_t epoch;                 /* counted over all phases; seeds the random numbers */
    float max_increases[QUANTILES]; /* of an exponential distribution whose mean is the temperature */
};

/* For each function, NEIGHBOURS random functions that traces call at about the same time, with repeats and
 * the function itself. The nth call of a function redraws one in n, so that all its calls count alike. */
static const uint32_t *sample_neighbours(struct arena *arena, const struct training_set *training)
{
    uint32_t *neighbours = NEW(arena, uint32_t, training->count * NEIGHBOURS);
    uint32_t *calls = NEW(arena, uint32_t, training->count);
    uint64_t draws = 0;
    for (size_t t = 0; t < training->traces.count; t++) {
        const struct temporal_trace *trace = &training->traces.items[t];
        for (size_t i = 0; i < trace->count; i++) {
            const size_t function = trace->functions[i], first = i - MIN(i, NEIGHBOUR_CALLS);
            const size_t length = MIN(i + NEIGHBOUR_CALLS + 1, trace->count) - first;
            const uint32_t nth = ++calls[function];
            for (uint32_t k = 0; k * nth < NEIGHBOURS; k++) {
                const uint64_t random = hash_word(0, ++draws);
                neighbours[function * NEIGHBOURS + (nth == 1 ? k : random % NEIGHBOURS)] =
                    trace->functions[first + ((random >> 32) * length >> 32)];
            }
        }
    }
    return neighbours;
}

/* One random word, split among the choices that a try makes. */
struct random_bits {
    uint32_t position;                                   /* for random_below() */
    uint8_t quantile, target_kind, neighbour, move_kind; /* the low two bits of `move_kind` are directions */
};

static struct random_bits draw_bits(uint64_t *state)
{
    const uint64_t word = hash_word(0, ++*state);
    return (struct random_bits){(uint32_t)(word >> 32), (uint8_t)word, (uint8_t)(word >> 8),
                                (uint8_t)(word >> 16), (uint8_t)(word >> 24)};
}

static uint32_t random_below(uint32_t limit, struct random_bits bits)
{
    return (uint32_t)((uint64_t)bits.position * limit >> 32);
}

/* A block for the function to swap with: half of the time on a neighbour's page, else nearby or anywhere.
 * NOT_MOVABLE if the chosen neighbour is on the function's own page, or is not this worker's. */
static uint32_t choose_target(const struct annealer *annealer, const struct worker *worker, size_t function,
                              struct random_bits bits)
{
    const struct placement *placement = &annealer->placement;
    const uint32_t page_size = 1U << placement->page_shift, own = placement->starts[function];
    if (bits.target_kind % 4 == 0)
        return random_below(placement->blocks, bits);
    if (bits.target_kind % 4 == 1)
        return own - NEAR_PAGES * page_size + random_below(2 * NEAR_PAGES * page_size, bits);
    const uint32_t neighbour = annealer->neighbours[function * NEIGHBOURS + bits.neighbour % NEIGHBOURS];
    if (!worker->may_move[neighbour] || (placement->starts[neighbour] ^ own) < page_size)
        return NOT_MOVABLE;
    return placement->starts[neighbour] / page_size * page_size + random_below(page_size, bits);
}

static void try_random_move(const struct annealer *annealer, struct worker *worker, uint32_t function,
                            struct random_bits bits)
{
    const float max_increase = annealer->max_increases[bits.quantile];
    if (!annealer->has_equal_sizes && bits.move_kind / 4 % 4 == 0) {
        try_shift(worker, function, 1 + random_below(MAX_SHIFT, bits), bits.move_kind & 1, max_increase);
        return;
    }
    const uint32_t other = worker_function_at(worker, choose_target(annealer, worker, function, bits));
    if (other != NOT_MOVABLE && annealer->phase.is_smooth)
        smooth_cost_try_swap(&annealer->smooth, function, other, max_increase);
    else if (other != NOT_MOVABLE)
        try_exchange(worker, function, other, bits.move_kind & 1, bits.move_kind & 2, max_increase);
}

/* Makes the tries of one epoch for worker number `index`. */
static void run_worker(void *context, size_t index)
{
    struct annealer *annealer = context;
    struct worker *worker = &annealer->workers[index];
    uint64_t state = hash_word(annealer->epoch, (uint64_t)index << 32);
    if (!annealer->phase.is_smooth)
        worker_compute_costs(worker);
    for (uint32_t sweep = 0; sweep < annealer->phase.sweeps; sweep++)
        for (uint32_t function = 0; function < annealer->placement.count; function++)
            for (uint32_t i = 0; i < TRIES_PER_BURST && worker->may_move[function]; i++)
                try_random_move(annealer, worker, function, draw_bits(&state));
}

/* Gives each worker, at random, one of every two stripes of pages, and updates what the workers may move.
 * With fewer than four stripes, the first worker gets all. */
static void assign_pages(struct annealer *annealer, uint32_t stripe_pages)
{
    const uint64_t seed = hash_word(annealer->epoch, 0);
    const uint32_t pages = annealer->placement.pages;
    for (uint32_t page = 0; page < pages; page++) {
        const uint64_t stripe = (page + seed % ((uint64_t)WORKERS * stripe_pages)) / stripe_pages;
        const size_t owner =
            pages / stripe_pages < 4 ? 0 : (hash_word(seed, stripe / WORKERS) + stripe) % WORKERS;
        for (size_t i = 0; i < WORKERS; i++)
            annealer->workers[i].has_page[page] = i == owner;
    }
    for (size_t i = 0; i < WORKERS; i++)
        worker_prepare(&annealer->workers[i]);
}

/* The cost of the whole placement. Assigns all pages to the first worker. */
static double total_cost(struct annealer *annealer)
{
    assign_pages(annealer, annealer->placement.pages);
    return worker_compute_costs(annealer->workers);
}

/* Fills in `max_increases`. Even at a temperature of 0, a move that leaves the cost unchanged is accepted. */
static void set_temperature(struct annealer *annealer, double temperature)
{
    for (size_t i = 0; i < QUANTILES; i++)
        annealer->max_increases[i] = (float)(temperature * -log(((double)i + 0.5) / QUANTILES)) + 1e-7F;
}

/* The time that a phase takes, in sweeps with the smooth cost, which are six times as fast as the others. */
static double phase_work(struct phase phase)
{
    return (double)phase.epochs * phase.sweeps * (phase.is_smooth ? 1 : 6);
}

static void run_schedule(struct annealer *annealer, const struct phase schedule[2],
                         const struct search_options *options, double progress_from, double progress_to)
{
    const double total = phase_work(schedule[0]) + phase_work(schedule[1]);
    double done = 0;
    for (const struct phase *phase = schedule; phase < schedule + 2; phase++) {
        annealer->phase = *phase;
        const uint32_t pages = MIN(annealer->placement.pages, FULL_EFFORT_PAGES);
        annealer->phase.sweeps = (phase->sweeps * pages + FULL_EFFORT_PAGES - 1) / FULL_EFFORT_PAGES;
        for (uint32_t left = phase->epochs; left-- > 0; annealer->epoch++) {
            set_temperature(annealer, phase->temperature * left / phase->epochs);
            assign_pages(annealer, phase->stripe_pages);
            parallel_for(WORKERS, run_worker, annealer);
            done += phase_work(*phase) / phase->epochs;
            report_search_progress(options, progress_from + done / total * (progress_to - progress_from));
        }
    }
}

/* At most MAX_TRACES traces, taken at even steps along their summed weights. Each weighs the steps it got. */
static struct trace_range sample_traces(struct arena *arena, struct trace_range traces)
{
    if (traces.count <= MAX_TRACES)
        return traces;
    struct temporal_trace *sample = NEW(arena, struct temporal_trace, traces.count);
    const double total = traces_weight(traces);
    double sum = 0;
    size_t count = 0;
    for (size_t t = 0, taken = 0; total > 0 && t < traces.count; t++) {
        const size_t steps = (size_t)lround((sum += (double)traces.items[t].weight) / total * MAX_TRACES);
        sample[count] = traces.items[t];
        sample[count].weight = steps - taken;
        count += steps > taken;
        taken = steps;
    }
    return (struct trace_range){sample, count};
}

/* Copies the placement's order to `order` if it costs less than `best_cost`, which is then lowered. */
static void save_order_if_cheaper(struct annealer *annealer, double *best_cost, uint32_t *order)
{
    const double cost = total_cost(annealer);
    if (cost < *best_cost)
        placement_get_order(&annealer->placement, order);
    *best_cost = fmin(*best_cost, cost);
}

/* Keeps the starting order unless a cheaper one is found, since annealing may end a little above it. */
void anneal_order(const struct training_set *training, const struct search_options *options,
                  double progress_from, double progress_to, uint32_t *order)
{
    struct arena arena = {0};
    struct training_set sample = *training;
    sample.traces = sample_traces(&arena, training->traces);
    struct annealer annealer = {.placement = placement_new(&arena, &sample, order), .has_equal_sizes = true};
    const struct placement *placement = &annealer.placement;
    if (placement->pages < 2) {
        arena_release(&arena);
        return;
    }
    annealer.neighbours = sample_neighbours(&arena, training);
    for (size_t i = 0; i < placement->count; i++)
        annealer.has_equal_sizes &= placement->sizes[i] == 1;
    for (size_t i = 0; i < WORKERS; i++)
        annealer.workers[i] = worker_new(&arena, placement);
    double best_cost = total_cost(&annealer);
    if (annealer.has_equal_sizes && placement->page_shift <= MAX_PACKING_SHIFT) {
        placement_set_order(placement, packed_order(&arena, placement));
        save_order_if_cheaper(&annealer, &best_cost, order);
        placement_set_order(placement, order);
    }
    if (annealer.has_equal_sizes)
        annealer.smooth = smooth_cost_new(&arena, placement);
    const struct phase(*schedules)[2] = annealer.has_equal_sizes ? equal_size_schedules : real_size_schedules;
    run_schedule(&annealer, schedules[options->effort], options, progress_from, progress_to);
    save_order_if_cheaper(&annealer, &best_cost, order);
    arena_release(&arena);
}
