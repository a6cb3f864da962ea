#include "src/analysis/inbox/event_group.h"

#include "src/base/intern.h"
#include "src/base/text.h"

enum { MAX_SKIPPED_DAYS = 7 }; /* after a longer pause, too many other commits could be the cause */

static struct run_set event_start(const struct event *event)
{
    return machine_point(event->machine, event->point);
}

struct run_set event_group_start(const struct event_group *group)
{
    return event_start(group->members.items->event);
}

/* The same for the orders of one commit, even if machines abbreviate its hash differently. The runs of a
 * machine's only order have nothing in common with another machine's. */
static const char *commit_key(struct arena *arena, struct run_set start)
{
    const struct order *order = start.order;
    const char *hash = order->commit && label_is_hash(order->commit->hash, MIN_COMMIT_DIGITS)
                           ? order->commit->hash
                           : order->label;
    if (start.run)
        return arena_printf(arena, "%s#%u", order->machine->name, start.run);
    if (order->machine->basis != BY_NUMBER && label_is_hash(hash, MIN_COMMIT_DIGITS))
        return arena_copy_part(arena, hash, MIN_COMMIT_DIGITS);
    return order->label;
}

static bool has_machine(const struct event_group *group, const struct machine *machine)
{
    for (size_t i = 0; i < group->members.count; i++)
        if (group->members.items[i].event->machine == machine)
            return true;
    return false;
}

static bool is_hash(const char *label)
{
    return label_is_hash(label, MIN_COMMIT_DIGITS);
}

static bool names_same_commit(const char *a, const char *b)
{
    return is_hash(a) && is_hash(b) ? starts_with(a, b) || starts_with(b, a) : text_equal(a, b);
}

/* Whether the event can join the group that has its commit_key(), which two hashes may share by chance. */
static bool is_same_commit(const struct event_group *group, const struct event *event)
{
    const char *a = event_group_start(group).order->label, *b = event_start(event).order->label;
    return !has_machine(group, event->machine) && (!is_hash(a) || !is_hash(b) || names_same_commit(a, b));
}

static struct event_groups group_by_commit(struct arena *arena, const struct machine_events *events)
{
    struct arena scratch = {0};
    struct interner keys = {0};
    struct event_groups groups = {0};
    for (const struct machine_event *member = events->items; member < events->items + events->count;
         member++) {
        const struct run_set start = event_start(member->event);
        const char *key = commit_key(&scratch, start);
        size_t index = intern(&scratch, &keys, key);
        while (index < groups.count && !is_same_commit(&groups.items[index], member->event))
            index = intern(&scratch, &keys, key = arena_printf(&scratch, "%s\n", key));
        struct event_group *group = index < groups.count ? &groups.items[index] : PUSH(arena, &groups);
        group->time = group->members.count ? group->time : NO_TIME;
        *PUSH(arena, &group->members) = *member;
        if (run_set_date(start) != NO_TIME && (group->time == NO_TIME || run_set_date(start) < group->time))
            group->time = run_set_date(start);
    }
    arena_release(&scratch);
    return groups;
}

static void add_unrecovered_keys(struct arena *arena, struct interner *keys, const struct event *event,
                                 int64_t time)
{
    for (size_t i = 0; i < event->count; i++) {
        const struct change *change = event->changes[i];
        if (!change->recovery || run_set_date(machine_point(event->machine, change->recovery)) > time)
            intern(arena, keys, change_key(arena, change));
    }
}

/* Whether over half of the event's series had changed the same way on a machine of the group, and stayed so.
 */
static bool mostly_agrees(const struct event_group *group, const struct event *event)
{
    struct arena scratch = {0};
    struct interner keys = {0};
    size_t shared = 0;
    for (size_t i = 0; i < group->members.count; i++)
        add_unrecovered_keys(&scratch, &keys, group->members.items[i].event,
                             run_set_date(event_start(event)));
    for (size_t i = 0; i < event->count; i++)
        shared += intern_find(&keys, change_key(&scratch, event->changes[i])) >= 0;
    arena_release(&scratch);
    return 2 * shared > event->count;
}

static bool has_run_of(const struct machine *machine, const char *label)
{
    for (size_t i = 0; i < machine->order_count; i++)
        if (names_same_commit(machine->orders[i].label, label))
            return true;
    return false;
}

/* Among the groups before `own`, which are sorted by time, one whose order the event's machine skipped and
 * whose changes it shares; NULL if there is none. */
static struct event_group *group_of_skipped_order(struct event_groups *groups, size_t own,
                                                  const struct event *event)
{
    const int64_t previous = run_set_date(machine_point(event->machine, event->point - 1)),
                  time = groups->items[own].time;
    if (previous == NO_TIME || time == NO_TIME)
        return NULL;
    for (size_t i = own;
         i-- > 0 && groups->items[i].time > previous &&
         (double)time - (double)groups->items[i].time <= MAX_SKIPPED_DAYS * SECONDS_PER_DAY;) {
        struct event_group *group = &groups->items[i];
        if (group->members.count && !has_machine(group, event->machine) && mostly_agrees(group, event) &&
            !has_run_of(event->machine, event_group_start(group).order->label))
            return group;
    }
    return NULL;
}

static int compare_oldest_first(const void *a, const void *b)
{
    const struct event_group *left = a, *right = b;
    const int sign = COMPARE(left->time, right->time);
    return sign ? sign
                : compare_naturally(event_group_start(left).order->label,
                                    event_group_start(right).order->label);
}

struct event_groups group_across_machines(struct arena *arena, const struct machine_events *events)
{
    struct event_groups groups = group_by_commit(arena, events);
    sort_items(groups.items, groups.count, sizeof *groups.items, compare_oldest_first);
    for (size_t i = 0; i < groups.count; i++) {
        struct event_group *group = &groups.items[i];
        size_t kept = 0;
        for (size_t j = 0; j < group->members.count; j++) {
            const struct machine_event member = group->members.items[j];
            struct event_group *earlier = group_of_skipped_order(&groups, i, member.event);
            *(earlier ? PUSH(arena, &earlier->members) : &group->members.items[kept++]) = member;
        }
        group->members.count = kept;
    }
    size_t kept = 0;
    for (size_t i = 0; i < groups.count; i++)
        if (groups.items[i].members.count)
            groups.items[kept++] = groups.items[i];
    groups.count = kept;
    return groups;
}

void event_group_add_note_keys(struct arena *arena, struct notes *keys, const struct event_group *group)
{
    for (size_t i = 0; i < group->members.count; i++) {
        const struct event *event = group->members.items[i].event;
        const char *order = event->note ? event->note->order
                                        : machine_point(event->machine, event->point).order->stored_label;
        *PUSH(arena, keys) = (struct note){.machine = arena_copy(arena, event->machine->name),
                                           .order = order ? arena_copy(arena, order) : NULL,
                                           .test = "",
                                           .metric = ""};
    }
}
