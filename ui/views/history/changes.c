#include "ui/views/history/changes.h"

#include "ui/views/catalog/notes.h"
#include "ui/views/catalog/series.h"
#include "ui/views/history/commits.h"
#include "ui/views/report/columns.h"
#include "ui/views/rows.h"

static const char *point_label(struct arena *arena, const struct machine *machine, size_t point)
{
    return run_set_label(arena, machine_point(machine, point));
}

static const char *brief_point_label(struct arena *arena, const struct machine *machine, size_t point)
{
    return brief_label(arena, machine_point(machine, point));
}

static const struct event *event_at(struct cell_context at)
{
    return ((const struct event_change *)at.row)->event;
}

static const struct change *change_at(struct cell_context at)
{
    return ((const struct event_change *)at.row)->change;
}

static struct cell read_machine(struct cell_context at)
{
    const struct inbox_machine *source = ((const struct event_change *)at.row)->source;
    return text_cell(at.variant == AS_NAME ? source->machine->name : source->short_name);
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

/* "step" or "drift"; for AS_DISPLAYED, "drift to r40" or "provisional". */
static struct cell read_kind(struct cell_context at)
{
    const struct change *change = change_at(at);
    if (at.variant == AS_DISPLAYED && change->is_drift)
        return text_cell(arena_printf(at.arena, "drift to %s",
                                      brief_point_label(at.arena, event_at(at)->machine, change->last)));
    return text_cell(change->is_drift ? "drift" : change->is_provisional ? "provisional" : "step");
}

/* The variant is the offset of a value in struct change. */
static struct cell read_level(struct cell_context at)
{
    const struct change *change = change_at(at);
    return compared_value_cell(MEMBER_AT(double, change, at.variant), change->series->metric->unit, NAN,
                               relative_change(change->before, change->after));
}

struct cell read_change_size(struct cell_context at)
{
    const struct change *change = change_at(at);
    return styled_cell(change_from_cell(change->before, relative_change(change->before, change->after)),
                       verdict_looks[change->verdict].style);
}

struct cell read_change_sign(struct cell_context at)
{
    return verdict_cell(change_at(at)->verdict, true);
}

static struct cell read_verdict(struct cell_context at)
{
    return verdict_cell(change_at(at)->verdict, false);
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

static struct cell read_event_time(struct cell_context at)
{
    return time_cell(run_set_date(machine_point(event_at(at)->machine, event_at(at)->point)));
}

/* A part of change_note(), except that the state of a muted series is "muted". */
static struct cell read_note(struct cell_context at)
{
    if (at.variant == NOTE_STATE && change_at(at)->series->metric->is_muted)
        return styled_cell(ranked_cell("muted", STATE_COUNT), STYLE_FAINT);
    return note_cell(change_note(at.row), at.variant);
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

/* The variant is the offset of a text in struct commit. */
static struct cell read_commit_text(struct cell_context at)
{
    const struct commit *commit = machine_point(event_at(at)->machine, event_at(at)->point).order->commit;
    const char *text = commit ? MEMBER_AT(const char *, commit, at.variant) : NULL;
    return text_cell(text && *text ? text : NULL);
}

#define POINT(member) .read = read_point_label, .variant = offsetof(struct change, member)

/* Programs rely on the sequence of their columns: add new ones at the end. */
static const struct column change_columns[] = {
    {"machine", .read = read_machine, .variant = AS_NAME},
    {"metric", .read = read_metric_attribute, .variant = METRIC_NAME},
    {"sign", "", read_change_sign, .is_display_only = true},
    {"test", "Test", read_test, TEST_NAME_LAYOUT},
    {"machine_name", "Machine", read_machine, AS_DISPLAYED, .is_display_only = true, .is_always_drawn = true,
     .min_width = 10},
    {"metric_title", "Metric", read_metric_attribute, METRIC_TITLE, .is_display_only = true, .drop_order = 2,
     .min_width = 9},
    {"order", POINT(first)},
    {"previous_order", POINT(previous)},
    {"kind", .read = read_kind, .variant = AS_NAME},
    {"before", "Before", read_level, offsetof(struct change, before), .drop_order = 4},
    {"after", "After", read_level, offsetof(struct change, after), .drop_order = 3},
    {"change_pct", "Change", .read = read_change_size},
    {"kind_text", "Kind", read_kind, AS_DISPLAYED, .is_display_only = true, .drop_order = 1, .min_width = 8},
    {"verdict", .read = read_verdict},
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
    {"subject", .read = read_commit_text, .variant = offsetof(struct commit, subject)},
    {"time", .read = read_event_time},
    {"url", .read = read_commit_text, .variant = offsetof(struct commit, url)},
    {"culprit", .read = read_note, .variant = NOTE_CULPRIT},
};

static uint64_t identify_change(const void *row)
{
    const struct event_change *found = row;
    return hash_string(series_identity(found->change->series), found->event->machine->name);
}

/* Open changes are the least mild. */
static uint32_t change_tier(const void *row)
{
    const struct event_change *found = row;
    return found->change->verdict + (change_has_state(found, 1U << STATE_OPEN) ? 0 : VERDICT_COUNT);
}

struct table changes_table(void)
{
    struct table table = IDENTIFIED_TABLE_OF(change_columns, identify_change);
    table.tier = change_tier;
    return table;
}

struct table group_changes_table(struct arena *arena, const struct event_group *group)
{
    struct table table = changes_table();
    for (size_t i = 0; i < group->changes.count; i++)
        *PUSH(arena, &table.rows) = &group->changes.items[i];
    if (group->members.count == 1)
        table_hide_column(arena, &table, "machine_name");
    return table;
}
