#include "ui/cli/arrivals.h"

#include "db/read/catalog.h"
#include "db/write/settings.h"
#include "src/analysis/rules/rules.h"
#include "ui/cli/messages.h"
#include "ui/views/history/commits.h"
#include "ui/views/history/events.h"
#include "ui/workspace/inbox_search.h"

enum { MAX_SEARCHED_MACHINES = 16, MIN_POINTS = 3 };

struct arrivals {
    int64_t first_run;        /* the lowest id of a new run */
    struct machines machines; /* those with new runs and a history */
    size_t order_count;       /* with new runs; one that several machines have counts once */
    struct run_set earliest, latest;
    bool is_quick_to_search;
};

static int compare_highest_first(const void *a, const void *b)
{
    return COMPARE(*(const int64_t *)b, *(const int64_t *)a);
}

static int64_t lowest_new_id(struct arena *arena, const struct machines *machines, size_t run_count)
{
    VEC(int64_t) ids = {0};
    for (size_t i = 0; i < machines->count; i++)
        for (size_t run = 0; run < machines->items[i]->run_count; run++)
            *PUSH(arena, &ids) = machines->items[i]->runs[run].id;
    sort_items(ids.items, ids.count, sizeof *ids.items, compare_highest_first);
    return ids.count ? ids.items[MIN(run_count, ids.count) - 1] : 0;
}

static bool has_new_run(const struct arrivals *arrivals, struct run_set run_set)
{
    return run_set_runs(run_set).end[-1].id >= arrivals->first_run;
}

static struct arrivals find_arrivals(struct arena *arena, const struct machines *machines, size_t run_count)
{
    struct arrivals arrivals = {lowest_new_id(arena, machines, run_count), .is_quick_to_search = true};
    struct interner labels = {0};
    for (size_t i = 0; i < machines->count; i++) {
        struct machine *machine = machines->items[i];
        bool is_touched = false;
        for (size_t point = 0;
             machine_point_count(machine) >= MIN_POINTS && point < machine_point_count(machine); point++) {
            const struct run_set run_set = machine_point(machine, point);
            if (!has_new_run(&arrivals, run_set))
                continue;
            intern(arena, &labels, run_set.order->label);
            is_touched = true;
            if (!arrivals.earliest.order || run_set_date(run_set) < run_set_date(arrivals.earliest))
                arrivals.earliest = run_set;
            if (!arrivals.latest.order || run_set_date(run_set) >= run_set_date(arrivals.latest))
                arrivals.latest = run_set;
        }
        if (is_touched)
            *PUSH(arena, &arrivals.machines) = machine;
        arrivals.is_quick_to_search =
            arrivals.is_quick_to_search && (!is_touched || history_is_quick_to_search(machine));
    }
    arrivals.order_count = labels.keys.count;
    arrivals.is_quick_to_search =
        arrivals.is_quick_to_search && arrivals.machines.count <= MAX_SEARCHED_MACHINES;
    return arrivals;
}

static bool has_arrived(const struct arrivals *arrivals, const struct event_group *group)
{
    for (size_t i = 0; i < group->members.count; i++) {
        const struct event *event = group->members.items[i].event;
        if (has_new_run(arrivals, machine_point(event->machine, event->point)))
            return true;
    }
    return false;
}

/* "2 open events, the worst +12% at r21" */
static const char *events_text(struct arena *arena, const struct arrivals *arrivals,
                               const struct event_groups *groups)
{
    const struct event_group *worst = NULL;
    size_t count = 0;
    for (const struct event_group *group = groups->items; group < groups->items + groups->count; group++) {
        if (group->status != EVENT_OPEN || !has_arrived(arrivals, group))
            continue;
        count++;
        if (!worst || group->severity > worst->severity)
            worst = group;
    }
    if (!worst)
        return "no open event began there";
    const struct cell size = event_size_cell(arena, worst);
    return arena_printf(arena, "%zu open event%s, %s%s %s at %s; see `benchtop changes`", count,
                        plural(count), count > 1 ? "the worst " : "",
                        cell_is_string(size) ? "a change" : "up to", cell_display(arena, size, 0),
                        brief_label(arena, event_group_start(worst)));
}

static const char *search_arrivals(struct job *job, const struct arrivals *arrivals)
{
    const struct criteria criteria = rule_defaults(rules[0]);
    struct inbox_search search;
    struct diag unused; /* `changes` will meet the error too, and say why */
    const char *text = NULL;
    inbox_search_begin(&search, job->workspace.db, &arrivals->machines, &criteria, (struct texts){0});
    inbox_search_want_recent(&search);
    if (arrivals->is_quick_to_search && inbox_search_finish(&search, &unused)) {
        const struct event_groups groups =
            inbox_build(job->arena, &search.machines, &(struct inbox_query){0}, NULL);
        text = events_text(job->arena, arrivals, &groups);
    }
    inbox_search_clear(&search);
    return text ? text
                : arena_printf(job->arena, "`benchtop changes --since %s` shows what changed",
                               shell_quote(job->arena, arrivals->earliest.order->label));
}

void print_arrivals(struct job *job, size_t run_count)
{
    struct workspace *workspace = &job->workspace;
    struct diag unused;
    if (!run_count || !db_read_settings(workspace->db, &workspace->arena, &workspace->settings, &unused) ||
        !db_read_machines(workspace->db, &workspace->arena, &workspace->machines, &unused))
        return;
    workspace_apply_settings(workspace);
    const struct arrivals arrivals = find_arrivals(job->arena, &workspace->machines, run_count);
    if (!arrivals.machines.count)
        return;
    const int64_t date = run_set_date(arrivals.latest);
    message_print(
        "%s%s%s on %s: %s",
        arrivals.order_count > 1 ? arena_printf(job->arena, "%zu orders up to ", arrivals.order_count)
                                 : "order ",
        brief_label(job->arena, arrivals.latest),
        date == NO_TIME ? "" : arena_printf(job->arena, " (%s)", date_day(date, true).text),
        arrivals.machines.count > 1 ? arena_printf(job->arena, "%zu machines", arrivals.machines.count)
                                    : arrivals.machines.items[0]->name,
        search_arrivals(job, &arrivals));
}
