#include "ui/workspace/bundle/excerpt.h"

#include <math.h>

#include "db/read/stored_changes.h"
#include "db/write/stored_changes.h"
#include "src/export/redact.h"
#include "src/model/profile/profile_lookup.h"
#include "src/stats/levels.h"

/* Before each chosen point, not counting excluded ones. A verdict reads up to 31; the others let a search of
 * an imported bundle find nearly the same events. */
enum { HISTORY_POINTS = 40 };

static size_t point_of_run(const struct run_entry *run)
{
    return run_set_point_index((struct run_set){run->order, run->number});
}

static void use_as_history(struct excerpt *excerpt, size_t first, size_t end)
{
    for (size_t point = first; point < end; point++)
        excerpt->uses[point] = MAX(excerpt->uses[point], AS_HISTORY);
}

static void add_recent_points(struct excerpt *excerpt)
{
    size_t wanted = 0;
    for (size_t point = machine_point_count(excerpt->machine); point-- > 0;) {
        if (excerpt->uses[point] == CHOSEN) {
            wanted = HISTORY_POINTS;
        } else if (wanted) {
            excerpt->uses[point] = AS_HISTORY;
            wanted -= !run_set_is_excluded(machine_point(excerpt->machine, point));
        }
    }
}

static void add_baseline(struct excerpt *excerpt)
{
    const size_t last_chosen = excerpt->last_chosen;
    struct run_set roles[ROLE_COUNT] = {machine_point(excerpt->machine, last_chosen)};
    run_sets_require_baseline(excerpt->machine, roles);
    if (!roles[BASELINE].order)
        return;
    const size_t point = run_set_point_index(roles[BASELINE]);
    use_as_history(excerpt, point, MIN(point + 1, last_chosen));
}

/* Adds all points from where the changes of the chosen points' events may begin to where they surely end. */
static void add_ranges_of_events(struct excerpt *excerpt)
{
    const size_t last_chosen = excerpt->last_chosen;
    for (size_t i = 0; i < excerpt->events.count; i++) {
        const struct event *event = &excerpt->events.items[i];
        for (size_t j = 0; excerpt->uses[event->point] == CHOSEN && j < event->count; j++) {
            const struct change *change = event->changes[j];
            use_as_history(excerpt, change->good, MIN(MAX(change->bad, change->last) + 1, last_chosen));
            if (change->recovery)
                use_as_history(excerpt, change->recovery, MIN(change->recovery + 1, last_chosen));
        }
    }
}

/* Whether the bundle's reader could not find the sender's changes, and they hold for the bundle's points. */
static bool needs_stored_changes(const struct excerpt *excerpt, struct db *db, size_t chosen_runs)
{
    const struct machine *machine = excerpt->machine;
    size_t left_out = 0, runs_of_chosen_points = 0;
    for (size_t i = 0; i < machine->run_count; i++) {
        const enum point_use use = excerpt->uses[point_of_run(&machine->runs[i])];
        left_out += use == LEFT_OUT;
        runs_of_chosen_points += use == CHOSEN;
    }
    return runs_of_chosen_points == chosen_runs && machine->run_count <= MAX_FITTED_VALUES &&
           (left_out || db_has_stored_changes(db, machine, NAN));
}

bool excerpt_choose(struct excerpt *excerpt, struct workspace *workspace, struct arena *arena,
                    struct run_list chosen, const struct selection *selection, struct diag *diag)
{
    const struct machine *machine = chosen.items[0]->order->machine;
    *excerpt = (struct excerpt){machine, .uses = NEW(arena, enum point_use, machine_point_count(machine)),
                                .last_chosen = point_of_run(chosen.items[chosen.count - 1])};
    for (size_t i = 0; i < chosen.count; i++)
        excerpt->uses[point_of_run(chosen.items[i])] = CHOSEN;
    add_recent_points(excerpt);
    add_baseline(excerpt);
    if (needs_stored_changes(excerpt, workspace->db, chosen.count)) {
        change_search_begin(&excerpt->search, workspace->db, machine, &(struct criteria){.threshold = NAN},
                            selection->metrics);
        if (!change_search_finish(&excerpt->search, diag))
            return false;
        excerpt->events = selected_events(arena, machine, &excerpt->search.changes, selection, true);
        add_ranges_of_events(excerpt);
    }
    for (size_t i = 0; i < machine->run_count; i++)
        if (excerpt->uses[point_of_run(&machine->runs[i])] == AS_HISTORY)
            *PUSH(arena, &excerpt->history) = &machine->runs[i];
    return true;
}

