#include "src/analysis/inbox/inbox.h"

#include <math.h>

#include "src/analysis/change_selection.h"
#include "src/analysis/inbox/provisional.h"

static const double max_small_change = 0.05;

const char *queried_state_name(uint32_t state)
{
    return state < STATE_COUNT ? note_state_names[state] : state == STATE_OPEN ? "open" : "recovered";
}

const struct note *change_note(const struct event_change *found)
{
    return event_note(found->event, found->change->series->test, found->change->series->metric);
}

static enum note_state noted_state(const struct event_change *found)
{
    const struct note *note = change_note(found);
    return note ? note->state : STATE_NEW;
}

bool change_has_state(const struct event_change *found, uint32_t states)
{
    const enum note_state noted = noted_state(found);
    const bool is_pending = noted <= STATE_CONFIRMED;
    uint32_t own = found->change->recovery ? 1U << STATE_RECOVERED : 0;
    if (!is_pending || !found->change->recovery)
        own |= 1U << noted;
    if (is_pending && !found->change->recovery && found->change->verdict != VERDICT_IMPROVED)
        own |= 1U << STATE_OPEN;
    return !states || (own & states);
}

static bool is_open(const struct event_change *found)
{
    return change_has_state(found, 1U << STATE_OPEN);
}

static double change_size(const struct change *change)
{
    const double size = fabs(relative_change(change->before, change->after));
    return isnan(size) ? INFINITY : size;
}

bool is_large_regression(const struct change *change)
{
    return change->verdict != VERDICT_IMPROVED && 100 * change_size(change) >= LARGE_CHANGE_PERCENT;
}

/* Open changes of machines that still report come first, then other open ones, and then the rest. */
static int32_t urgency_rank(const struct event_change *found)
{
    return !is_open(found) ? 2 : found->source->activity == MACHINE_RETIRED;
}

static int compare_open_then_worst(const void *a, const void *b)
{
    const struct event_change *left = a, *right = b;
    int sign = COMPARE(urgency_rank(left), urgency_rank(right));
    sign = sign ? sign : compare_changes_worst_first(left->change, right->change);
    return sign ? sign : COMPARE(left->source, right->source);
}

static void collect_changes(struct arena *arena, struct event_group *group)
{
    for (const struct machine_event *member = group->members.items;
         member < group->members.items + group->members.count; member++)
        for (size_t i = 0; i < member->event->count; i++)
            *PUSH(arena, &group->changes) =
                (struct event_change){member->event, member->event->changes[i], member->source};
    sort_items(group->changes.items, group->changes.count, sizeof *group->changes.items,
               compare_open_then_worst);
}

/* For a group whose first change is open: EVENT_OPEN, unless its open changes are too weak for that. */
static enum event_status open_status(const struct event_group *group)
{
    const struct event_change *end = group->changes.items + group->changes.count;
    const char *test = NULL;
    for (const struct event_change *found = group->changes.items; found < end && !urgency_rank(found);
         found++) {
        const struct change *change = found->change;
        if (noted_state(found) == STATE_CONFIRMED)
            return EVENT_OPEN;
        if (change->verdict == VERDICT_LIKELY)
            continue;
        if ((test && !text_equal(test, change->series->test)) || change_size(change) >= max_small_change)
            return EVENT_OPEN;
        test = change->series->test;
    }
    return test ? EVENT_SMALL : EVENT_LIKELY;
}

static enum event_status status_of(const struct event_group *group)
{
    const struct event_change *worst = group->changes.items;
    bool is_retired = true, is_triaged = false;
    if (!urgency_rank(worst))
        return open_status(group);
    for (const struct event_change *found = worst; found < worst + group->changes.count; found++) {
        is_retired = is_retired && found->source->activity == MACHINE_RETIRED;
        is_triaged = is_triaged || noted_state(found) > STATE_CONFIRMED;
    }
    if (is_retired || is_open(worst))
        return EVENT_RETIRED;
    return is_triaged                                   ? EVENT_TRIAGED
           : worst->change->verdict == VERDICT_IMPROVED ? EVENT_IMPROVED
                                                        : EVENT_RECOVERED;
}

/* The note that holds for the first change, or else another machine's that does not call an open event
 * closed. Notes in the same state fill its empty parts. */
static const struct note *note_of(struct arena *arena, const struct event_group *group)
{
    const struct event_change *first = group->changes.items;
    const struct note *lead = first->event->note;
    if (!lead || group->changes.count == 1 || lead->state != noted_state(first))
        lead = change_note(first);
    struct note *merged = NEW(arena, struct note, 1);
    *merged = lead ? *lead : *merged;
    for (size_t i = 0; i < group->members.count; i++) {
        const struct note *note = group->members.items[i].event->note;
        if (note && !merged->machine && (!is_open(first) || note->state <= STATE_CONFIRMED))
            *merged = *note;
        if (!note || !merged->machine || note->state != merged->state)
            continue;
        merged->text = *merged->text ? merged->text : note->text;
        merged->link = *merged->link ? merged->link : note->link;
        merged->culprit = *note_culprit(merged) ? merged->culprit : note->culprit;
    }
    return merged->machine ? merged : NULL;
}

static struct run_set recovery_of(const struct event_group *group)
{
    struct run_set latest = {0};
    for (size_t i = 0; i < group->members.count; i++) {
        const struct event *event = group->members.items[i].event;
        if (event->count == event->verdicts[VERDICT_IMPROVED])
            continue;
        if (!event_has_recovered(event))
            return (struct run_set){0};
        const struct run_set point = machine_point(event->machine, event->recovery);
        latest = !latest.order || run_set_date(point) > run_set_date(latest) ? point : latest;
    }
    return latest;
}

