#include "ui/views/history/changes.h"

#include <string.h>

#include "ui/views/history/commits.h"
#include "ui/views/catalog/notes.h"
#include "ui/views/report/columns.h"
#include "ui/views/catalog/series.h"

enum { FEWEST_TELLING_STOPS = 6 };
enum { AS_NAME, AS_DISPLAYED };

struct events survey_events(struct arena *arena, const struct survey *survey,
                            const struct selection *selection, bool with_minor)
{
    VEC(const struct change *) chosen = {0};
    for (size_t i = 0; i < survey->changes.count; i++) {
        const struct series *series = survey->changes.items[i].series;
        const bool is_wanted = with_minor || !selection_folds(selection, series->quantity);
        if (is_wanted && selection_holds(selection, series->test, series->quantity))
            *PUSH(arena, &chosen) = &survey->changes.items[i];
    }
    return events_of(arena, survey->machine, chosen.items, chosen.count);
}

static const char *stop_label(struct arena *arena, const struct machine *machine, size_t stop)
{
    return pick_label(arena, machine_stop(machine, stop));
}

static const char *brief_stop(struct arena *arena, const struct machine *machine, size_t stop)
{
    return brief_label(arena, machine_stop(machine, stop));
}

static const char *stop_range(struct arena *arena, const struct machine *machine, size_t good, size_t bad)
{
    return range_text(arena, machine_stop(machine, good), machine_stop(machine, bad));
}

static const struct event *event_at(struct place at)
{
    return ((const struct change_row *)at.row)->event;
}

static const struct change *change_at(struct place at)
{
    return ((const struct change_row *)at.row)->change;
}

static struct cell read_machine(struct place at)
{
    return text_cell(event_at(at)->machine->name);
}

static struct cell read_trait(struct place at)
{
    return trait_cell(change_at(at)->series->quantity, (enum trait)at.variant);
}

static struct cell read_test(struct place at)
{
    return text_cell(change_at(at)->series->test);
}

/* The variant is the offset of a stop in struct change. */
static struct cell read_stop(struct place at)
{
    const size_t stop = *(const size_t *)(const void *)((const char *)change_at(at) + at.variant);
    return ranked_cell(stop_label(at.arena, event_at(at)->machine, stop), (int64_t)stop);
}

static struct cell read_brief_order(struct place at)
{
    return ranked_cell(brief_stop(at.arena, event_at(at)->machine, event_at(at)->stop),
                       (int64_t)event_at(at)->stop);
}

static struct cell read_kind(struct place at)
{
    const struct change *change = change_at(at);
    if (at.variant == AS_DISPLAYED && change->is_drift)
        return text_cell(
            arena_printf(at.arena, "drift to %s", brief_stop(at.arena, event_at(at)->machine, change->last)));
    return text_cell(change->is_drift ? "drift" : "step");
}

static struct cell read_before(struct place at)
{
    return value_cell(change_at(at)->before, change_at(at)->series->quantity->unit);
}

static struct cell read_after(struct place at)
{
    return value_cell(change_at(at)->after, change_at(at)->series->quantity->unit);
}

static struct cell read_change(struct place at)
{
    const struct change *change = change_at(at);
    return styled(change_cell(relative_change(change->before, change->after)),
                  verdict_looks[change->verdict].style);
}

static struct cell read_verdict(struct place at)
{
    return verdict_cell(change_at(at)->verdict, at.variant == AS_DISPLAYED);
}

static struct cell read_selector(struct place at)
{
    const struct event *event = event_at(at);
    return ranked_cell(arena_printf(at.arena, "%s@%s", event->machine->name,
                                    stop_label(at.arena, event->machine, event->stop)),
                       (int64_t)event->stop);
}

static struct cell read_rank(struct place at)
{
    return count_cell(event_at(at)->rank);
}

static struct cell read_range(struct place at)
{
    const struct event *event = event_at(at);
    return ranked_cell(stop_range(at.arena, event->machine, event->good, event->bad), (int64_t)event->good);
}

static struct cell read_time(struct place at)
{
    const struct pick pick = machine_stop(event_at(at)->machine, event_at(at)->stop);
    return time_cell(pick.run ? pick_runs(pick).first->time : pick.order->time);
}

static struct phrases count_phrases(struct arena *arena, struct phrases phrases,
                                    const size_t verdicts[VERDICT_COUNT])
{
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (verdicts[verdict])
            phrases_add(arena, &phrases, verdict_looks[verdict].style, "%s %zu %s",
                        verdict_looks[verdict].sign, verdicts[verdict], verdict_names[verdict]);
    return phrases;
}

/* "▲2 ▼1" */
static struct cell read_counts(struct place at)
{
    struct texts counts = {0};
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (event_at(at)->verdicts[verdict])
            *PUSH(at.arena, &counts) =
                arena_printf(at.arena, "%s%zu", verdict_looks[verdict].sign, event_at(at)->verdicts[verdict]);
    return ranked_cell(texts_join(at.arena, &counts, " "), (int64_t)event_at(at)->count);
}

