#include "ui/views/history/events.h"

#include <math.h>

#include "ui/views/catalog/notes.h"
#include "ui/views/history/changes.h"
#include "ui/views/history/commits.h"
#include "ui/views/report/columns.h"
#include "ui/views/rows.h"

enum { MIN_POINTS_FOR_CHANGES = 6 }; /* with fewer, no_changes_text() blames the short history */
enum { MAX_NAMED_MACHINES = 3, MIN_MACHINES_WIDTH = 11, MAX_MACHINES_WIDTH = 26 };
enum {
    AS_DAY_AND_MONTH = AS_DISPLAYED + 1,
    AS_COUNT
}; /* further variants, of the date and of the machines */

const char *const event_status_names[EVENT_STATUS_COUNT] = {
    "open", "triaged", "recovered", "improved", "small", "likely", "retired",
};

static const struct event_group *group_at(struct cell_context at)
{
    return ((const struct listed_event *)at.row)->group;
}

/* The same cell's context in the table of changes, for the event's worst change. */
static struct cell_context at_worst_change(struct cell_context at)
{
    return (struct cell_context){group_at(at)->changes.items, at.variant, at.arena};
}

static struct cell read_mark(struct cell_context at)
{
    const bool is_marked = ((const struct listed_event *)at.row)->is_marked;
    return styled_cell(text_cell(is_marked ? "√" : group_at(at)->is_new ? "●" : NULL), STYLE_BOLD);
}

static struct cell read_sign(struct cell_context at)
{
    return read_change_sign(at_worst_change(at));
}

struct cell event_size_cell(struct arena *arena, const struct event_group *group)
{
    const struct cell size = read_change_size((struct cell_context){group->changes.items, 0, arena});
    return size.kind ? size : styled_cell(text_cell("from 0"), STYLE_BAD);
}

static struct cell read_worst_size(struct cell_context at)
{
    return at.variant == AS_NAME ? read_change_size(at_worst_change(at))
                                 : event_size_cell(at.arena, group_at(at));
}

static struct cell read_worst_test(struct cell_context at)
{
    return text_cell(group_at(at)->changes.items->change->series->test);
}

static struct cell read_date(struct cell_context at)
{
    const int64_t time = group_at(at)->time;
    if (at.variant == AS_DAY_AND_MONTH && time != NO_TIME)
        return ranked_cell(arena_printf(at.arena, "%6s", date_day(time, false).text), time);
    return day_cell(time_cell(time));
}

static struct cell read_order(struct cell_context at)
{
    const struct run_set start = event_group_start(group_at(at));
    return ranked_cell((at.variant == AS_NAME ? run_set_label : short_label)(at.arena, start),
                       group_at(at)->time == NO_TIME ? (int64_t)run_set_point_index(start)
                                                     : group_at(at)->time);
}

static const struct commit *commit_of(const struct event_group *group)
{
    return event_group_start(group).order->commit;
}

static bool has_text(const char *text)
{
    return text && *text;
}

static struct cell read_subject(struct cell_context at)
{
    const struct commit *commit = commit_of(group_at(at));
    return text_cell(commit && has_text(commit->subject) ? commit->subject : NULL);
}

static struct cell read_url(struct cell_context at)
{
    const struct commit *commit = commit_of(group_at(at));
    return text_cell(commit && has_text(commit->url) ? commit->url : NULL);
}

static struct cell read_machines(struct cell_context at)
{
    const struct event_group *group = group_at(at);
    struct texts names = {0};
    for (size_t i = 0; i < group->members.count; i++) {
        const struct inbox_machine *source = group->members.items[i].source;
        *PUSH(at.arena, &names) = at.variant == AS_NAME ? source->machine->name : source->short_name;
    }
    const char *text = texts_join(at.arena, &names, at.variant == AS_NAME ? "\n" : ", ");
    if (at.variant != AS_NAME && names.count > 1 &&
        (at.variant == AS_COUNT || text_width(at.arena, text) > MAX_MACHINES_WIDTH))
        return ranked_cell(arena_printf(at.arena, "%zu machines", names.count), (int64_t)names.count);
    return ranked_cell(text, (int64_t)names.count);
}

/* "▲2 ▼1" */
static const char *counts_text(struct arena *arena, const size_t verdicts[VERDICT_COUNT])
{
    struct texts counts = {0};
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (verdicts[verdict])
            *PUSH(arena, &counts) =
                arena_printf(arena, "%s%zu", verdict_looks[verdict].sign, verdicts[verdict]);
    return texts_join(arena, &counts, " ");
}

