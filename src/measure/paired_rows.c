#include "src/measure/paired_rows.h"

#include "src/analysis/compare/cpu_time.h"
#include "src/model/failure.h"

struct row_state {
    uint32_t test_number;
    bool is_open;
    bool was_complete;               /* both sides had a value in one pair */
    size_t misses[SIDE_COUNT];       /* successive pairs without a value */
    const struct cpu_time *cpu_time; /* if the row is a hidden one */
    const struct paired_row *wall;   /* the wall time beside that CPU time, or NULL */
    struct paired_test test;
    bool has_failed[SIDE_COUNT]; /* in the latest pair, even if the row is settled */
    struct failure_count failures;
};

/* By the presence on the old and on the new side. */
static const enum verdict verdicts_of_presence[PRESENCE_COUNT][PRESENCE_COUNT] = {
    [PRESENCE_ABSENT] = {VERDICT_UNSURE, VERDICT_FAILED, VERDICT_ADDED},
    [PRESENCE_FAILED] = {VERDICT_REMOVED, VERDICT_FAILING, VERDICT_FIXED},
    [PRESENCE_MEASURED] = {VERDICT_REMOVED, VERDICT_FAILED, VERDICT_UNSURE},
};

static const char *series_key(struct arena *arena, const struct observation *observation)
{
    return arena_printf(arena, "%zu %s%s", strlen(observation->test), observation->test,
                        observation->metric->name);
}

static bool is_of_row(const struct observation *observation, const struct paired_row *row)
{
    return !strcmp(observation->test, row->test) && !strcmp(observation->metric->name, row->metric->name);
}

static const char *copy_if_any(struct arena *arena, const char *text)
{
    return text ? arena_copy(arena, text) : NULL;
}

/* A copy that outlives the execution, and that equal metrics share. */
static const struct metric *keep_metric(struct paired_rows *rows, const struct metric *metric)
{
    const char *key = arena_printf(&rows->scratch, "%d %d %d %zu %s%s", metric->better, metric->exactness,
                                   metric->importance, strlen(metric->name), metric->name, metric->unit);
    const uint32_t number = intern(&rows->scratch, &rows->metric_keys, key);
    if (number == rows->metrics.count) {
        struct metric *copy = NEW(rows->arena, struct metric, 1);
        *copy = *metric;
        copy->name = arena_copy(rows->arena, metric->name);
        copy->unit = arena_copy(rows->arena, metric->unit);
        copy->suite = copy_if_any(rows->arena, metric->suite);
        copy->title = copy_if_any(rows->arena, metric->title);
        *PUSH(&rows->scratch, &rows->metrics) = copy;
    }
    return rows->metrics.items[number];
}

static bool is_selected(const struct paired_options *options, const struct observation *observation)
{
    return options->only_series
               ? is_of_row(observation, options->only_series)
               : selection_matches(&options->selection, observation->test, observation->metric);
}

static void set_metric(struct paired_rows *rows, struct paired_row *row, const struct metric *metric)
{
    row->metric = metric;
    row->is_shown = rows->options->only_series || !selection_hides_metric(&rows->options->selection, metric);
    row->is_counted = row->is_shown;
}

static void add_row(struct paired_rows *rows, const struct observation *observation, uint32_t test_number)
{
    struct paired_row *row = PUSH(rows->arena, &rows->comparison->rows);
    row->test = arena_copy(rows->arena, observation->test);
    set_metric(rows, row, keep_metric(rows, observation->metric));
    row->judgement = paired_test_begin(row->metric, 0, 1).judgement;
    row->sides[SIDE_OLD].value = row->sides[SIDE_NEW].value = NAN;
    *PUSH(&rows->scratch, &rows->states) =
        (struct row_state){.test_number = test_number, .is_open = true, .failures.test = row->test};
}

void paired_rows_discover(struct paired_rows *rows, enum pair_side side,
                          const struct observations *observations)
{
    for (size_t i = 0; i < observations->count; i++) {
        const struct observation *observation = &observations->items[i];
        const uint32_t test_number = intern(&rows->scratch, &rows->tests, observation->test);
        /* As in any comparison, a group that failed only before has no row. */
        const bool is_old_group =
            side == SIDE_OLD && isnan(observation->value) && is_group_name(observation->test);
        if (!is_old_group && is_selected(rows->options, observation) &&
            intern(&rows->scratch, &rows->series, series_key(&rows->scratch, observation)) ==
                rows->states.count)
            add_row(rows, observation, test_number);
    }
}