static struct cell read_tests(struct place at)
{
    struct texts tests = {0};
    for (size_t i = 0; i < event_at(at)->count; i++)
        *PUSH(at.arena, &tests) = event_at(at)->changes[i]->series->test;
    return text_cell(texts_join(at.arena, &tests, "\n"));
}

const struct note *change_note(const struct change_row *row)
{
    return event_note(row->event, row->change->series->test, row->change->series->quantity);
}

static struct cell read_note(struct place at)
{
    if (at.variant == NOTE_STATE && change_at(at)->series->quantity->is_muted)
        return styled(ranked_cell("muted", STATE_COUNT), STYLE_FAINT);
    return note_cell(change_note(at.row), at.variant);
}

static struct cell read_event_note(struct place at)
{
    const struct event *event = event_at(at);
    if (at.variant == NOTE_STATE && event_has_recovered(event) &&
        (!event->note || event->note->state <= STATE_CONFIRMED))
        return styled(ranked_cell("recovered", STATE_COUNT), STYLE_GOOD);
    return note_cell(event->note || event->count > 1 ? event->note : change_note(at.row), at.variant);
}

static struct cell read_recovery(struct place at)
{
    const size_t stop = change_at(at)->recovered;
    return stop ? ranked_cell((at.variant == AS_NAME ? stop_label : brief_stop)(at.arena,
                                                                                event_at(at)->machine, stop),
                              (int64_t)stop)
                : (struct cell){0};
}

static struct cell read_command(struct place at)
{
    const struct event *event = event_at(at);
    return text_cell(bisect_command(at.arena, machine_stop(event->machine, event->good),
                                    machine_stop(event->machine, event->bad)));
}

static struct cell read_subject(struct place at)
{
    const struct commit *commit = machine_stop(event_at(at)->machine, event_at(at)->stop).order->commit;
    return text_cell(commit ? commit->subject : NULL);
}

#define STOP(member) .read = read_stop, .variant = offsetof(struct change, member)

/* Programs rely on the sequence of their columns: add new ones at the end. */
static const struct column change_columns[] = {
    {"machine", .read = read_machine},
    {"metric", .read = read_trait, .variant = TRAIT_METRIC},
    {"sign", "", read_verdict, AS_DISPLAYED, .is_decoration = true},
    {"test", "Test", read_test, .min_width = 22},
    {"metric_title", "Metric", read_trait, TRAIT_TITLE, .is_decoration = true, .drop_order = 2,
     .min_width = 9},
    {"order", STOP(first)},
    {"previous_order", STOP(previous)},
    {"kind", .read = read_kind, .variant = AS_NAME},
    {"before", "Before", read_before, .drop_order = 4},
    {"after", "After", read_after, .drop_order = 3},
    {"change_pct", "Change", .read = read_change},
    {"kind_text", "Kind", read_kind, AS_DISPLAYED, .is_decoration = true, .drop_order = 1, .min_width = 8},
    {"verdict", .read = read_verdict, .variant = AS_NAME},
    {"event", .read = read_selector},
    {"rank", .read = read_rank},
    {"unit", .read = read_trait, .variant = TRAIT_UNIT},
    {"last_order", STOP(last)},
    {"bisect_from", STOP(good)},
    {"bisect_to", STOP(bad)},
    {"standing", .read = read_trait, .variant = TRAIT_STANDING},
    {"recovered_order", .read = read_recovery, .variant = AS_NAME},
    {"recovered", "Recovered", read_recovery, AS_DISPLAYED, .is_decoration = true, .drop_order = 1},
    {"state", "State", .read = read_note, .variant = NOTE_STATE},
    {"triage_note", .read = read_note, .variant = NOTE_TEXT},
    {"link", .read = read_note, .variant = NOTE_LINK},
    {"bisect_command", .read = read_command},
    {"subject", .read = read_subject},
};

/* An event's row is that of its worst change. */
static const struct column event_columns[] = {
    {"machine", .read = read_machine},
    {"sign", "", read_verdict, AS_DISPLAYED, .is_decoration = true},
    {"order", STOP(first)},
    {"brief_order", "Order", read_brief_order, .is_decoration = true, .min_width = 10},
    {"time", "Time (UTC)", read_time, .is_luxury = true, .drop_order = 5},
    {"rank", "Rank", read_rank, .drop_order = 2},
    {"changes", "Tests", .read = read_counts},
    {"test", "Worst", read_test, .min_width = 18},
    {"metric", "Metric", read_trait, TRAIT_TITLE, .drop_order = 4, .min_width = 9},
    {"change_pct", "Change", .read = read_change},
    {"kind", "Kind", read_kind, AS_NAME, .drop_order = 3},
    {"bisect", "Bisect", read_range, .drop_order = 1, .min_width = 12},
    {"state", "State", .read = read_event_note, .variant = NOTE_STATE},
    {"triage_note", "Triage", read_event_note, NOTE_TEXT, .is_luxury = true, .drop_order = 6,
     .min_width = 20},
    {"subject", "Commit", read_subject, .is_luxury = true, .drop_order = 7, .min_width = 20},
    {"link", "Link", read_event_note, NOTE_LINK, .is_luxury = true, .drop_order = 8},
    {"bisect_command", .read = read_command},
    {"tests", .read = read_tests},
};