struct run_set run_set_in_bundle(const struct machine *copy, struct run_set run_set)
{
    if (!copy || !run_set.order)
        return (struct run_set){0};
    struct arena arena = {0};
    const struct order *order = machine_find_order(copy, run_set.order->label);
    order = order ? order : machine_find_order(copy, redact_folders_distinctly(&arena, run_set.order->label));
    arena_release(&arena);
    if (!order || !run_set.run)
        return (struct run_set){order, 0};
    for (size_t i = 0; i < order->run_count; i++)
        if (order->runs[i].digest == run_set_runs(run_set).first->digest)
            return (struct run_set){order, order->runs[i].number};
    return (struct run_set){0};
}

/* For each of the sender's points, the bundle's; SIZE_MAX where the bundle lacks it. */
static const size_t *map_points(struct arena *arena, const struct excerpt *excerpt,
                                const struct machine *copy)
{
    const size_t count = machine_point_count(excerpt->machine);
    size_t *map = NEW(arena, size_t, count);
    for (size_t i = 0; i < count; i++) {
        const struct run_set found = excerpt->uses[i] == LEFT_OUT
                                         ? (struct run_set){0}
                                         : run_set_in_bundle(copy, machine_point(excerpt->machine, i));
        map[i] = found.order ? run_set_point_index(found) : SIZE_MAX;
    }
    return map;
}

/* Adds the change with the bundle's points, if the bundle has them; without a recovery that the bundle lacks.
 * False unless all of the change was added. */
static bool add_mapped_change(struct arena *arena, struct changes *changes, struct change change,
                              const size_t *map)
{
    size_t *const points[] = {&change.good, &change.previous, &change.first, &change.last, &change.bad};
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        *points[i] = map[*points[i]];
        if (*points[i] == SIZE_MAX)
            return false;
    }
    const bool lacks_recovery = change.recovery && map[change.recovery] == SIZE_MAX;
    change.recovery = change.recovery && !lacks_recovery ? map[change.recovery] : 0;
    *PUSH(arena, changes) = change;
    return !lacks_recovery;
}

/* Adds what the bundle can hold of the event, and returns whether that gives all of the sender's figures. A
 * step's range is cut at the bundle's end, which leaves the event's range as it is, unless that ends later.
 */
static bool add_mapped_event(struct arena *arena, struct changes *changes, const struct event *event,
                             const size_t *map, size_t last_point)
{
    bool is_whole = event->bad <= last_point;
    for (size_t i = 0; i < event->count; i++) {
        struct change change = *event->changes[i];
        change.bad = MIN(change.bad, last_point);
        is_whole = add_mapped_change(arena, changes, change, map) && is_whole;
    }
    return is_whole;
}

/* An event in the history is added whole or not at all. Returns how many of the others are not whole. */
static size_t add_mapped_events(struct arena *arena, struct changes *changes, const struct excerpt *excerpt,
                                const size_t *map)
{
    size_t incomplete = 0;
    for (size_t i = 0; i < excerpt->events.count; i++) {
        const struct event *event = &excerpt->events.items[i];
        const size_t count_before = changes->count;
        if (add_mapped_event(arena, changes, event, map, excerpt->last_chosen))
            continue;
        if (excerpt->uses[event->point] == CHOSEN)
            incomplete++;
        else
            changes->count = count_before;
    }
    return incomplete;
}

bool excerpt_store_changes(const struct excerpt *excerpt, struct workspace *workspace, struct db *bundle,
                           const struct machine *copy, struct diag *diag)
{
    const struct machine *machine = excerpt->machine;
    if (!excerpt->search.machine || (copy->order_count == 1) != (machine->order_count == 1))
        return true; /* the points of a machine with one order are runs */
    struct arena arena = {0};
    struct changes changes = {0};
    struct diag fault;
    const size_t incomplete = add_mapped_events(&arena, &changes, excerpt, map_points(&arena, excerpt, copy));
    bool ok = db_write_stored_changes(bundle, copy, &changes, diag);
    /* A series may have another unit in the bundle, or the orders another sequence. */
    if (ok && !db_read_stored_changes(bundle, &arena, copy, (struct texts){0}, &changes, &fault)) {
        workspace_notice(workspace,
                         "the changes of %s do not fit the bundle's runs, so its events may differ",
                         machine->name);
        ok = db_write_stored_changes(bundle, copy, NULL, diag);
    } else if (ok && incomplete) {
        workspace_notice(workspace,
                         "on %s, the bundle ends before the end or the recovery of %zu event%s; "
                         "--order A.. includes the later orders",
                         machine->name, incomplete, plural(incomplete));
    }
    arena_release(&arena);
    return ok;
}

void excerpt_clear(struct excerpt *excerpt)
{
    change_search_clear(&excerpt->search);
}
