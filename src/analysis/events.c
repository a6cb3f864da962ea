#include "src/analysis/events.h"

#include <math.h>

#include "src/stats/robust.h"

enum { MAX_LATE_ORDERS = 32 }; /* that a bisection is expected to add */

static int compare_by_point_then_worst(const void *a, const void *b)
{
    const struct change *left = *(const struct change *const *)a, *right = *(const struct change *const *)b;
    const int sign = COMPARE(left->first, right->first);
    return sign ? sign : compare_changes_worst_first(left, right);
}

bool event_has_recovered(const struct event *event)
{
    return event->recovered_count &&
           event->recovered_count == event->count - event->verdicts[VERDICT_IMPROVED];
}

static int compare_worst_first(const void *a, const void *b)
{
    const struct event *left = a, *right = b;
    int sign = COMPARE(event_has_recovered(left), event_has_recovered(right));
    sign = sign ? sign : COMPARE(left->changes[0]->verdict, right->changes[0]->verdict);
    sign = sign ? sign : COMPARE(right->severity, left->severity);
    return sign ? sign : COMPARE(right->point, left->point);
}

/* Counts the change. No change adds more severity than a doubling, so that a
 * broad event outranks one broken benchmark. */
static void add_to_event(struct event *event, const struct change *change)
{
    event->count++;
    event->verdicts[change->verdict]++;
    event->recovered_count += change->recovery != 0;
    event->recovery = MAX(event->recovery, change->recovery);
    if (change->verdict == event->changes[0]->verdict && !change->recovery)
        event->severity += fmin(change_log_size(change), M_LN2);
}

/* Sets the range to bisect. It holds each step from its previous point on, and every point at which at least
 * half of the steps can lie. Drifts count only in an event without steps, whose range holds them all. */
static void set_bisect_range(struct event *event)
{
    struct arena scratch = {0};
    double *goods = NEW(&scratch, double, event->count), *bads = NEW(&scratch, double, event->count);
    size_t steps = 0, previous = event->point;
    event->good = event->bad = event->point;
    for (size_t i = 0; i < event->count; i++) {
        const struct change *change = event->changes[i];
        event->good = MIN(event->good, change->good);
        event->bad = MAX(event->bad, change->bad);
        if (change->is_drift)
            continue;
        previous = MIN(previous, change->previous);
        goods[steps] = (double)change->good;
        bads[steps++] = (double)change->bad;
    }
    if (steps) {
        const size_t good = (size_t)select_nth(goods, steps, (steps - 1) / 2);
        event->good = MIN(good, previous);
        event->bad = (size_t)select_nth(bads, steps, steps / 2);
    }
    arena_release(&scratch);
}

/* Sets the points whose notes belong to the event: its range to bisect, and later points where it may have
 * seemed to begin until late imports came. The range stops at the point of any other event. */
static void set_note_range(struct event *event, const bool *has_event)
{
    const struct machine *machine = event->machine;
    const size_t own = event->point, limit = MIN(machine_point_count(machine), own + MAX_LATE_ORDERS + 1);
    event->notes_first = own;
    event->notes_end = own + 1;
    while (event->notes_first > event->good + 1 && !has_event[event->notes_first - 1])
        event->notes_first--;
    while (event->notes_end <= event->bad && !has_event[event->notes_end])
        event->notes_end++;
    int64_t earliest_import = machine_point(machine, own).order->id;
    for (size_t point = own + 1; point < limit && !has_event[point]; point++) {
        const int64_t import = machine_point(machine, point).order->id;
        if (import < earliest_import)
            event->notes_end = MAX(event->notes_end, point + 1);
        earliest_import = MIN(earliest_import, import);
    }
}

const struct note *event_note(const struct event *event, const char *test, const struct metric *metric)
{
    const struct machine *machine = event->machine;
    const struct note *best = notes_find_for_series(
        &machine->notes, machine_point(machine, event->point).order->label, test, metric);
    for (size_t point = event->notes_first; machine->notes.count && point < event->notes_end; point++) {
        const struct note *note =
            notes_find_for_series(&machine->notes, machine_point(machine, point).order->label, test, metric);
        best = note && (!best || (*note->test && !*best->test)) ? note : best;
    }
    return best;
}

struct events group_into_events(struct arena *arena, const struct machine *machine,
                                const struct change **changes, size_t count)
{
    struct events events = {0};
    bool *has_event = count ? NEW(arena, bool, machine_point_count(machine)) : NULL;
    sort_items(changes, count, sizeof *changes, compare_by_point_then_worst);
    for (size_t i = 0; i < count; i++) {
        if (!i || changes[i]->first != changes[i - 1]->first)
            *PUSH(arena, &events) =
                (struct event){.machine = machine, .point = changes[i]->first, .changes = changes + i};
        has_event[changes[i]->first] = true;
        add_to_event(&events.items[events.count - 1], changes[i]);
    }
    sort_items(events.items, events.count, sizeof *events.items, compare_worst_first);
    for (size_t i = 0; i < events.count; i++) {
        events.items[i].rank = i + 1;
        set_bisect_range(&events.items[i]);
        set_note_range(&events.items[i], has_event);
        events.items[i].note = event_note(&events.items[i], "", NULL);
    }
    return events;
}
