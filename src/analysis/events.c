#include "src/analysis/events.h"

#include <math.h>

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
    event->good = GREATER(event->good, change->good);
    event->bad = LESSER(event->bad, change->bad);
    event->recovered += change->recovered != 0;
    event->recovery = GREATER(event->recovery, change->recovered);
    if (change->verdict == event->changes[0]->verdict && !change->recovered)
        event->weight += fmin(size_of(change), M_LN2);
}

static bool has_event_at(const struct events *events, size_t stop)
{
    for (size_t i = 0; i < events->count; i++)
        if (events->items[i].stop == stop)
            return true;
    return false;
}

/* More runs may move an event within its range, and its note goes with it. */
static const char *noted_order_of(const struct events *events, const struct event *event)
{
    const struct machine *machine = event->machine;
    const char *own = machine_stop(machine, event->stop).order->label;
    for (size_t stop = event->good + 1;
         machine->notes.count && stop <= event->bad && !notes_find(&machine->notes, own, "", NULL); stop++) {
        const char *label = machine_stop(machine, stop).order->label;
        if (notes_find(&machine->notes, label, "", NULL) && !has_event_at(events, stop))
            return label;
    }
    return own;
}

struct events events_of(struct arena *arena, const struct machine *machine, const struct change **changes,
                        size_t count)
{
    struct events events = {0};
    sort_items(changes, count, sizeof *changes, compare_changes);
    for (size_t i = 0; i < count; i++) {
        if (!i || changes[i]->first != changes[i - 1]->first)
            *PUSH(arena, &events) = (struct event){
                .machine = machine, .stop = changes[i]->first, .bad = SIZE_MAX, .changes = changes + i};
        add_to_event(&events.items[events.count - 1], changes[i]);
    }
    sort_items(events.items, events.count, sizeof *events.items, compare_events);
    for (size_t i = 0; i < events.count; i++) {
        events.items[i].rank = i + 1;
        events.items[i].noted_order = noted_order_of(&events, &events.items[i]);
        events.items[i].note = notes_find(&machine->notes, events.items[i].noted_order, "", NULL);
    }
    return events;
}
