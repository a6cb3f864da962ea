#include "ui/views/settling_command.h"

#include "ui/views/history/commits.h"

/* In bytes of a filter. A longer name is matched by its start, and a longer list of names is left out. */
enum { MAX_NAME_PATTERN = 240, MAX_LIST_PATTERN = 80, MAX_METRIC_NAME = 80 };

/* The metrics of hyperfine and perf stat, and what `run` calls them when it times a program itself. */
static const struct {
    const char *stated, *timed;
} timed_metrics[] = {{"time", "time"}, {"user|system|task-clock", "cpu_time"}, {"memory_usage", "max_rss"}};

static const struct {
    const char *formats;
    struct recipe recipe;
} harness_recipes[] = {
    {"pytest-benchmark", {NULL, PROGRAM_PLACEHOLDER " --benchmark-json={out}"}},
    {"pyperf", {NULL, PROGRAM_PLACEHOLDER " -o {out}.json"}},
    {"jmh|jmh-csv", {BUILD_PLACEHOLDER, PROGRAM_PLACEHOLDER " -rf json -rff {out}"}},
};

struct recipe placeholder_recipe(const struct doubt *doubt)
{
    for (size_t i = 0; i < COUNT_OF(harness_recipes); i++)
        if (is_one_of(doubt->new.order->runs->format, harness_recipes[i].formats))
            return harness_recipes[i].recipe;
    return (struct recipe){BUILD_PLACEHOLDER, PROGRAM_PLACEHOLDER};
}

bool verdict_is_doubtful(enum verdict verdict)
{
    return verdict == VERDICT_LIKELY || verdict == VERDICT_UNSURE;
}

static bool change_is_bisectable(const struct change *change)
{
    return change->verdict == VERDICT_REGRESSED || change->verdict == VERDICT_LIKELY;
}

bool event_needs_bisection(const struct event_group *group)
{
    return change_is_bisectable(group->changes.items->change) && !(group->note && *note_culprit(group->note));
}

static bool has_doubtful_shift(const struct verdict_summary *summary, const struct comparison_row *row)
{
    const struct summary_shift *entry = summary_shift_of(summary, row);
    return entry && entry->folded_rows && verdict_is_doubtful(entry->shift->verdict);
}

struct doubt doubt_of_summary(struct arena *arena, const struct verdict_summary *summary)
{
    const struct run_set *run_sets = summary->comparison->run_sets;
    const struct comparison_rows *all = &summary->column->rows;
    struct doubt doubt = {.old = run_sets[summary->against], .new = run_sets[summary->current]};
    for (size_t i = 0; i < summary->rows.count; i++) {
        const struct comparison_row *row = summary->rows.items[i];
        if (!verdict_is_doubtful(row->judgement->verdict))
            continue;
        *PUSH(arena, &doubt.series) = row->series;
        const struct earlier_reference *earlier = row->judgement->earlier_reference;
        if (earlier && run_set_runs(earlier->runs).first < run_set_runs(doubt.old).first)
            doubt.old = earlier->runs;
    }
    const bool takes_shifts = !doubt.series.count && summary_folded_rows(summary);
    for (size_t i = 0; takes_shifts && i < all->count; i++)
        if (has_doubtful_shift(summary, &all->items[i]))
            *PUSH(arena, &doubt.series) = all->items[i].series;
    return doubt;
}

struct doubt doubt_of_change(struct arena *arena, const struct event_change *found)
{
    const struct change *change = found->change;
    const struct event *event = found->event;
    struct doubt doubt = {
        .wants_culprit = change_is_bisectable(change),
        .old = machine_point(event->machine, change->is_drift ? change->good : event->good),
        .new = machine_point(event->machine, change->is_drift ? change->bad : event->bad),
    };
    *PUSH(arena, &doubt.series) = change->series;
    return doubt;
}

