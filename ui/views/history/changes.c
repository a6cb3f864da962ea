#include "ui/views/history/changes.h"

#include "ui/views/catalog/notes.h"
#include "ui/views/catalog/runs.h"
#include "ui/views/catalog/series.h"
#include "ui/views/history/commits.h"
#include "ui/views/report/columns.h"
#include "ui/views/rows.h"

enum { MIN_POINTS_FOR_CHANGES = 6 }; /* with fewer, no_changes_text() blames the short history */

static const char *point_label(struct arena *arena, const struct machine *machine, size_t point)
{
    return run_set_label(arena, machine_point(machine, point));
}

static const char *brief_point_label(struct arena *arena, const struct machine *machine, size_t point)
{
    return brief_label(arena, machine_point(machine, point));
}

static const char *point_range(struct arena *arena, const struct machine *machine, size_t good, size_t bad)
{
    return range_text(arena, machine_point(machine, good), machine_point(machine, bad));
}

const char *event_range_text(struct arena *arena, const struct event *event)
{
    return point_range(arena, event->machine, event->good, event->bad);
}

static const struct event *event_at(struct cell_context at)
{
    return ((const struct change_row *)at.row)->event;
}

static const struct change *change_at(struct cell_context at)
{
    return ((const struct change_row *)at.row)->change;
}

static struct cell read_machine(struct cell_context at)
{
    return text_cell(event_at(at)->machine->name);
}

static struct cell read_metric_attribute(struct cell_context at)
{
    return metric_cell(change_at(at)->series->metric, (enum metric_attribute)at.variant);
}

static struct cell read_test(struct cell_context at)
{
    return text_cell(change_at(at)->series->test);
}

/* The variant is the offset of a point in struct change. */
static struct cell read_point_label(struct cell_context at)
{
    const size_t point = MEMBER_AT(size_t, change_at(at), at.variant);
    return ranked_cell(point_label(at.arena, event_at(at)->machine, point), (int64_t)point);
}

static struct cell read_brief_order(struct cell_context at)
{
    const struct event *event = event_at(at);
    return ranked_cell(short_label(at.arena, machine_point(event->machine, event->point)),
                       (int64_t)event->point);
}

/* "step" or "drift"; for AS_DISPLAYED, "drift to r40". */
static struct cell read_kind(struct cell_context at)
{
    const struct change *change = change_at(at);
    if (at.variant == AS_DISPLAYED && change->is_drift)
        return text_cell(arena_printf(at.arena, "drift to %s",
                                      brief_point_label(at.arena, event_at(at)->machine, change->last)));
    return text_cell(change->is_drift ? "drift" : "step");
}

/* The variant is the offset of a value in struct change. */
static struct cell read_level(struct cell_context at)
{
    const struct change *change = change_at(at);
    return compared_value_cell(MEMBER_AT(double, change, at.variant), change->series->metric->unit, NAN,
                               relative_change(change->before, change->after));
}

static struct cell read_change(struct cell_context at)
{
    const struct change *change = change_at(at);
    return styled_cell(change_from_cell(change->before, relative_change(change->before, change->after)),
                       verdict_looks[change->verdict].style);
}

static struct cell read_verdict(struct cell_context at)
{
    return verdict_cell(change_at(at)->verdict, at.variant == AS_DISPLAYED);
}

static struct cell read_event_selector(struct cell_context at)
{
    const struct event *event = event_at(at);
    return ranked_cell(arena_printf(at.arena, "%s@%s", event->machine->name,
                                    point_label(at.arena, event->machine, event->point)),
                       (int64_t)event->point);
}

static struct cell read_event_rank(struct cell_context at)
{
    return count_cell(event_at(at)->rank);
}

static struct cell read_bisect_range(struct cell_context at)
{
    const struct event *event = event_at(at);
    return ranked_cell(event_range_text(at.arena, event), (int64_t)event->good);
}

static struct cell read_event_time(struct cell_context at)
{
    return day_cell(run_set_time_cell(machine_point(event_at(at)->machine, event_at(at)->point)));
}

/* `line`, followed by "▲ 2 regressed" and so on. */
static struct styled_line with_verdict_counts(struct arena *arena, struct styled_line line,
                                              const size_t verdicts[VERDICT_COUNT])
{
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (verdicts[verdict])
            styled_line_add(arena, &line, verdict_looks[verdict].style, "%s %zu %s",
                            verdict_looks[verdict].sign, verdicts[verdict], verdict_names[verdict]);
    return line;
}

/* "▲2 ▼1" */
static struct cell read_verdict_counts(struct cell_context at)
{
    struct texts counts = {0};
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (event_at(at)->verdicts[verdict])
            *PUSH(at.arena, &counts) =
                arena_printf(at.arena, "%s%zu", verdict_looks[verdict].sign, event_at(at)->verdicts[verdict]);
    return ranked_cell(texts_join(at.arena, &counts, " "), (int64_t)event_at(at)->count);
}