/* The index of the observation's row, or -1. Programs mostly keep their order, so `expected` is tried first.
 */
static int64_t find_row(struct arena *arena, const struct paired_rows *rows,
                        const struct observation *observation, size_t expected)
{
    if (expected < rows->states.count && is_of_row(observation, &rows->comparison->rows.items[expected]))
        return (int64_t)expected;
    return intern_find(&rows->series, series_key(arena, observation));
}

static bool differ_in_unit(const struct metric *a, const struct metric *b)
{
    return a && b && a != b && !text_equal(a->unit, b->unit);
}

static void set_side(struct paired_rows *rows, struct paired_side *side,
                     const struct observation *observation)
{
    const bool is_measured = isfinite(observation->value);
    side->presence = is_measured ? PRESENCE_MEASURED : PRESENCE_FAILED;
    side->value = is_measured ? observation->value : NAN;
    if (is_measured && (!side->metric || differ_in_unit(side->metric, observation->metric)))
        side->metric = keep_metric(rows, observation->metric);
}

/* A series failed if its test did in another metric, or a group that holds the test. Its own observation then
 * overrides this. */
static void imply_failures(struct arena *arena, struct paired_rows *rows, enum pair_side side,
                           const struct observations *observations)
{
    struct interner failed = {0};
    for (size_t i = 0; i < observations->count; i++) {
        if (isnan(observations->items[i].value)) {
            intern(arena, &failed, observations->items[i].test);
            add_group_of_test(arena, &failed, observations->items[i].test);
        }
    }
    for (size_t i = 0; failed.keys.count && i < rows->states.count; i++) {
        struct paired_row *row = &rows->comparison->rows.items[i];
        struct row_state *state = &rows->states.items[i];
        state->has_failed[side] = intern_find(&failed, row->test) >= 0 || is_in_any_group(&failed, row->test);
        if (state->is_open && state->has_failed[side])
            row->sides[side].presence = PRESENCE_FAILED;
    }
}

void paired_rows_observe(struct paired_rows *rows, enum pair_side side,
                         const struct observations *observations)
{
    struct paired_row *all = rows->comparison->rows.items;
    for (size_t i = 0; i < rows->states.count; i++) {
        rows->states.items[i].has_failed[side] = false;
        if (rows->states.items[i].is_open) {
            all[i].sides[side].presence = observations ? PRESENCE_ABSENT : PRESENCE_FAILED;
            all[i].sides[side].value = NAN;
        }
    }
    if (!observations)
        return;
    struct arena scratch = {0};
    imply_failures(&scratch, rows, side, observations);
    for (size_t i = 0, expected = 0; i < observations->count; i++) {
        const int64_t found = find_row(&scratch, rows, &observations->items[i], expected);
        if (found < 0)
            continue;
        expected = (size_t)found + 1;
        rows->states.items[found].has_failed[side] = isnan(observations->items[i].value);
        if (rows->states.items[found].is_open)
            set_side(rows, &all[found].sides[side], &observations->items[i]);
    }
    arena_release(&scratch);
}

static void count_failure(struct failure_count *failures, const bool has_failed[SIDE_COUNT])
{
    if (has_failed[SIDE_OLD] != has_failed[SIDE_NEW])
        failures->alone[has_failed[SIDE_NEW] ? SIDE_NEW : SIDE_OLD]++;
}

void paired_rows_count_failures(struct paired_rows *rows, const bool has_failed[SIDE_COUNT])
{
    count_failure(&rows->failures, has_failed);
    for (size_t i = 0; i < rows->states.count && !has_failed[SIDE_OLD] && !has_failed[SIDE_NEW]; i++)
        count_failure(&rows->states.items[i].failures, rows->states.items[i].has_failed);
}

static int failure_rank(const struct failure_count *failures)
{
    return failures->verdict == VERDICT_FAILED ? 2 : failures->verdict == VERDICT_UNSURE;
}

static void keep_worse_failures(struct paired_comparison *comparison, struct failure_count failures)
{
    if (!failures.alone[SIDE_OLD] && !failures.alone[SIDE_NEW])
        return;
    failures.verdict =
        judge_failures(failures.alone[SIDE_OLD], failures.alone[SIDE_NEW], comparison->tested_rows);
    const int sign = COMPARE(failure_rank(&failures), failure_rank(&comparison->failures));
    if (sign ? sign > 0 : failures.alone[SIDE_NEW] >= comparison->failures.alone[SIDE_NEW])
        comparison->failures = failures;
}

