#include "src/analysis/events.h"

#include <math.h>

enum { MAX_LATE = 32 }; /* orders that a bisection adds */

/* Doubling and halving are equally large, and a change from or to 0 is larger than any. */
static double size_of(const struct change *change)
{
    const double ratio = change->after / change->before;
    return ratio > 0 ? fabs(log(ratio)) : INFINITY;
}

static int compare_changes(const void *a, const void *b)
{
    const struct change *left = *(const struct change *const *)a, *right = *(const struct change *const *)b;
    const int orders[] = {COMPARE(left->first, right->first), COMPARE(left->verdict, right->verdict),
                          COMPARE(size_of(right), size_of(left))};
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return COMPARE(left->series, right->series);
}

bool event_has_recovered(const struct event *event)
{
    return event->recovered && event->recovered == event->count - event->verdicts[VERDICT_IMPROVED];
}

static int compare_events(const void *a, const void *b)
{
    const struct event *left = a, *right = b;
    int order = COMPARE(event_has_recovered(left), event_has_recovered(right));
    order = order ? order : COMPARE(left->changes[0]->verdict, right->changes[0]->verdict);
    return order                           ? order
           : left->weight != right->weight ? COMPARE(right->weight, left->weight)
                                           : COMPARE(right->stop, left->stop);
}

/* No one test weighs more than a doubling, so that a broad event outranks one broken benchmark. */
static void add_to_event(struct event *event, const struct change *change)
{
    event->count++;
    event->verdicts[change->verdict]++;
    event->good = MAX(event->good, change->good);
    event->bad = MIN(event->bad, change->bad);
    event->recovered += change->recovered != 0;
    event->recovery = MAX(event->recovery, change->recovered);
    if (change->verdict == event->changes[0]->verdict && !change->recovered)
        event->weight += fmin(size_of(change), M_LN2);
}

static int64_t id_at(const struct machine *machine, size_t stop)
{
    return machine_point(machine, stop).order->id;
}

/* More runs may move an event within its range, and late imports may show that it began earlier. Its notes
 * go with it, unless another event is where they are. */
static void find_reach(struct event *event, const bool *has_event)
{
    const struct machine *machine = event->machine;
    size_t first = event->stop, end = event->stop + 1;
    while (first > event->good + 1 && !has_event[first - 1])
        first--;
    while (end <= event->bad && !has_event[end])
        end++;
    event->reach_first = first;
    event->reach_end = end;
    int64_t earliest = id_at(machine, event->stop);
    for (size_t stop = event->stop + 1;
         stop < machine_point_count(machine) && !has_event[stop] && stop <= event->stop + MAX_LATE; stop++) {
        if (id_at(machine, stop) < earliest)
            event->reach_end = MAX(event->reach_end, stop + 1);
        earliest = MIN(earliest, id_at(machine, stop));
    }
}

const struct note *event_note(const struct event *event, const char *test, const struct metric *metric)
{
    const struct machine *machine = event->machine;
    const struct note *best =
        notes_find(&machine->notes, machine_point(machine, event->stop).order->label, test, metric);
    for (size_t stop = event->reach_first; machine->notes.count && stop < event->reach_end; stop++) {
        const struct note *note =
            notes_find(&machine->notes, machine_point(machine, stop).order->label, test, metric);
        best = note && (!best || (*note->test && !*best->test)) ? note : best;
    }
    return best;
}

struct events events_of(struct arena *arena, const struct machine *machine, const struct change **changes,
                        size_t count)
{
    struct events events = {0};
    bool *has_event = count ? NEW(arena, bool, machine_point_count(machine)) : NULL;
    sort_items(changes, count, sizeof *changes, compare_changes);
    for (size_t i = 0; i < count; i++) {
        if (!i || changes[i]->first != changes[i - 1]->first)
            *PUSH(arena, &events) = (struct event){
                .machine = machine, .stop = changes[i]->first, .bad = SIZE_MAX, .changes = changes + i};
        has_event[changes[i]->first] = true;
        add_to_event(&events.items[events.count - 1], changes[i]);
    }
    sort_items(events.items, events.count, sizeof *events.items, compare_events);
    for (size_t i = 0; i < events.count; i++) {
        events.items[i].rank = i + 1;
        find_reach(&events.items[i], has_event);
        events.items[i].note = event_note(&events.items[i], "", NULL);
    }
    return events;
}