static void add_row(struct arena *arena, struct table *table, struct change_row row)
{
    *PUSH(arena, &table->rows) = memcpy(NEW(arena, struct change_row, 1), &row, sizeof row);
}

static uint64_t identify_event(const void *row)
{
    return ((const struct change_row *)row)->event->stop;
}

static uint64_t identify_change(const void *row)
{
    return series_identity(((const struct change_row *)row)->change->series);
}

static int compare_newest_first(const void *a, const void *b)
{
    return COMPARE(identify_event(*(const void *const *)b), identify_event(*(const void *const *)a));
}

struct table events_table(struct arena *arena, const struct events *events)
{
    struct table table = TABLE_OF(event_columns);
    table.identify = identify_event;
    for (size_t i = 0; i < events->count; i++)
        add_row(arena, &table, (struct change_row){&events->items[i], events->items[i].changes[0]});
    sort_items(table.rows.items, table.rows.count, sizeof *table.rows.items, compare_newest_first);
    return table;
}

struct table changes_table(void)
{
    struct table table = TABLE_OF(change_columns);
    table.identify = identify_change;
    return table;
}

void changes_add(struct arena *arena, struct table *table, const struct event *event)
{
    for (size_t i = 0; i < event->count; i++)
        add_row(arena, table, (struct change_row){event, event->changes[i]});
}

struct phrases event_phrases(struct arena *arena, const struct event *event)
{
    struct phrases phrases = {0};
    phrases_add(arena, &phrases, STYLE_BOLD, "%zu. At %s", event->rank,
                stop_label(arena, event->machine, event->stop));
    phrases_add(arena, &phrases, STYLE_PLAIN, "bisect %s",
                stop_range(arena, event->machine, event->good, event->bad));
    phrases = count_phrases(arena, phrases, event->verdicts);
    if (event_has_recovered(event))
        phrases_add(arena, &phrases, STYLE_GOOD, "recovered at %s",
                    brief_stop(arena, event->machine, event->recovery));
    else if (event->recovered)
        phrases_add(arena, &phrases, STYLE_GOOD, "%zu recovered", event->recovered);
    return phrases;
}

struct phrases event_details(struct arena *arena, const struct event *event)
{
    const struct pick good = machine_stop(event->machine, event->good),
                      bad = machine_stop(event->machine, event->bad);
    const char *command = bisect_command(arena, good, bad);
    struct phrases phrases = {0};
    note_add_phrases(arena, &phrases, event->note);
    if (event->note &&
        !text_equal(event->note->order, machine_stop(event->machine, event->stop).order->label))
        phrases_add(arena, &phrases, STYLE_FAINT, "(noted at @%s)", event->note->order);
    if (command)
        phrases_add(arena, &phrases, STYLE_BOLD, "%s", command);
    range_add_phrases(arena, &phrases, good, bad);
    return phrases;
}

struct phrases events_phrases(struct arena *arena, const struct events *events)
{
    struct phrases phrases = {0};
    size_t verdicts[VERDICT_COUNT] = {0};
    for (size_t i = 0; i < events->count; i++)
        for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
            verdicts[verdict] += events->items[i].verdicts[verdict];
    phrases_add(arena, &phrases, STYLE_PLAIN, "%zu event%s", events->count, plural(events->count));
    return count_phrases(arena, phrases, verdicts);
}

struct phrases change_phrases(struct arena *arena, const struct machine *machine,
                              const struct changes *changes)
{
    struct phrases phrases = {0};
    for (size_t i = changes->count; i-- > 0;) {
        const struct change *change = &changes->items[i];
        const struct verdict_look *look = &verdict_looks[change->verdict];
        const char *size =
            cell_for_people(arena, change_cell(relative_change(change->before, change->after)), 0);
        phrases_add(arena, &phrases, look->style, "%s %s %s %s", look->sign, *size ? size : "from 0",
                    change->is_drift ? "drift over" : "at",
                    change->is_drift ? stop_range(arena, machine, change->previous, change->last)
                                     : brief_stop(arena, machine, change->first));
    }
    return phrases;
}

const char *no_changes_text(const struct machine *machine)
{
    if (machine->basis == BY_COLUMN)
        return "Columns have no history. Open a folder of runs, or import them, to see what changed when.";
    if (machine_stop_count(machine) < FEWEST_TELLING_STOPS)
        return "No lasting change, but so few orders can hardly show one. The report compares the newest.";
    return "No lasting change. One at the newest order shows in the report, and here once it has lasted.";
}