static struct cell read_test_names(struct cell_context at)
{
    struct texts tests = {0};
    for (size_t i = 0; i < event_at(at)->count; i++)
        *PUSH(at.arena, &tests) = event_at(at)->changes[i]->series->test;
    return text_cell(texts_join(at.arena, &tests, "\n"));
}

const struct note *change_note(const struct change_row *row)
{
    return event_note(row->event, row->change->series->test, row->change->series->metric);
}

/* A part of change_note(), except that the state of a muted series is "muted". */
static struct cell read_note(struct cell_context at)
{
    if (at.variant == NOTE_STATE && change_at(at)->series->metric->is_muted)
        return styled_cell(ranked_cell("muted", STATE_COUNT), STYLE_FAINT);
    return note_cell(change_note(at.row), at.variant);
}

/* A part of the event's note, or else of its only change's. Once the event has recovered, the state is
 * "recovered", unless the event's note has a state beyond "confirmed". */
static struct cell read_event_note(struct cell_context at)
{
    const struct event *event = event_at(at);
    if (at.variant == NOTE_STATE && event_has_recovered(event) &&
        (!event->note || event->note->state <= STATE_CONFIRMED))
        return styled_cell(ranked_cell("recovered", STATE_COUNT), STYLE_GOOD);
    return note_cell(event->note || event->count > 1 ? event->note : change_note(at.row), at.variant);
}

static struct cell read_recovery_point(struct cell_context at)
{
    const size_t point = change_at(at)->recovery;
    if (!point)
        return (struct cell){0};
    const struct run_set recovery = machine_point(event_at(at)->machine, point);
    return ranked_cell((at.variant == AS_NAME ? run_set_label : brief_label)(at.arena, recovery),
                       (int64_t)point);
}

static struct cell read_bisect_command(struct cell_context at)
{
    const struct event *event = event_at(at);
    return text_cell(bisect_command(at.arena, machine_point(event->machine, event->good),
                                    machine_point(event->machine, event->bad)));
}

static struct cell read_commit_subject(struct cell_context at)
{
    const struct commit *commit = machine_point(event_at(at)->machine, event_at(at)->point).order->commit;
    return text_cell(commit ? commit->subject : NULL);
}

#define POINT(member) .read = read_point_label, .variant = offsetof(struct change, member)

/* Programs rely on the sequence of their columns: add new ones at the end. */
static const struct column change_columns[] = {
    {"machine", .read = read_machine},
    {"metric", .read = read_metric_attribute, .variant = METRIC_NAME},
    {"sign", "", read_verdict, AS_DISPLAYED, .is_display_only = true},
    {"test", "Test", read_test, TEST_NAME_LAYOUT},
    {"metric_title", "Metric", read_metric_attribute, METRIC_TITLE, .is_display_only = true, .drop_order = 2,
     .min_width = 9},
    {"order", POINT(first)},
    {"previous_order", POINT(previous)},
    {"kind", .read = read_kind, .variant = AS_NAME},
    {"before", "Before", read_level, offsetof(struct change, before), .drop_order = 4},
    {"after", "After", read_level, offsetof(struct change, after), .drop_order = 3},
    {"change_pct", "Change", .read = read_change},
    {"kind_text", "Kind", read_kind, AS_DISPLAYED, .is_display_only = true, .drop_order = 1, .min_width = 8},
    {"verdict", .read = read_verdict, .variant = AS_NAME},
    {"event", .read = read_event_selector},
    {"rank", .read = read_event_rank},
    {"unit", .read = read_metric_attribute, .variant = METRIC_UNIT},
    {"last_order", POINT(last)},
    {"bisect_from", POINT(good)},
    {"bisect_to", POINT(bad)},
    {"standing", .read = read_metric_attribute, .variant = METRIC_IMPORTANCE},
    {"recovered_order", .read = read_recovery_point, .variant = AS_NAME},
    {"recovered", "Recovered", read_recovery_point, AS_DISPLAYED, .is_display_only = true, .drop_order = 1},
    {"state", "State", .read = read_note, .variant = NOTE_STATE, .is_always_drawn = true},
    {"triage_note", .read = read_note, .variant = NOTE_TEXT},
    {"link", .read = read_note, .variant = NOTE_LINK},
    {"bisect_command", .read = read_bisect_command},
    {"subject", .read = read_commit_subject},
};

