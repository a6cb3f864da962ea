#include "src/measure/paired.h"

#include "src/measure/paired_rows.h"

/* Bounds the unrecorded pairs of a program whose tests keep changing their names. */
enum { MAX_WARM_UP_PAIRS = 2 * MAX_SUCCESSIVE_FAILURES };

struct measuring {
    const struct executor *executor;
    struct paired_comparison *comparison;
    struct paired_rows rows;
    size_t failures[SIDE_COUNT]; /* successive executions that failed */
    bool has_succeeded[SIDE_COUNT];

    struct arena pair_arena; /* holds what follows, for the current pair */
    struct step_result results[SIDE_COUNT];
    struct observations observations[SIDE_COUNT];
};

static bool has_ended(const struct measuring *measuring)
{
    return measuring->comparison->end.status != STEP_DONE;
}

static void end_with(struct measuring *measuring, enum pair_side side)
{
    measuring->comparison->end = step_result_copy(measuring->rows.arena, measuring->results[side]);
    measuring->comparison->ending_side = side;
}

static void build_sides(struct measuring *measuring)
{
    const struct executor *executor = measuring->executor;
    for (enum pair_side side = SIDE_OLD; side < SIDE_COUNT && !has_ended(measuring); side++) {
        measuring->results[side] =
            executor->build(executor->context, measuring->comparison->versions[side], &measuring->pair_arena);
        if (measuring->results[side].status != STEP_DONE)
            end_with(measuring, side);
    }
}

/* Executes both sides, unless the executor stops. */
static void execute_pair(struct measuring *measuring, enum pair_side first, const struct texts *tests)
{
    const struct executor *executor = measuring->executor;
    for (size_t turn = 0; turn < SIDE_COUNT && !has_ended(measuring); turn++) {
        const enum pair_side side = (enum pair_side)((first + turn) % SIDE_COUNT);
        measuring->observations[side] = (struct observations){0};
        measuring->results[side] =
            executor->execute(executor->context, measuring->comparison->versions[side], tests,
                              &measuring->pair_arena, &measuring->observations[side]);
        measuring->failures[side] =
            measuring->results[side].status == STEP_DONE ? 0 : measuring->failures[side] + 1;
        measuring->has_succeeded[side] |= !measuring->failures[side];
        if (measuring->results[side].status == STEP_STOPPED)
            end_with(measuring, side);
        else if (measuring->failures[side])
            measuring->comparison->last_failure[side] =
                step_result_copy(measuring->rows.arena, measuring->results[side]);
    }
}

/* How many more failures in succession would end the comparison. */
static size_t tries_left(const struct measuring *measuring, enum pair_side side)
{
    return (measuring->has_succeeded[side] ? MAX_FAILURES_AFTER_SUCCESS : MAX_SUCCESSIVE_FAILURES) -
           measuring->failures[side];
}

/* Gives the executed pair to the rows, and returns whether it is whole. Sides that fail in turn never fail
 * in succession, so the number of dropped pairs has a limit too. */
static bool observe_pair(struct measuring *measuring)
{
    for (enum pair_side side = SIDE_OLD; side < SIDE_COUNT; side++)
        paired_rows_observe(&measuring->rows, side,
                            measuring->failures[side] ? NULL : &measuring->observations[side]);
    paired_rows_count_failures(
        &measuring->rows, (bool[]){measuring->failures[SIDE_OLD] > 0, measuring->failures[SIDE_NEW] > 0});
    if (!measuring->failures[SIDE_OLD] && !measuring->failures[SIDE_NEW])
        return true;
    const bool is_new_worse =
        measuring->failures[SIDE_NEW] &&
        (!measuring->failures[SIDE_OLD] || tries_left(measuring, SIDE_NEW) < tries_left(measuring, SIDE_OLD));
    const enum pair_side worse = is_new_worse ? SIDE_NEW : SIDE_OLD;
    measuring->comparison->dropped_pairs++;
    const bool keeps_failing = !tries_left(measuring, worse);
    if (keeps_failing)
        paired_rows_close_failed(&measuring->rows);
    if (keeps_failing || measuring->comparison->dropped_pairs == MAX_PAIRS)
        end_with(measuring, worse);
    return false;
}

/* Finds the rows. One pair is enough, unless a test failed or is missing: that may not last. */
static void warm_up(struct measuring *measuring)
{
    const struct paired_row *only = measuring->rows.options->only_series;
    const char *only_test = only ? only->test : NULL;
    const struct texts tests = {&only_test, 1, 1};
    for (size_t pairs = 0; pairs < MAX_WARM_UP_PAIRS && !has_ended(measuring);) {
        arena_rewind(&measuring->pair_arena);
        execute_pair(measuring, SIDE_OLD, only ? &tests : NULL);
        if (has_ended(measuring))
            return;
        for (enum pair_side side = SIDE_OLD; side < SIDE_COUNT && pairs < MAX_SUCCESSIVE_FAILURES; side++)
            if (!measuring->failures[side])
                paired_rows_discover(&measuring->rows, side, &measuring->observations[side]);
        if (!observe_pair(measuring))
            continue;
        pairs++;
        if (paired_rows_end_warm_up(&measuring->rows))
            return;
    }
}

static void measure_pairs(struct measuring *measuring)
{
    const struct paired_options *options = measuring->rows.options;
    struct paired_comparison *comparison = measuring->comparison;
    const uint64_t seed = hash_word(options->seed, 0);
    while (comparison->pairs < MAX_PAIRS && !has_ended(measuring)) {
        arena_rewind(&measuring->pair_arena);
        paired_rows_judge_failures(&measuring->rows);
        const struct texts tests = paired_rows_open_tests(&measuring->pair_arena, &measuring->rows);
        if (!tests.count || (options->has_enough_pairs && options->has_enough_pairs(comparison)))
            return;
        const bool wants_all = !options->only_series && tests.count == measuring->rows.tests.keys.count;
        const bool is_new_first = hash_word(seed, comparison->pairs + comparison->dropped_pairs) >> 63;
        execute_pair(measuring, is_new_first ? SIDE_NEW : SIDE_OLD, wants_all ? NULL : &tests);
        if (!has_ended(measuring) && observe_pair(measuring)) {
            paired_rows_end_pair(&measuring->rows);
            comparison->pairs++;
        }
    }
}

void paired_measure(struct arena *arena, const struct executor *executor,
                    const struct paired_options *options, struct paired_comparison *comparison)
{
    struct measuring measuring = {executor, comparison, .rows = {arena, options, comparison}};
    paired_rows_judge_failures(&measuring.rows);
    build_sides(&measuring);
    warm_up(&measuring);
    paired_rows_begin_tests(&measuring.rows);
    measure_pairs(&measuring);
    paired_rows_judge_failures(&measuring.rows);
    arena_release(&measuring.pair_arena);
    arena_release(&measuring.rows.scratch);
}