void paired_rows_judge_failures(struct paired_rows *rows)
{
    struct paired_comparison *comparison = rows->comparison;
    comparison->failures = (struct failure_count){.verdict = VERDICT_UNCHANGED};
    for (size_t i = 0; i < rows->states.count; i++) {
        const struct paired_row *row = &comparison->rows.items[i];
        if (row->is_shown && !(VERDICT_BIT(row->judgement.verdict) & VERDICTS_OF_SIDES))
            keep_worse_failures(comparison, rows->states.items[i].failures);
    }
    keep_worse_failures(comparison, rows->failures);
}

/* An unsure row keeps its figures. */
static void close_row(struct paired_row *row, struct row_state *state, enum verdict verdict)
{
    state->is_open = false;
    if (verdict != VERDICT_UNSURE)
        row->judgement =
            (struct paired_judgement){verdict, row->judgement.pairs, .change = NAN, .low = NAN, .high = NAN};
}

static enum verdict verdict_of_sides(const struct paired_row *row)
{
    return verdicts_of_presence[row->sides[SIDE_OLD].presence][row->sides[SIDE_NEW].presence];
}

/* Whether the open row has two values to compare. Closes a row that never will. */
static bool check_sides(struct paired_row *row, struct row_state *state)
{
    bool keeps_missing = false;
    for (enum pair_side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        const struct paired_side *latest = &row->sides[side];
        const bool may_be_flaky = latest->presence == PRESENCE_FAILED && latest->metric;
        state->misses[side] = latest->presence == PRESENCE_MEASURED ? 0 : state->misses[side] + 1;
        keeps_missing |=
            state->misses[side] >= (may_be_flaky ? MAX_FAILURES_AFTER_SUCCESS : MAX_SUCCESSIVE_FAILURES);
    }
    const size_t misses = MAX(state->misses[SIDE_OLD], state->misses[SIDE_NEW]);
    if (keeps_missing)
        close_row(row, state, verdict_of_sides(row));
    else if (!misses && differ_in_unit(row->sides[SIDE_OLD].metric, row->sides[SIDE_NEW].metric))
        close_row(row, state, VERDICT_INCOMPARABLE);
    return !misses && state->is_open;
}

bool paired_rows_end_warm_up(struct paired_rows *rows)
{
    bool is_done = true;
    for (size_t i = 0; i < rows->states.count; i++) {
        struct paired_row *row = &rows->comparison->rows.items[i];
        struct row_state *state = &rows->states.items[i];
        if (!state->is_open)
            continue;
        if (row->sides[SIDE_NEW].metric) /* a failure's metric may say less than a value's */
            set_metric(rows, row, row->sides[SIDE_NEW].metric);
        state->was_complete = check_sides(row, state) || state->was_complete;
        is_done = is_done && (state->was_complete || !state->is_open);
    }
    return is_done;
}

static const struct paired_row *find_wall_time(struct paired_rows *rows, const struct paired_row *cpu,
                                               const struct cpu_time *kind)
{
    for (size_t i = 0; i < rows->metrics.count; i++) {
        const struct observation wall = {cpu->test, rows->metrics.items[i], NAN};
        if (!is_one_of(wall.metric->name, kind->wall_names) || wall.metric->is_muted)
            continue;
        const int64_t found = intern_find(&rows->series, series_key(&rows->scratch, &wall));
        if (found >= 0)
            return &rows->comparison->rows.items[found];
    }
    return NULL;
}

void paired_rows_begin_tests(struct paired_rows *rows)
{
    struct paired_comparison *comparison = rows->comparison;
    bool shows_any = false;
    for (size_t i = 0; i < rows->states.count; i++)
        shows_any = shows_any || comparison->rows.items[i].is_shown;
    for (size_t i = 0; i < rows->states.count; i++) {
        struct paired_row *row = &comparison->rows.items[i];
        struct row_state *state = &rows->states.items[i];
        row->is_counted = row->is_shown = row->is_shown || !shows_any;
        state->cpu_time = row->is_shown || row->metric->is_muted ? NULL : find_cpu_time(row->metric);
        state->wall = state->cpu_time ? find_wall_time(rows, row, state->cpu_time) : NULL;
        row->is_awaited = state->is_open && (row->is_shown || state->cpu_time);
        comparison->tested_rows += row->is_awaited;
    }
    for (size_t i = 0; i < rows->states.count; i++) {
        struct paired_row *row = &comparison->rows.items[i];
        row->threshold = criteria_threshold(rows->options->criteria, row->metric);
        rows->states.items[i].test = paired_test_begin(row->metric, row->threshold, comparison->tested_rows);
    }
}

