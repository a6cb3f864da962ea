#include "ui/views/measure/advice.h"

#include <math.h>

#include "src/analysis/compare/cpu_time.h"
#include "ui/views/measure/progress.h"

/* What the shown rows that are still unsure have in common. */
struct unsure_rows {
    size_t count;
    double widest;        /* the largest magnitude in any of their intervals, as a fraction; 0 without one */
    bool has_other_tests; /* some row is of another test than the first unsure row */
    const char *cpu_metric; /* a CPU time that is measured beside one of their wall times, or NULL */
};

static struct unsure_rows find_unsure_rows(struct arena *arena, const struct paired_comparison *comparison)
{
    const struct paired_row *first = comparison->rows.items, *end = first + comparison->rows.count;
    struct unsure_rows unsure = {0};
    struct texts metrics = {0};
    for (const struct paired_row *row = first; row != end; row++) {
        unsure.has_other_tests = unsure.has_other_tests || !text_equal(row->test, first->test);
        if (!row->is_counted || row->judgement.verdict != VERDICT_UNSURE)
            continue;
        unsure.count++;
        unsure.widest = fmax(unsure.widest, fmax(fabs(row->judgement.low), fabs(row->judgement.high)));
        texts_add_once(arena, &metrics, row->metric->name);
    }
    for (const struct paired_row *row = first; row != end; row++) {
        const struct cpu_time *kind = find_cpu_time(row->metric);
        for (size_t i = 0; kind && !kind->is_partial && i < metrics.count; i++)
            if (is_one_of(metrics.items[i], kind->wall_names))
                unsure.cpu_metric = row->metric->name;
    }
    return unsure;
}

static bool selects_open_tests(const struct runner_spec *spec)
{
    bool selects = spec->commands[0] && strstr(spec->commands[0], "{tests}");
    for (size_t i = 0; i < spec->program.count; i++)
        selects = selects || strstr(spec->program.items[i], "{tests}");
    return selects;
}

static struct texts remedies(struct arena *arena, const struct unsure_rows *unsure,
                             const struct runner_spec *spec, enum stop_cause stop_cause)
{
    struct texts texts = {0};
    if (stop_cause == STOP_BUDGET)
        *PUSH(arena, &texts) = arena_printf(arena, "--budget %s gives time for more pairs.",
                                            elapsed_text(arena, 4 * spec->budget_ms));
    if (unsure->cpu_metric)
        *PUSH(arena, &texts) = arena_printf(arena, "--metric %s is disturbed less by other programs.",
                                            shell_quote(arena, unsure->cpu_metric));
    if (unsure->has_other_tests && !selects_open_tests(spec))
        *PUSH(arena, &texts) = "{tests} in the program's filter option reruns only the open tests.";
    if (unsure->widest > 0 && unsure->widest < 1)
        *PUSH(arena, &texts) =
            arena_printf(arena, "--threshold %.0f asks only about changes that this noise cannot hide.",
                         floor(100 * unsure->widest) + 1);
    if (stop_cause != STOP_BUDGET)
        *PUSH(arena, &texts) = "A quieter machine or a longer benchmark narrows the intervals.";
    return texts;
}

struct styled_lines measuring_remarks(struct arena *arena, const struct paired_comparison *comparison,
                                      const struct runner_spec *spec, enum stop_cause stop_cause)
{
    struct styled_lines lines = {0};
    const struct unsure_rows unsure = find_unsure_rows(arena, comparison);
    if (!unsure.count)
        return lines;
    styled_line_add(arena, PUSH(arena, &lines), STYLE_PLAIN,
                    "%zu row%s unsure after %zu pair%s. To settle %s:", unsure.count,
                    unsure.count == 1 ? " is" : "s are", comparison->pairs, plural(comparison->pairs),
                    unsure.count == 1 ? "it" : "them");
    const struct texts texts = remedies(arena, &unsure, spec, stop_cause);
    for (size_t i = 0; i < texts.count; i++)
        styled_line_add(arena, PUSH(arena, &lines), STYLE_PLAIN, "  %s", texts.items[i]);
    return lines;
}

