#include "db/read/table_runs.h"

#include "db/read/scan.h"

enum { MAX_RECENT_POINTS = 32 };

/* Of one series: in the recent window, and for each run set outside it. */
enum { MAX_RECENT_CENTRES = 96, MAX_OTHER_CENTRES = 32 };

/* Runs of one order, among which shards share a centre. The runs' indexes count from the group's start. */
struct run_group {
    VEC(struct table_run) runs;
    size_t centre_count;
};

/* The first index that comes after those of all earlier runs with one of the run's series. `taken` holds, for
 * each series, the index of its latest run + 1, and is updated. */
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

/* Gives the group's runs their indexes. Beyond `room` centres, the oldest are left out. */
static void assign_indexes(struct db *db, const struct series_table *table, struct run_group *group,
                           size_t room)
{
    struct arena scratch = {0};
    struct series_index taken = {.arena = &scratch};
    struct table_run *runs = group->runs.items;
    for (size_t i = 0; i < group->runs.count; i++) {
        if (group->runs.count > 1 && series_table_uses_run(table, runs[i].run))
            runs[i].index = next_free_index(db, &taken, runs[i].run);
        group->centre_count = MAX(group->centre_count, runs[i].index + 1);
    }
    arena_release(&scratch);
    const size_t dropped = group->centre_count - MIN(group->centre_count, room);
    for (size_t i = 0; i < group->runs.count; i++)
        runs[i].index = runs[i].index < dropped ? SIZE_MAX : runs[i].index - dropped;
    group->centre_count -= dropped;
}

/* Appends the group's runs to the table's. The runs before the first that is not left out are skipped. */
static void add_group(struct arena *arena, struct series_table *table, const struct run_group *group)
{
    size_t first = 0;
    while (first < group->runs.count && group->runs.items[first].index == SIZE_MAX)
        first++;
    for (size_t i = first; i < group->runs.count; i++) {
        struct table_run *added = PUSH(arena, &table->runs);
        *added = group->runs.items[i];
        added->index += added->index == SIZE_MAX ? 0 : table->centre_count;
    }
    table->centre_count += group->centre_count;
}

/* Whether the run and the one before it can be shards: they are of one point, and of the same run sets. */
static bool may_join_run_before(const struct series_table *table, const struct run_entry *run)
{
    bool may_join = run->order->machine->order_count > 1 && run > run->order->runs;
    for (size_t column = 0; may_join && column < table->run_set_count; column++)
        may_join = run_set_contains(table->run_sets[column], run) ==
                   run_set_contains(table->run_sets[column], run - 1);
    return may_join;
}

/* The group of the runs before `end` that may be shards of each other. */
static struct run_group group_before(struct arena *scratch, const struct series_table *table,
                                     const struct run_entry *end)
{
    const struct run_entry *first = end - 1;
    while (may_join_run_before(table, first))
        first--;
    struct run_group group = {0};
    for (const struct run_entry *run = first; run != end; run++)
        PUSH(scratch, &group.runs)->run = run;
    return group;
}

/* Adds the runs of up to MAX_RECENT_POINTS points that end with the first run set. */
static void add_recent_runs(struct db *db, struct arena *arena, struct arena *scratch,
                            struct series_table *table)
{
    const struct run_set last = table->run_sets[0];
    const size_t point = run_set_point_index(last),
                 first_point = point >= MAX_RECENT_POINTS ? point - MAX_RECENT_POINTS + 1 : 0;
    const struct run_entry *first = run_set_runs(machine_point(last.order->machine, first_point)).first;
    const struct run_entry *end = run_set_runs(last).end;
    VEC(struct run_group) newest_first = {0};
    for (size_t room = MAX_RECENT_CENTRES; room && end > first;) {
        struct run_group *group = PUSH(scratch, &newest_first);
        *group = group_before(scratch, table, end);
        assign_indexes(db, table, group, room);
        room -= group->centre_count;
        end = group->runs.items->run;
    }
    for (size_t i = newest_first.count; i-- > 0;)
        add_group(arena, table, &newest_first.items[i]);
    table->recent = (struct run_range){table->runs.items->run, run_set_runs(last).end};
    table->recent_centre_count = table->centre_count;
}

/* Adds those of the runs that the table lacks, unless it has MAX_OTHER_CENTRES of them already. */
static void add_other_runs(struct db *db, struct arena *arena, struct arena *scratch,
                           struct series_table *table, struct run_range runs)
{
    struct run_group lacking = {0};
    size_t present_count = 0;
    for (const struct run_entry *run = runs.first; run != runs.end; run++) {
        if (series_table_run_index(table, run) == SIZE_MAX)
            PUSH(scratch, &lacking.runs)->run = run;
        else
            present_count++;
    }
    if (present_count >= MAX_OTHER_CENTRES)
        return;
    assign_indexes(db, table, &lacking, MAX_OTHER_CENTRES - present_count);
    add_group(arena, table, &lacking);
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
