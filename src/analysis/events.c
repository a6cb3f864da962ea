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

static int compare_events(const void *a, const void *b)
{
    const struct event *left = a, *right = b;
    const int order = COMPARE(left->changes[0]->verdict, right->changes[0]->verdict);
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
    if (change->verdict == event->changes[0]->verdict)
        event->weight += fmin(size_of(change), M_LN2);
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
    for (size_t i = 0; i < events.count; i++)
        events.items[i].rank = i + 1;
    return events;
}
