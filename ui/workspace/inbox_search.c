#include "ui/workspace/inbox_search.h"

#include <math.h>
#include <time.h>

#include "db/read/history_scan.h"
#include "src/analysis/inbox/provisional.h"
#include "ui/workspace/comparisons.h"

void inbox_search_begin(struct inbox_search *search, struct db *db, const struct machines *machines,
                        const struct criteria *criteria, struct texts metrics)
{
    *search = (struct inbox_search){0};
    search->machines = inbox_machines_of(&search->arena, machines, time(NULL));
    search->searches = NEW(&search->arena, struct machine_search, machines->count);
    for (size_t i = 0; i < machines->count; i++) {
        search->searches[i].wanted_from = SIZE_MAX;
        change_search_begin(&search->searches[i].lasting, db, machines->items[i], criteria, metrics);
        search->machines.items[i].changes = search->searches[i].lasting.changes;
    }
}

static void want_from(struct machine_search *one, size_t point)
{
    one->wanted_from = MIN(one->wanted_from, point);
}

void inbox_search_want_since(struct inbox_search *search, const struct since *since)
{
    struct arena scratch = {0};
    for (size_t i = 0; i < search->machines.count; i++, arena_rewind(&scratch)) {
        const struct machine *machine = search->machines.items[i].machine;
        const bool *is_included = since_points(&scratch, since, machine);
        size_t first = 0;
        while (first < machine_point_count(machine) && !is_included[first])
            first++;
        want_from(&search->searches[i], first);
    }
    arena_release(&scratch);
}

void inbox_search_want_recent(struct inbox_search *search)
{
    for (size_t i = 0; i < search->machines.count; i++) {
        const struct inbox_machine *entry = &search->machines.items[i];
        struct machine_search *one = &search->searches[i];
        if (entry->activity == MACHINE_RETIRED || !machine_is_history(entry->machine) ||
            machine_point_count(entry->machine) < 2)
            continue;
        want_from(one, one->lasting.window.first_trusted);
        one->provisional = MAX(one->provisional, PROVISIONAL_WANTED);
    }
}

const struct changes *inbox_search_want_machine(struct inbox_search *search, const struct machine *machine)
{
    static const struct changes none = {0};
    for (size_t i = 0; i < search->machines.count; i++)
        if (search->machines.items[i].machine == machine) {
            want_from(&search->searches[i], 0);
            return &search->machines.items[i].changes;
        }
    return &none;
}

static bool has_lasting_work(const struct machine_search *one)
{
    return one->lasting.known_from > one->wanted_from;
}

static bool has_recent_work(const struct machine_search *one)
{
    return one->provisional == PROVISIONAL_WANTED ||
           (has_lasting_work(one) && one->lasting.known_from > one->lasting.window.first_trusted);
}

/* The index of the first machine that has such work; the count of machines if none has. */
static size_t find_work(const struct inbox_search *search, bool (*has_work)(const struct machine_search *one))
{
    size_t index = 0;
    while (index < search->machines.count && !has_work(&search->searches[index]))
        index++;
    return index;
}

bool inbox_search_has_recent_work(const struct inbox_search *search)
{
    return find_work(search, has_recent_work) < search->machines.count;
}

static size_t next_work(const struct inbox_search *search)
{
    return find_work(search, inbox_search_has_recent_work(search) ? has_recent_work : has_lasting_work);
}

bool inbox_search_has_work(const struct inbox_search *search)
{
    return next_work(search) < search->machines.count;
}

bool inbox_search_reads_next(const struct inbox_search *search)
{
    const struct machine_search *one = &search->searches[next_work(search)];
    return one->provisional == PROVISIONAL_WANTED || !one->lasting.pass.finder;
}

double inbox_search_progress(const struct inbox_search *search)
{
    const size_t index = next_work(search), count = search->machines.count;
    return index < count
               ? ((double)index + change_search_progress(&search->searches[index].lasting)) / (double)count
               : 1;
}

/* The report of `current`, or if that is empty of the newest point, without a baseline of its own. */
static const struct comparison *read_pair(struct arena *arena, const struct change_search *lasting,
                                          struct run_set current, struct diag *diag)
{
    struct run_set roles[ROLE_COUNT] = {[CURRENT] = current};
    run_sets_fill_roles(lasting->machine, roles);
    roles[BASELINE] = roles[PREVIOUS];
    return read_report(lasting->db, arena, lasting->machine, roles, &lasting->criteria, lasting->metrics,
                       false, diag);
}

static bool read_awaited_series(struct arena *arena, const struct change_search *lasting,
                                const struct comparison *newest, struct awaited_list *awaited,
                                struct diag *diag)
{
    const struct run_set start = oldest_recent_point(newest->run_sets[CURRENT]);
    struct series_table history;
    struct history_scan *scan = db_history_scan_begin(lasting->db, arena, start, lasting->metrics, &history);
    while (db_history_scan_runs_left(scan))
        if (!db_history_scan_read_next(scan, diag))
            return false;
    *awaited = find_awaited_series(arena, &history, newest);
    return true;
}