/* Whether the results are of whole commands, whose text is then the test's name. */
static bool times_commands(struct run_set run_set)
{
    const char *format = run_set.order->runs->format;
    return starts_with(format, "hyperfine") || starts_with(format, "perf-stat");
}

/* An extended regular expression for one character. What a terminal would not show as it is gets a class. */
static const char *character_pattern(struct arena *arena, const char *character)
{
    if (strchr("\\^$.|?*+()[{", *character))
        return arena_printf(arena, "\\%s", character);
    if (text_equal(visible(arena, character), character))
        return character;
    return (int8_t)*character > 0 ? "[[:cntrl:]]" : "[^ -~]+";
}

static const char *name_pattern(struct arena *arena, const char *name)
{
    struct texts parts = {0};
    for (size_t length = 0; *name && length < MAX_NAME_PATTERN;) {
        const char *start = name;
        utf8_next(&name);
        const char *part = character_pattern(arena, arena_copy_part(arena, start, (size_t)(name - start)));
        *PUSH(arena, &parts) = part;
        length += *part == '\'' ? strlen("'\\''") : strlen(part);
    }
    return arena_printf(arena, "^%s%s", texts_join(arena, &parts, ""), *name ? "" : "$");
}

/* The value for --filter; NULL if the tests are too many to name. */
static const char *filter_for(struct arena *arena, const struct doubt *doubt)
{
    struct texts patterns = {0};
    const char *filter = NULL;
    for (size_t i = 0; i < doubt->series.count; i++) {
        texts_add_once(arena, &patterns, name_pattern(arena, doubt->series.items[i]->test));
        filter = texts_join(arena, &patterns, "|");
        if (patterns.count > 1 && strlen(filter) > MAX_LIST_PATTERN)
            return NULL;
    }
    return filter;
}

/* The value for --metric; NULL if the series have several metrics, or one that a rerun cannot be asked for.
 */
static const char *metric_for(struct arena *arena, const struct doubt *doubt)
{
    const char *name = doubt->series.items[0]->metric->name;
    for (size_t i = 1; i < doubt->series.count; i++)
        if (!text_equal(doubt->series.items[i]->metric->name, name))
            return NULL;
    if (!times_commands(doubt->new))
        return *name != '-' && strlen(name) <= MAX_METRIC_NAME && text_equal(visible(arena, name), name)
                   ? name
                   : NULL;
    for (size_t i = 0; i < COUNT_OF(timed_metrics); i++)
        if (is_one_of(name, timed_metrics[i].stated))
            return timed_metrics[i].timed;
    return NULL;
}

static const char *option(struct arena *arena, const char *flag, const char *value)
{
    return value ? arena_printf(arena, " %s %s", flag, shell_quote(arena, value)) : "";
}

const char *settling_command(struct arena *arena, const struct doubt *doubt, struct recipe recipe)
{
    const char *range = revision_range(arena, doubt->old, doubt->new);
    const char *metric = option(arena, "--metric", metric_for(arena, doubt));
    if (!range && times_commands(doubt->new) && doubt->new.order->machine->has_columns)
        return arena_printf(
            arena, "benchtop run%s '" OLD_COMMAND_PLACEHOLDER "' '" NEW_COMMAND_PLACEHOLDER "'", metric);
    return arena_printf(
        arena, "benchtop %s %s%s%s%s -- %s", doubt->wants_culprit ? "bisect" : "run",
        range ? range : RANGE_PLACEHOLDER,
        option(arena, "--filter", times_commands(doubt->new) ? NULL : filter_for(arena, doubt)), metric,
        option(arena, "--build", recipe.build), recipe.program);
}

struct styled_line settling_line(struct arena *arena, const char *lead, const struct doubt *doubt)
{
    struct styled_line line = {0};
    if (!doubt->series.count)
        return line;
    styled_line_add(arena, &line, STYLE_FAINT, "%s", lead);
    styled_line_add(arena, &line, STYLE_VERBATIM, "%s",
                    settling_command(arena, doubt, placeholder_recipe(doubt)));
    return line;
}