/* Whether a hidden CPU time may turn out to be a slowdown that counts; see cpu_time.h. */
static bool looks_slower(const struct paired_row *row, const struct row_state *state)
{
    const struct paired_judgement *judgement = &row->judgement;
    if (!judgement->rose || !passes_threshold(judgement->change, state->test.threshold))
        return false;
    if (!state->cpu_time->is_partial || !state->wall)
        return true;
    const double old = median_of(row->values[SIDE_OLD].items, judgement->pairs);
    const double new = median_of(row->values[SIDE_NEW].items, judgement->pairs);
    return !(new - old < state->test.threshold * state->wall->sides[SIDE_OLD].value);
}

static void add_pair(struct paired_rows *rows, struct paired_row *row, struct row_state *state)
{
    for (enum pair_side side = SIDE_OLD; side < SIDE_COUNT; side++)
        *PUSH(rows->arena, &row->values[side]) = row->sides[side].value;
    paired_test_add(&rows->scratch, &state->test, row->sides[SIDE_OLD].value, row->sides[SIDE_NEW].value);
    row->judgement = state->test.judgement;
    state->is_open = row->judgement.verdict == VERDICT_UNSURE;
    if (state->cpu_time)
        row->is_shown = looks_slower(row, state);
}

/* A hidden CPU time is neither waited for nor counted once its wall time shows the slowdown. */
static void update_standing(struct paired_row *row, struct row_state *state)
{
    const bool matters =
        row->is_shown && !(state->wall && state->wall->judgement.verdict == VERDICT_REGRESSED);
    row->is_awaited = matters && state->is_open;
    row->is_counted = matters && (!state->cpu_time || row->judgement.verdict == VERDICT_REGRESSED);
}

void paired_rows_end_pair(struct paired_rows *rows)
{
    struct paired_row *all = rows->comparison->rows.items;
    for (size_t i = 0; i < rows->states.count; i++) {
        struct row_state *state = &rows->states.items[i];
        const bool was_left_out = !all[i].is_awaited && (isnan(all[i].sides[SIDE_OLD].value) ||
                                                         isnan(all[i].sides[SIDE_NEW].value));
        if (state->is_open && !was_left_out && check_sides(&all[i], state))
            add_pair(rows, &all[i], state);
    }
    for (size_t i = 0; i < rows->states.count; i++)
        update_standing(&all[i], &rows->states.items[i]);
}

void paired_rows_close_failed(struct paired_rows *rows)
{
    for (size_t i = 0; i < rows->states.count; i++) {
        struct paired_row *row = &rows->comparison->rows.items[i];
        const bool was_left_out = row->sides[SIDE_OLD].presence == PRESENCE_ABSENT ||
                                  row->sides[SIDE_NEW].presence == PRESENCE_ABSENT;
        const bool has_verdict = !was_left_out && row->sides[SIDE_NEW].presence == PRESENCE_FAILED;
        if (rows->states.items[i].is_open)
            close_row(row, &rows->states.items[i], has_verdict ? verdict_of_sides(row) : VERDICT_UNSURE);
    }
}

struct texts paired_rows_open_tests(struct arena *arena, const struct paired_rows *rows)
{
    struct texts tests = {NEW(arena, const char *, rows->tests.keys.count), 0, rows->tests.keys.count};
    const bool wants_all =
        rows->comparison->failures.verdict == VERDICT_UNSURE && !rows->options->only_series;
    bool *is_listed = NEW(arena, bool, rows->tests.keys.count);
    for (size_t i = 0; i < rows->states.count; i++) {
        const struct row_state *state = &rows->states.items[i];
        if ((rows->comparison->rows.items[i].is_awaited || wants_all) && !is_listed[state->test_number]) {
            is_listed[state->test_number] = true;
            tests.items[tests.count++] = rows->comparison->rows.items[i].test;
        }
    }
    return tests;
}