/* Adds the provisional changes of the points before the newest, oldest first. */
static bool read_earlier_provisional_changes(struct arena *arena, const struct change_search *lasting,
                                             const struct comparison *newest, struct changes *changes,
                                             struct diag *diag)
{
    struct arena scratch = {0}, report_arena = {0};
    struct awaited_list awaited = {0};
    bool ok = read_awaited_series(&scratch, lasting, newest, &awaited, diag);
    for (size_t i = 0; ok && i < awaited.count; i++, arena_release(&report_arena)) {
        const size_t point = awaited.items[i].last_point;
        if (i && point == awaited.items[i - 1].last_point)
            continue;
        const struct comparison *report =
            read_pair(&report_arena, lasting, machine_point(lasting->machine, point), diag);
        ok = report;
        if (report)
            add_awaited_changes(arena, report, &awaited, changes);
    }
    const struct comparison *before =
        ok ? read_pair(&scratch, lasting, newest->run_sets[PREVIOUS], diag) : NULL;
    if (before)
        add_provisional_changes(arena, before, newest, changes);
    arena_release(&scratch);
    return before;
}

/* A large history is spared the earlier reports, each of which would add a tenth to the time of its review.
 */
static bool read_provisional_changes(struct arena *arena, const struct change_search *lasting,
                                     struct changes *changes, struct diag *diag)
{
    struct arena scratch = {0};
    const struct comparison *newest = read_pair(&scratch, lasting, (struct run_set){0}, diag);
    const bool reads_earlier =
        newest && newest->run_sets[PREVIOUS].order && history_is_quick_to_search(lasting->machine);
    const bool ok =
        newest && (!reads_earlier || read_earlier_provisional_changes(arena, lasting, newest, changes, diag));
    if (ok)
        add_provisional_changes(arena, newest, NULL, changes);
    arena_release(&scratch);
    return ok;
}

bool inbox_search_advance(struct inbox_search *search, struct diag *diag)
{
    const size_t index = next_work(search);
    struct machine_search *one = &search->searches[index];
    struct inbox_machine *entry = &search->machines.items[index];
    bool ok;
    if (one->provisional == PROVISIONAL_WANTED) {
        one->provisional = PROVISIONAL_READ;
        ok = read_provisional_changes(&search->arena, &one->lasting, &entry->provisional, diag);
    } else {
        ok = change_search_advance(&one->lasting, diag);
        entry->changes = one->lasting.changes;
    }
    search->has_failed = search->has_failed || !ok;
    return ok;
}

bool inbox_search_finish(struct inbox_search *search, struct diag *diag)
{
    while (inbox_search_has_work(search))
        if (!inbox_search_advance(search, diag))
            return false;
    return true;
}

void inbox_search_clear(struct inbox_search *search)
{
    for (size_t i = 0; i < search->machines.count; i++)
        change_search_clear(&search->searches[i].lasting);
    arena_release(&search->arena);
    *search = (struct inbox_search){0};
}

static bool has_start(const struct run_sets *starts, const struct event *event)
{
    for (size_t i = 0; i < starts->count; i++)
        if (starts->items[i].order == machine_point(event->machine, event->point).order)
            return true;
    return false;
}

static void add_members(struct arena *arena, const struct event_group *group, const struct run_sets *orders,
                        struct run_sets *starts)
{
    const bool began_there = has_start(orders, group->members.items->event);
    for (size_t i = 0; i < group->members.count; i++) {
        const struct event *event = group->members.items[i].event;
        if ((began_there || has_start(orders, event)) && !has_start(starts, event))
            *PUSH(arena, starts) = machine_point(event->machine, event->point);
    }
}

bool find_event_starts(struct db *db, struct arena *arena, const struct machines *machines,
                       const struct run_sets *orders, struct run_sets *starts, struct diag *diag)
{
    const int64_t date = run_set_date(orders->items[0]);
    *starts = (struct run_sets){0};
    struct inbox_search search;
    inbox_search_begin(&search, db, machines, &(struct criteria){.threshold = NAN}, (struct texts){0});
    inbox_search_want_since(&search, &(struct since){.is_stated = date != NO_TIME, .time = date});
    inbox_search_want_recent(&search);
    const bool ok = inbox_search_finish(&search, diag);
    const struct event_groups groups =
        inbox_build(&search.arena, &search.machines, &(struct inbox_query){0}, NULL);
    for (size_t i = 0; i < groups.count; i++)
        add_members(arena, &groups.items[i], orders, starts);
    inbox_search_clear(&search);
    return ok;
}