static struct cell read_counts(struct cell_context at)
{
    return ranked_cell(counts_text(at.arena, group_at(at)->verdicts), (int64_t)group_at(at)->changes.count);
}

static size_t count_recovered(const struct event_group *group)
{
    size_t count = 0;
    for (size_t i = 0; i < group->changes.count; i++)
        count += group->changes.items[i].change->recovery != 0;
    return count;
}

/* Why an event without a note is folded, or may matter less than it seems; NULL if neither applies. */
static const char *qualification(struct arena *arena, const struct event_group *group)
{
    if (group->status >= EVENT_SMALL)
        return event_status_names[group->status];
    if (group->changes.items->change->is_provisional)
        return "provisional";
    return count_recovered(group) ? arena_printf(arena, "%zu recovered", count_recovered(group)) : NULL;
}

/* The note's state, unless the event has recovered and that state is not beyond "confirmed". */
static struct cell read_state(struct cell_context at)
{
    const struct event_group *group = group_at(at);
    if (group->recovery.order && (!group->note || group->note->state <= STATE_CONFIRMED))
        return styled_cell(ranked_cell("recovered", STATE_COUNT), STYLE_GOOD);
    if (group->note)
        return note_cell(group->note, NOTE_STATE);
    return styled_cell(ranked_cell(qualification(at.arena, group), STATE_COUNT), STYLE_FAINT);
}

static struct cell read_recovery(struct cell_context at)
{
    const struct run_set recovery = group_at(at)->recovery;
    return text_cell(recovery.order ? short_label(at.arena, recovery) : NULL);
}

static struct cell read_note_part(struct cell_context at)
{
    return note_cell(group_at(at)->note, at.variant);
}

/* Of the members that began at the group's own order, the one with the shortest range to bisect. */
static const struct event *narrowest_event(const struct event_group *group)
{
    const struct event *best = group->members.items->event;
    const char *label = event_group_start(group).order->label;
    for (size_t i = 1; i < group->members.count; i++) {
        const struct event *event = group->members.items[i].event;
        const int64_t good = run_set_date(machine_point(event->machine, event->good)),
                      best_good = run_set_date(machine_point(best->machine, best->good));
        if (text_equal(machine_point(event->machine, event->point).order->label, label) &&
            (event->bad - event->good != best->bad - best->good
                 ? event->bad - event->good < best->bad - best->good
                 : good > best_good))
            best = event;
    }
    return best;
}

static struct cell read_bisect_command(struct cell_context at)
{
    const struct event *event = narrowest_event(group_at(at));
    return text_cell(bisect_command(at.arena, machine_point(event->machine, event->good),
                                    machine_point(event->machine, event->bad)));
}

static struct cell read_test_names(struct cell_context at)
{
    struct texts tests = {0};
    for (size_t i = 0; i < group_at(at)->changes.count; i++)
        *PUSH(at.arena, &tests) = group_at(at)->changes.items[i].change->series->test;
    return text_cell(texts_join(at.arena, &tests, "\n"));
}

static const struct column columns[] = {
    {"mark", "", read_mark, .is_display_only = true, .is_always_drawn = true},
    {"sign", "", read_sign, .is_display_only = true, .is_always_drawn = true},
    {"time", .read = read_date},
    {"day", "Date", read_date, AS_DISPLAYED, .is_display_only = true, .is_always_drawn = true},
    {"order", .read = read_order, .variant = AS_NAME},
    {"brief_order", "Order", read_order, AS_DISPLAYED, .is_display_only = true, .is_always_drawn = true,
     .min_width = 10},
    {"subject", "Subject", read_subject, .is_always_drawn = true, .is_prose = true, .min_width = 16},
    {"machines", .read = read_machines, .variant = AS_NAME},
    {"machine_names", "Machines", read_machines, AS_DISPLAYED, .is_display_only = true,
     .is_always_drawn = true, .min_width = MAX_MACHINES_WIDTH},
    {"changes", "Tests", read_counts, .is_always_drawn = true},
    {"change_pct", .read = read_worst_size, .variant = AS_NAME},
    {"worst_change", "Worst", read_worst_size, AS_DISPLAYED, .is_display_only = true,
     .is_always_drawn = true},
    {"state", "State", .read = read_state, .is_always_drawn = true},
    {"triage_note", "Note", read_note_part, NOTE_TEXT, .is_always_drawn = true, .is_prose = true,
     .drop_order = 1, .min_width = 16},
    {"test", "Worst test", read_worst_test, .is_always_drawn = true, .drop_order = 2, .min_width = 24},
    {"recovered_order", "Recovered at", read_recovery, .is_always_drawn = true, .drops_first = true,
     .drop_order = 4},
    {"culprit", "Culprit", read_note_part, NOTE_CULPRIT, .is_always_drawn = true, .drops_first = true,
     .drop_order = 3},
    {"link", "Link", read_note_part, NOTE_LINK, .is_always_drawn = true, .drops_first = true,
     .drop_order = 3},
    {"url", .read = read_url},
    {"bisect_command", .read = read_bisect_command},
    {"tests", .read = read_test_names},
};