/* An event's row is that of its worst change. */
static const struct column event_columns[] = {
    {"machine", .read = read_machine},
    {"sign", "", read_verdict, AS_DISPLAYED, .is_display_only = true},
    {"order", POINT(first)},
    {"time", "Date", read_event_time, .is_always_drawn = true},
    {"brief_order", "Order", read_brief_order, .is_display_only = true, .min_width = 10},
    {"rank", "Rank", read_event_rank, .drops_first = true, .drop_order = 4},
    {"changes", "Tests", read_verdict_counts, .is_always_drawn = true},
    {"worst_change", "Worst", read_change, .is_display_only = true},
    {"test", "Test", read_test, .min_width = 30},
    {"metric", "Metric", read_metric_attribute, METRIC_TITLE, .drops_first = true, .drop_order = 2,
     .min_width = 9},
    {"change_pct", .read = read_change},
    {"kind", "Kind", read_kind, AS_NAME, .drops_first = true, .drop_order = 3},
    {"bisect", "Bisect", read_bisect_range, .drops_first = true, .drop_order = 5},
    {"state", "State", .read = read_event_note, .variant = NOTE_STATE, .is_always_drawn = true},
    {"triage_note", "Triage", read_event_note, NOTE_TEXT, .drops_first = true, .drop_order = 6,
     .min_width = 20},
    {"subject", "Commit", read_commit_subject, .drops_first = true, .drop_order = 7, .min_width = 20},
    {"link", "Link", read_event_note, NOTE_LINK, .drops_first = true, .drop_order = 8},
    {"bisect_command", .read = read_bisect_command},
    {"tests", .read = read_test_names},
};

static uint64_t event_point(const void *row)
{
    return ((const struct change_row *)row)->event->point;
}

static uint64_t identify_change(const void *row)
{
    return series_identity(((const struct change_row *)row)->change->series);
}

static int compare_newest_first(const void *a, const void *b)
{
    return COMPARE(event_point(*(const void *const *)b), event_point(*(const void *const *)a));
}

struct table events_table(struct arena *arena, const struct events *events)
{
    struct table table = IDENTIFIED_TABLE_OF(event_columns, event_point);
    for (size_t i = 0; i < events->count; i++)
        ADD_ROW(arena, &table, struct change_row, &events->items[i], events->items[i].changes[0]);
    sort_items(table.rows.items, table.rows.count, sizeof *table.rows.items, compare_newest_first);
    return table;
}

static uint32_t change_tier(const void *row)
{
    return ((const struct change_row *)row)->change->verdict;
}

struct table changes_table(void)
{
    struct table table = IDENTIFIED_TABLE_OF(change_columns, identify_change);
    table.tier = change_tier;
    return table;
}

void changes_add(struct arena *arena, struct table *table, const struct event *event)
{
    for (size_t i = 0; i < event->count; i++)
        ADD_ROW(arena, table, struct change_row, event, event->changes[i]);
}

struct styled_line event_heading(struct arena *arena, const struct event *event)
{
    struct styled_line line = {0};
    styled_line_add(arena, &line, STYLE_BOLD, "%zu. At %s", event->rank,
                    brief_point_label(arena, event->machine, event->point));
    const struct cell day = day_cell(run_set_time_cell(machine_point(event->machine, event->point)));
    if (day.kind)
        styled_line_add(arena, &line, STYLE_PLAIN, "%s", cell_display(arena, day, 0));
    styled_line_add(arena, &line, STYLE_PLAIN, "bisect %s", event_range_text(arena, event));
    line = with_verdict_counts(arena, line, event->verdicts);
    if (event_has_recovered(event))
        styled_line_add(arena, &line, STYLE_GOOD, "recovered at %s",
                        brief_point_label(arena, event->machine, event->recovery));
    else if (event->recovered_count)
        styled_line_add(arena, &line, STYLE_GOOD, "%zu recovered", event->recovered_count);
    return line;
}

struct styled_line event_details(struct arena *arena, const struct event *event)
{
    const struct run_set good = machine_point(event->machine, event->good),
                         bad = machine_point(event->machine, event->bad);
    const char *command = bisect_command(arena, good, bad);
    struct styled_line line = {0};
    note_add_to_line(arena, &line, event->note);
    if (event->note &&
        !text_equal(event->note->order, machine_point(event->machine, event->point).order->label))
        styled_line_add(arena, &line, STYLE_FAINT, "(noted at @%s)", event->note->order);
    if (command)
        styled_line_add(arena, &line, STYLE_BOLD, "%s", command);
    commits_add_to_line(arena, &line, good, bad);
    return line;
}

struct styled_line event_totals(struct arena *arena, const struct events *events)
{
    struct styled_line line = {0};
    size_t verdicts[VERDICT_COUNT] = {0};
    for (size_t i = 0; i < events->count; i++)
        for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
            verdicts[verdict] += events->items[i].verdicts[verdict];
    styled_line_add(arena, &line, STYLE_PLAIN, "%zu event%s", events->count, plural(events->count));
    return with_verdict_counts(arena, line, verdicts);
}

const char *no_changes_text(const struct machine *machine)
{
    if (machine->has_columns)
        return "Columns have no history. Open a folder of runs, or import them, to see what changed when.";
    if (machine_point_count(machine) < MIN_POINTS_FOR_CHANGES)
        return "No lasting change, but so few orders can hardly show one. The report compares the newest.";
    return "No lasting change. A level needs two orders: the report shows a change at the newest or after "
           "the first.";
}
