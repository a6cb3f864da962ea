#include "src/analysis/inbox/machines.h"

#include "src/base/intern.h"
#include "src/base/text.h"
#include "src/stats/robust.h"

enum { RECENT_GAPS = 10, MIN_SHORT_NAME = 5, MAX_WHOLE_NAME = 12 /* bytes */ };

/* A machine has an activity once it lags by more than so many days, and so many of its usual gaps. */
static const struct {
    double days, gaps;
} least_lags[] = {[MACHINE_SILENT] = {2, 3}, [MACHINE_RETIRED] = {30, 10}};

/* A run that claims to be from the future has a wrong clock, and is ignored. */
static int64_t last_run_time(const struct machine *machine, int64_t now)
{
    int64_t last = NO_TIME;
    for (size_t i = 0; i < machine->run_count; i++)
        if (machine->runs[i].time <= now + SECONDS_PER_DAY)
            last = MAX(last, machine->runs[i].time);
    return last;
}

/* The lower median of the seconds between the machine's newest runs; 0 if it has under two with a time. The
 * mean of the middle two would make a year the usual gap of two nightly runs with a two-year-old baseline. */
static double usual_gap(const struct machine *machine)
{
    double gaps[RECENT_GAPS];
    size_t count = 0;
    for (size_t i = machine_point_count(machine); i > 1 && count < RECENT_GAPS; i--) {
        const int64_t earlier = run_set_runs(machine_point(machine, i - 2)).first->time,
                      later = run_set_runs(machine_point(machine, i - 1)).first->time;
        if (earlier != NO_TIME && later != NO_TIME)
            gaps[count++] = fabs((double)later - (double)earlier);
    }
    return count ? select_nth(gaps, count, (count - 1) / 2) : 0;
}

static enum activity activity_of(const struct inbox_machine *entry, int64_t newest_run)
{
    const double lag = entry->last_run == NO_TIME ? 0 : (double)newest_run - (double)entry->last_run;
    enum activity activity = MACHINE_RETIRED;
    while (activity && lag <= MAX(least_lags[activity].days * SECONDS_PER_DAY,
                                  least_lags[activity].gaps * usual_gap(entry->machine)))
        activity--;
    return activity;
}

static bool starts_word(const char *name, const char *at)
{
    return at == name || strchr("/_ ", at[-1]);
}

/* Retired machines keep their whole names, since a successor often has the same end. */
static void set_short_names(struct inbox_machines *all)
{
    struct arena scratch = {0};
    struct interner ends = {0}, shared_ends = {0};
    for (const struct inbox_machine *entry = all->items; entry < all->items + all->count; entry++)
        for (const char *end = entry->short_name; entry->activity != MACHINE_RETIRED && *end; end++)
            if (starts_word(entry->short_name, end))
                intern(&scratch, intern_find(&ends, end) < 0 ? &ends : &shared_ends, end);
    for (struct inbox_machine *entry = all->items; entry < all->items + all->count; entry++) {
        const char *name = entry->short_name;
        if (entry->activity == MACHINE_RETIRED || strlen(name) <= MAX_WHOLE_NAME)
            continue;
        for (const char *end = name; strlen(end) >= MIN_SHORT_NAME; end++)
            if (starts_word(name, end) && intern_find(&shared_ends, end) < 0)
                entry->short_name = end;
    }
    arena_release(&scratch);
}

struct inbox_machines inbox_machines_of(struct arena *arena, const struct machines *machines, int64_t now)
{
    struct inbox_machines all = {0};
    for (size_t i = 0; i < machines->count; i++) {
        const struct machine *machine = machines->items[i];
        *PUSH(arena, &all) =
            (struct inbox_machine){machine, machine->name, .last_run = last_run_time(machine, now)};
    }
    const int64_t newest_run = inbox_newest_run(&all);
    for (size_t i = 0; i < all.count; i++)
        all.items[i].activity = activity_of(&all.items[i], newest_run);
    set_short_names(&all);
    return all;
}

int64_t inbox_newest_run(const struct inbox_machines *machines)
{
    int64_t newest = NO_TIME;
    for (size_t i = 0; i < machines->count; i++)
        newest = MAX(newest, machines->items[i].last_run);
    return newest;
}