uint64_t event_identity(const struct event_group *group)
{
    const struct run_set start = event_group_start(group);
    const uint64_t seed = start.run ? hash_string(start.run, start.order->machine->name) : 0;
    return hash_string(seed, start.order->label);
}

static uint64_t identify(const void *row)
{
    return event_identity(((const struct listed_event *)row)->group);
}

struct table events_table(void)
{
    return IDENTIFIED_TABLE_OF(columns, identify);
}

static const struct event_group *group_of_row(const struct table *table, size_t row)
{
    return ((const struct listed_event *)table->rows.items[row])->group;
}

static struct column *column_to_change(struct arena *arena, struct table *table, const char *name)
{
    struct column *own = table_copy_columns(arena, table);
    return own + (table_column(table, name) - own);
}

void events_table_fit_machines(struct arena *arena, struct table *table,
                               const struct inbox_machines *machines)
{
    struct column *names = column_to_change(arena, table, "machine_names");
    names->title = machines->count > 1 ? names->title : NULL;
    for (size_t i = 0; i < table->rows.count; i++) {
        const struct commit *commit = commit_of(group_of_row(table, i));
        if (commit && has_text(commit->subject)) {
            names->variant = AS_COUNT;
            names->min_width = MIN_MACHINES_WIDTH;
        }
    }
}

void events_table_drop_years(struct arena *arena, struct table *table, int64_t newest)
{
    enum { MAX_DAYS = 300 }; /* so that no month's name stands for two months */
    for (size_t i = 0; i < table->rows.count; i++) {
        const int64_t time = group_of_row(table, i)->time;
        if (time != NO_TIME && fabs((double)newest - (double)time) > MAX_DAYS * SECONDS_PER_DAY)
            return;
    }
    column_to_change(arena, table, "day")->variant = AS_DAY_AND_MONTH;
}

struct styled_line event_heading(struct arena *arena, const struct event_group *group)
{
    const struct commit *commit = commit_of(group);
    struct styled_line line = {0};
    styled_line_add(arena, &line, STYLE_BOLD, "At %s", brief_label(arena, event_group_start(group)));
    if (group->time != NO_TIME)
        styled_line_add(arena, &line, STYLE_PLAIN, "%s", date_only(group->time).text);
    if (commit && has_text(commit->subject))
        styled_line_add(arena, &line, STYLE_BOLD, "%s", commit->subject);
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (group->verdicts[verdict])
            styled_line_add(arena, &line, verdict_looks[verdict].style, "%s %zu %s",
                            verdict_looks[verdict].sign, group->verdicts[verdict], verdict_names[verdict]);
    const size_t recovered = count_recovered(group);
    if (group->recovery.order)
        styled_line_add(arena, &line, STYLE_GOOD, "recovered at %s", brief_label(arena, group->recovery));
    else if (recovered)
        styled_line_add(arena, &line, STYLE_GOOD, "%zu recovered", recovered);
    return line;
}

static bool is_noted_at_a_start(const struct event_group *group)
{
    for (size_t i = 0; i < group->members.count; i++) {
        const struct event *event = group->members.items[i].event;
        if (text_equal(group->note->order, machine_point(event->machine, event->point).order->label))
            return true;
    }
    return false;
}

