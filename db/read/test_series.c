#include "db/read/test_series.h"

#include <math.h>

#include "db/read/scan.h"
#include "db/read/variation.h"
#include "src/base/text.h"

static const char *only_matching_name(struct db *db, struct arena *arena, const struct pattern *pattern)
{
    const char *name = NULL;
    size_t count = 0;
    for (sqlite3_stmt *row = QUERY(db, "SELECT name FROM test"); count < 2 && sql_step(db, row);) {
        const char *candidate = sql_column_text(arena, row, 0);
        if (pattern_matches(pattern, candidate)) {
            name = candidate;
            count++;
        }
    }
    return count == 1 ? name : NULL;
}

bool db_find_test_name(struct db *db, struct arena *arena, const struct pattern *pattern, const char **name,
                       struct diag *diag)
{
    sql_begin(db, DB_READ);
    *name = pattern->text && scan_test_id(db, pattern->text) ? pattern->text
                                                             : only_matching_name(db, arena, pattern);
    return sql_end(db, diag);
}

struct test_scan {
    struct db *db;
    struct arena *arena;
    uint32_t test;
    struct series_list *list;
    struct series_index index;
    struct variation variation;
    struct interner settled; /* the names of the metrics whose newest value has been seen */
    bool has_exact;          /* any of the series */
};

/* Adds the test's series from the current vector. As runs are read from the newest on, the metric of the
 * first value is the one to keep. */
static void add_series(struct test_scan *scan, struct centre_scan *centres)
{
    struct centre centre;
    do {
        if (!scan_next_centre(centres, &centre))
            return;
    } while (centre.test != scan->test);
    if (!*centre.entry) {
        PUSH(scan->arena, scan->list);
        *centre.entry = (uint32_t)scan->list->count;
    }
    scan->list->items[*centre.entry - 1].series =
        (struct series){scan_test_name(scan->db, scan->test), scan->test, .metric = centre.metric};
    scan->has_exact = scan->has_exact || centre.metric->exactness == EXACT;
    if (!isnan(centre.value))
        intern(scan->index.arena, &scan->settled, centre.metric->name);
}

static size_t count_metric_names(struct arena *scratch, const struct machine *machine)
{
    struct interner names = {0};
    for (size_t i = 0; i < machine->metric_count; i++)
        if (!machine->metrics[i].is_label)
            intern(scratch, &names, machine->metrics[i].name);
    return names.keys.count;
}

/* Reads runs from the newest on, until every metric of the machine has shown a value. */
static void find_series(struct test_scan *scan, const struct machine *machine)
{
    const size_t metric_count = count_metric_names(scan->index.arena, machine);
    for (size_t run = machine->run_count; run-- > 0 && scan->settled.keys.count < metric_count;)
        for (struct centre_scan centres =
                 scan_centres_near_test(scan->db, &machine->runs[run], &scan->index, scan->test);
             scan_next_vector(&centres);)
            if (intern_find(&scan->settled, centres.metric->name) < 0)
                add_series(scan, &centres);
}

/* Marks the exact series as measured if their samples vary in any run. */
static void correct_exact_series(struct test_scan *scan, const struct machine *machine)
{
    for (const struct run_entry *run = machine->runs; run < machine->runs + machine->run_count; run++)
        for (struct centre_scan centres = scan_centres_near_test(scan->db, run, &scan->index, scan->test);
             !run->is_excluded && scan_next_vector(&centres);)
            variation_add_vector(&scan->variation, &centres);
    for (size_t i = 0; i < scan->list->count; i++) {
        struct series *series = &scan->list->items[i].series;
        series->metric = variation_correct_metric(&scan->variation, scan->arena, scan->test, series->metric);
    }
}

static bool is_new_name(const struct machine *machine, const char *test)
{
    for (size_t i = 0; i < machine->test_overrides.count; i++)
        if (text_equal(machine->test_overrides.items[i].new_name, test))
            return true;
    return false;
}

bool db_read_test_series(struct db *db, struct arena *arena, const struct machine *machine, const char *test,
                         struct series_list *list, struct diag *diag)
{
    if (is_new_name(machine, test))
        return db_read_series_list(db, arena, machine, list, diag);
    struct arena scratch = {0};
    *list = (struct series_list){0};
    sql_begin(db, DB_READ);
    struct test_scan scan = {db,
                             arena,
                             (uint32_t)scan_test_id(db, test),
                             list,
                             .index.arena = &scratch,
                             .variation.index.arena = &scratch};
    find_series(&scan, machine);
    if (scan.has_exact)
        correct_exact_series(&scan, machine);
    sort_items(list->items, list->count, sizeof *list->items, compare_series);
    arena_release(&scratch);
    return sql_end(db, diag);
}