const char *slow_suite_notice(struct arena *arena, const struct runner_spec *spec, const char *followed_test,
                              struct search_size size)
{
    enum { SLOW_EXECUTION_MS = 1000, MINUTE_MS = 60 * 1000 };
    if (size.execution_ms <= SLOW_EXECUTION_MS || size.tests < 2 || selects_open_tests(spec))
        return NULL;
    const int64_t search_ms = size.execution_ms * (int64_t)bisect_expected_executions(size.commits);
    return arena_printf(
        arena,
        "The search needs about %s more%s, since each execution runs %zu tests and takes %s. It "
        "is faster if the program runs only %s: use {tests}, or the harness's own filter, such "
        "as pytest's -k.",
        elapsed_text(arena, (search_ms + MINUTE_MS / 2) / MINUTE_MS * MINUTE_MS),
        spec->build ? " plus builds" : "", size.tests, elapsed_text(arena, size.execution_ms), followed_test);
}

/* The side to blame, if either: the new one, unless only the old one failed. */
static enum pair_side failing_side(const struct paired_comparison *comparison)
{
    const size_t *alone = comparison->failures.alone;
    return alone[SIDE_OLD] && !alone[SIDE_NEW] ? SIDE_OLD : SIDE_NEW;
}

const char *failures_text(struct arena *arena, const struct paired_comparison *comparison,
                          const struct versions *versions)
{
    const struct failure_count *failures = &comparison->failures;
    const enum pair_side side = failing_side(comparison);
    const size_t own = failures->alone[side], other = failures->alone[side == SIDE_NEW ? SIDE_OLD : SIDE_NEW];
    const char *reason = comparison->last_failure[side].reason;
    if (comparison->end.status == STEP_FAILED || (!own && !comparison->dropped_pairs))
        return NULL;
    if (!own)
        return arena_printf(arena, "Both sides failed in %zu pair%s; the new side %s.",
                            comparison->dropped_pairs, plural(comparison->dropped_pairs), reason);
    return arena_printf(arena, "%s failed only on the %s side, %s, in %zu pair%s%s%s.",
                        failures->test ? failures->test : "An execution", side == SIDE_NEW ? "new" : "old",
                        version_name(arena, &versions->items[comparison->versions[side]]), own, plural(own),
                        other ? arena_printf(arena, ", and only on the old side in %zu", other) : "",
                        failures->test ? "" : arena_printf(arena, ": it %s", reason));
}

struct styled_lines failure_lines(struct arena *arena, const struct paired_comparison *comparison,
                                  const struct versions *versions)
{
    enum { MAX_OUTPUT_LINES = 5 };
    struct styled_lines lines = {0};
    const char *text = failures_text(arena, comparison, versions);
    const char *output =
        comparison->failures.test ? NULL : comparison->last_failure[failing_side(comparison)].output_end;
    if (!text)
        return lines;
    styled_line_add(arena, PUSH(arena, &lines),
                    comparison->failures.verdict == VERDICT_FAILED ? STYLE_BAD : STYLE_ODD, "%s", text);
    struct texts ends = {0};
    for (char *rest = output ? arena_copy(arena, output) : NULL; rest && *rest;)
        *PUSH(arena, &ends) = strsep(&rest, "\n");
    for (size_t i = ends.count - MIN(ends.count, MAX_OUTPUT_LINES); i < ends.count; i++)
        styled_line_add(arena, PUSH(arena, &lines), STYLE_PLAIN, "  | %s", ends.items[i]);
    return lines;
}

struct styled_lines incomplete_remark(struct arena *arena, const char *reason)
{
    struct styled_lines lines = {0};
    styled_line_add(arena, PUSH(arena, &lines), STYLE_ODD, "Incomplete: %s.", reason);
    return lines;
}