/* `benchtop bisect` follows only regressions, and needs commits. Any other range is only named. */
static const char *bisection_text(struct arena *arena, const struct event_group *group, struct run_set good,
                                  struct run_set bad)
{
    const bool is_worse = VERDICT_BIT(group->changes.items->change->verdict) & WORSE_VERDICTS;
    if (!bisect_command(arena, good, bad))
        return arena_printf(arena, "bisect %s", range_text(arena, good, bad));
    return arena_printf(arena, "%sbisect %s", is_worse ? "benchtop " : "", revision_range(arena, good, bad));
}

struct styled_line event_details(struct arena *arena, const struct event_group *group)
{
    const struct event *event = narrowest_event(group);
    const struct run_set good = machine_point(event->machine, event->good),
                         bad = machine_point(event->machine, event->bad);
    const struct commit *commit = commit_of(group);
    struct styled_line line = {0};
    note_add_to_line(arena, &line, group->note);
    if (group->note && !is_noted_at_a_start(group))
        styled_line_add(arena, &line, STYLE_FAINT, "(noted at @%s)", group->note->order);
    if (group->changes.items->change->is_provisional)
        styled_line_add(arena, &line, STYLE_FAINT, "provisional: too new to know that it lasts");
    styled_line_add(arena, &line, STYLE_PLAIN, "%s", bisection_text(arena, group, good, bad));
    if (bad.order->commit != commit) /* the heading has described `commit` */
        commits_add_to_line(arena, &line, good, bad);
    else if (count_commits(good, bad))
        styled_line_add(arena, &line, STYLE_FAINT, "%zu commit%s", count_commits(good, bad),
                        plural(count_commits(good, bad)));
    if (commit && has_text(commit->url))
        styled_line_add(arena, &line, STYLE_UNDERLINED, "%s", commit->url);
    return line;
}

const char *event_machines_text(struct arena *arena, const struct event_group *group, bool are_names_short)
{
    struct texts parts = {0};
    for (const struct machine_event *member = group->members.items;
         member < group->members.items + group->members.count; member++) {
        const char *name = are_names_short ? member->source->short_name : member->source->machine->name;
        *PUSH(arena, &parts) =
            group->members.count == 1
                ? name
                : arena_printf(arena, "%s (%s)", name, counts_text(arena, member->event->verdicts));
    }
    return arena_printf(arena, "on %s", texts_join(arena, &parts, ", "));
}

struct styled_line inbox_title(struct arena *arena, const struct inbox_machines *machines,
                               const struct since *since)
{
    struct styled_line line = {0};
    styled_line_add(arena, &line, STYLE_BOLD, "%s",
                    machines->count == 1 ? machines->items->machine->name
                                         : arena_printf(arena, "%zu machines", machines->count));
    if (since->is_stated)
        styled_line_add(arena, &line, STYLE_PLAIN, "since %s",
                        since->order ? since->order : date_day(since->time, true).text);
    const int64_t newest = inbox_newest_run(machines);
    if (since->is_stated && !since->order && newest != NO_TIME && newest < since->time)
        styled_line_add(arena, &line, STYLE_BAD, "no runs after %s", date_day(newest, true).text);
    return line;
}

void silent_machines_add_to_line(struct arena *arena, struct styled_line *line,
                                 const struct inbox_machines *machines)
{
    struct texts names = {0};
    for (const struct inbox_machine *entry = machines->items; entry < machines->items + machines->count;
         entry++)
        if (entry->activity == MACHINE_SILENT)
            *PUSH(arena, &names) =
                arena_printf(arena, "%s since %s", entry->short_name, date_day(entry->last_run, false).text);
    const size_t count = names.count;
    names.count = MIN(count, MAX_NAMED_MACHINES);
    if (count)
        styled_line_add(arena, line, verdict_looks[VERDICT_UNSURE].style, "No runs from %s%s",
                        texts_join(arena, &names, ", "),
                        count > names.count ? arena_printf(arena, " and %zu more", count - names.count) : "");
}

const char *no_changes_text(const struct inbox_machines *machines)
{
    size_t most_points = 0;
    for (size_t i = 0; i < machines->count; i++)
        most_points = MAX(most_points, machine_point_count(machines->items[i].machine));
    if (machines->items->machine->has_columns)
        return "Columns have no history. Open a folder of runs, or import them, to see what changed when.";
    if (most_points < MIN_POINTS_FOR_CHANGES)
        return "No lasting change, but so few orders can hardly show one. The report compares the newest.";
    return "No lasting change. A level needs two orders: the report shows a change at the newest or after "
           "the first.";
}
