#include "db/read/table_runs.h"

#include "db/read/scan.h"

/* The most centres that a series has in the recent window, and in each run set outside that window. */
enum { MAX_RECENT_CENTRES = 96, MAX_OTHER_CENTRES = 32 };

/* Consecutive runs that may be shards of each other. Their indexes count from 0. */
struct run_group {
    struct table_run *runs;
    size_t run_count, centre_count;
};

struct run_groups VEC_OF(struct run_group);

/* The first index that comes after those of all runs so far that have one of this run's series. `taken`
 * holds, for each series, the index of its last run so far + 1, and is updated. */
static size_t next_free_index(struct db *db, struct series_index *taken, const struct run_entry *run)
{
    struct arena scratch = {0};
    VEC(uint32_t *) entries = {0};
    uint32_t index = 0;
    for (struct centre_scan scan = scan_centres(db, run, taken); scan_next_vector(&scan);)
        for (struct centre centre; scan_next_centre(&scan, &centre);) {
            *PUSH(&scratch, &entries) = centre.entry;
            index = MAX(index, *centre.entry);
        }
    for (size_t i = 0; i < entries.count; i++)
        *entries.items[i] = index + 1;
    arena_release(&scratch);
    return index;
}

/* Gives each run that is not left out its next_free_index(), going from the oldest or from the newest. */
static void assign_indexes(struct db *db, const struct series_table *table, struct run_group *group,
                           bool from_newest)
{
    struct arena scratch = {0};
    struct series_index taken = {.arena = &scratch};
    group->centre_count = 0;
    for (size_t i = 0; i < group->run_count; i++) {
        struct table_run *run = &group->runs[from_newest ? group->run_count - 1 - i : i];
        if (run->index == SIZE_MAX)
            continue;
        const bool must_read = group->run_count > 1 && series_table_uses_run(table, run->run);
        run->index = must_read ? next_free_index(db, &taken, run->run) : 0;
        group->centre_count = MAX(group->centre_count, run->index + 1);
    }
    arena_release(&scratch);
}

/* Gives the runs their indexes. If they need more than `room`, leaves out those that too many later runs
 * repeat. */
static void fit_group(struct db *db, const struct series_table *table, struct run_group *group, size_t room)
{
    assign_indexes(db, table, group, false);
    if (group->centre_count <= room)
        return;
    assign_indexes(db, table, group, true);
    for (size_t i = 0; i < group->run_count; i++)
        group->runs[i].index = group->runs[i].index < room ? 0 : SIZE_MAX;
    assign_indexes(db, table, group, false);
}

/* Whether the run and the one before it can be shards: they are of one point, and of the same run sets. */
static bool may_join_run_before(const struct series_table *table, const struct run_entry *run)
{
    const struct run_entry *before = run - 1;
    bool may_join = run->order->machine->order_count > 1 && run->order == before->order &&
                    run->stored_order == before->stored_order;
    for (size_t column = 0; may_join && column < table->run_set_count; column++)
        may_join = run_set_contains(table->run_sets[column], run) ==
                   run_set_contains(table->run_sets[column], before);
    return may_join;
}

/* The groups of the newest of the runs that fit in `room` centres, newest first. */
static struct run_groups newest_groups(struct db *db, struct arena *scratch, const struct series_table *table,
                                       struct run_range runs, size_t room)
{
    struct run_groups groups = {0};
    while (room && runs.end != runs.first) {
        const struct run_entry *first = runs.end - 1;
        while (first != runs.first && may_join_run_before(table, first))
            first--;
        const size_t count = (size_t)(runs.end - first);
        struct run_group group = {NEW(scratch, struct table_run, count), count, 0};
        for (size_t i = 0; i < count; i++)
            group.runs[i].run = first + i;
        fit_group(db, table, &group, room);
        *PUSH(scratch, &groups) = group;
        room -= group.centre_count;
        runs.end = first;
    }
    return groups;
}

static void add_run(struct arena *arena, struct series_table *table, struct table_run run)
{
    run.index += run.index == SIZE_MAX ? 0 : table->centre_count;
    *PUSH(arena, &table->runs) = run;
}

/* Adds the runs from the first run set's oldest_recent_point() to that run set. The window starts with a run
 * that is not left out. */
static void add_recent_runs(struct db *db, struct arena *arena, struct arena *scratch,
                            struct series_table *table)
{
    const struct run_range runs = {run_set_runs(oldest_recent_point(table->run_sets[0])).first,
                                   run_set_runs(table->run_sets[0]).end};
    const struct run_groups groups = newest_groups(db, scratch, table, runs, MAX_RECENT_CENTRES);
    for (size_t i = groups.count; i-- > 0; table->centre_count += groups.items[i].centre_count)
        for (size_t run = 0; run < groups.items[i].run_count; run++)
            if (table->runs.count || groups.items[i].runs[run].index != SIZE_MAX)
                add_run(arena, table, groups.items[i].runs[run]);
    table->recent = (struct run_range){runs.end - table->runs.count, runs.end};
    table->recent_centre_count = table->centre_count;
}

static bool has_all_runs(const struct series_table *table, struct run_range runs)
{
    for (const struct run_entry *run = runs.first; run != runs.end; run++)
        if (series_table_run_index(table, run) == SIZE_MAX)
            return false;
    return true;
}

/* Adds the newest of the runs, except for those that the table has already. */
static void add_other_runs(struct db *db, struct arena *arena, struct arena *scratch,
                           struct series_table *table, struct run_range runs)
{
    if (has_all_runs(table, runs))
        return;
    const struct run_groups groups = newest_groups(db, scratch, table, runs, MAX_OTHER_CENTRES);
    for (size_t i = groups.count; i-- > 0; table->centre_count += groups.items[i].centre_count)
        for (size_t run = 0; run < groups.items[i].run_count; run++) {
            const struct table_run other = groups.items[i].runs[run];
            if (other.index != SIZE_MAX && series_table_run_index(table, other.run) == SIZE_MAX)
                add_run(arena, table, other);
        }
}

void choose_table_runs(struct db *db, struct arena *arena, struct series_table *table)
{
    struct arena scratch = {0};
    add_recent_runs(db, arena, &scratch, table);
    for (size_t column = 0; column < table->run_set_count; column++)
        add_other_runs(db, arena, &scratch, table, run_set_runs(table->run_sets[column]));
    add_other_runs(db, arena, &scratch, table, machine_earlier_runs(table->run_sets->order->machine));
    arena_release(&scratch);
}