/* Like a note, the record follows an event that moves within its range. */
static bool was_seen(const struct seen_events *seen, const struct event *event)
{
    for (size_t point = event->notes_first; point < event->notes_end; point++)
        if (seen_events_have(seen, machine_point(event->machine, point)))
            return true;
    return false;
}

/* Whether the user is to be told of this machine's part in the group. A small or likely event is not news
 * until it grows, nor are gains beside regressions. */
static bool is_news(const struct event_group *group, const struct event *event)
{
    return group->status != EVENT_SMALL && group->status != EVENT_LIKELY &&
           (group->status == EVENT_IMPROVED || event->count > event->verdicts[VERDICT_IMPROVED]);
}

static bool is_new(const struct event_group *group, const struct seen_events *seen)
{
    for (size_t i = 0; seen && i < group->members.count; i++)
        if (is_news(group, group->members.items[i].event) && !was_seen(seen, group->members.items[i].event))
            return true;
    return false;
}

void event_group_add_to_seen(struct arena *arena, const struct event_group *group, struct seen_events *seen)
{
    for (size_t i = 0; i < group->members.count; i++) {
        const struct event *event = group->members.items[i].event;
        if (is_news(group, event))
            seen_events_add(arena, seen, machine_point(event->machine, event->point));
    }
}

/* Drops the changes that are in none of the states, and counts the rest. */
static void keep_and_count_changes(struct event_group *group, uint32_t states)
{
    size_t kept = 0;
    for (size_t i = 0; i < group->changes.count; i++) {
        const struct event_change found = group->changes.items[i];
        if (!change_has_state(&found, states))
            continue;
        group->changes.items[kept++] = found;
        group->verdicts[found.change->verdict]++;
        group->large_regressions += is_large_regression(found.change);
        if ((is_open(&found) && found.change->verdict != VERDICT_LIKELY) ||
            (group->status != EVENT_OPEN && found.change->verdict == group->changes.items->change->verdict))
            group->severity += fmin(change_log_size(found.change), M_LN2);
    }
    group->changes.count = kept;
}

/* `is_included` has since_points() for each of the machines. */
static void relate_to_since(struct event_group *group, const struct since *since,
                            const struct inbox_machines *machines, const bool *const *is_included)
{
    for (size_t i = 0; i < group->members.count; i++) {
        const struct event *event = group->members.items[i].event;
        const bool *points = is_included[group->members.items[i].source - machines->items];
        group->began_since = group->began_since || points[event->point];
        group->was_closed_since =
            group->was_closed_since || (group->recovery.order && event->recovery && points[event->recovery]);
    }
    if (group->status == EVENT_TRIAGED && group->note && since->time != NO_TIME &&
        group->note->time >= since->time)
        group->was_closed_since = true;
}

static int compare_for_review(const void *a, const void *b)
{
    const struct event_group *left = a, *right = b;
    const struct event *left_event = left->members.items->event, *right_event = right->members.items->event;
    int sign = COMPARE(left->keeps_place ? EVENT_OPEN : left->status,
                       right->keeps_place ? EVENT_OPEN : right->status);
    sign = sign ? sign : COMPARE(right->is_new, left->is_new);
    sign = sign ? sign : COMPARE(right->time, left->time);
    sign = sign ? sign
                : COMPARE(machine_point_count(left_event->machine) - left_event->point,
                          machine_point_count(right_event->machine) - right_event->point);
    return sign ? sign : COMPARE(left->members.items->source, right->members.items->source);
}

void sort_for_review(struct event_groups *groups)
{
    sort_items(groups->items, groups->count, sizeof *groups->items, compare_for_review);
}

static struct machine_events events_of_all(struct arena *arena, const struct inbox_machines *machines,
                                           const struct inbox_query *query)
{
    struct machine_events all = {0};
    for (const struct inbox_machine *source = machines->items; source < machines->items + machines->count;
         source++) {
        const struct changes changes =
            with_provisional_changes(arena, &source->changes, &source->provisional);
        const struct events events =
            selected_events(arena, source->machine, &changes, &query->selection, query->with_minor);
        for (size_t i = 0; i < events.count; i++)
            *PUSH(arena, &all) = (struct machine_event){source, &events.items[i]};
    }
    return all;
}

struct event_groups inbox_build(struct arena *arena, const struct inbox_machines *machines,
                                const struct inbox_query *query, const struct seen_events *seen)
{
    const struct machine_events events = events_of_all(arena, machines, query);
    struct event_groups groups = group_across_machines(arena, &events);
    const bool **is_included = NEW(arena, const bool *, machines->count);
    for (size_t i = 0; i < machines->count; i++)
        is_included[i] = since_points(arena, &query->since, machines->items[i].machine);
    size_t kept = 0;
    for (struct event_group *group = groups.items; group < groups.items + groups.count; group++) {
        collect_changes(arena, group);
        group->status = status_of(group);
        group->note = note_of(arena, group);
        group->recovery = recovery_of(group);
        group->is_new = is_new(group, seen);
        relate_to_since(group, &query->since, machines, is_included);
        keep_and_count_changes(group, query->states);
        if (group->changes.count)
            groups.items[kept++] = *group;
    }
    groups.count = kept;
    sort_for_review(&groups);
    return groups;
}
