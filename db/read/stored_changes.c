#include "db/read/stored_changes.h"

#include <math.h>
#include <stdlib.h>

#include "db/read/history_scan.h"
#include "db/sql.h"
#include "src/base/intern.h"
#include "src/base/number.h"
#include "src/model/selection.h"

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return hash_bytes(hash, text, strlen(text) + 1);
}

static uint64_t hash_threshold(uint64_t hash, double threshold)
{
    return hash_text(hash, isnan(threshold) ? "" : number_exact(threshold).text);
}

static uint64_t hash_metrics(const struct metric *metrics, size_t count)
{
    uint64_t hash = 0;
    for (const struct metric *metric = metrics; metric < metrics + count; metric++) {
        hash = hash_text(hash_text(hash, metric->name), metric->unit);
        hash = hash_word(hash_word(hash, metric->better), metric->exactness);
        hash = hash_threshold(hash, metric->has_threshold ? metric->threshold : NAN);
    }
    return hash;
}

int64_t search_digest(const struct machine *machine, double threshold)
{
    const uint64_t metrics = hash_metrics(machine->metrics, machine->metric_count);
    uint64_t hash = hash_threshold(metrics, threshold);
    for (const struct run_entry *run = machine->runs; run < machine->runs + machine->run_count; run++) {
        hash = hash_word(hash_text(hash, run->order->label), (uint64_t)run->digest);
        hash = hash_word(hash_word(hash, (uint64_t)run->sample_count), run->is_excluded);
    }
    for (size_t i = 0; i < machine->test_overrides.count; i++) {
        const struct test_override *override = &machine->test_overrides.items[i];
        const uint64_t own = hash_metrics(override->metrics, machine->metric_count);
        if (own != metrics || override->new_name) /* not if the test is only muted */
            hash = hash_text(hash_text(hash_word(hash, own), override->test),
                             override->new_name ? override->new_name : "");
    }
    return (int64_t)hash;
}

bool db_has_stored_changes(struct db *db, const struct machine *machine, double threshold)
{
    struct diag unused; /* the search that follows meets any failure again */
    sql_begin(db, DB_READ);
    sqlite3_stmt *row = QUERY(db, "SELECT digest FROM search WHERE machine = ?", sql_text(machine->name));
    const bool matches =
        sql_step(db, row) && sqlite3_column_int64(row, 0) == search_digest(machine, threshold);
    sqlite3_reset(row);
    return sql_end(db, &unused) && matches;
}

/* Finds a machine's series and points by name. */
struct lookup {
    struct arena arena;
    const struct series_table *table;
    struct interner series, points; /* numbered as in the table, and as in the machine's history */
};

static const char *series_key(struct arena *arena, const char *test, const char *metric, const char *unit)
{
    return arena_printf(arena, "%zu %zu %s%s%s", strlen(test), strlen(metric), test, metric, unit);
}

static struct lookup lookup_of(const struct machine *machine, const struct series_table *table)
{
    struct lookup lookup = {.table = table};
    struct arena *arena = &lookup.arena;
    for (size_t i = 0; i < table->series.count; i++) {
        const struct series *series = &table->series.items[i];
        intern(arena, &lookup.series,
               series_key(arena, series->test, series->metric->name, series->metric->unit));
    }
    for (size_t i = 0; i < machine_point_count(machine); i++)
        intern(arena, &lookup.points, run_set_label(arena, machine_point(machine, i)));
    return lookup;
}

enum {
    TEST,
    METRIC,
    UNIT,
    VERDICT,
    IS_DRIFT,
    BEFORE,
    AFTER,
    PREVIOUS_POINT,
    FIRST_POINT,
    LAST_POINT,
    GOOD_POINT,
    BAD_POINT,
    RECOVERY_POINT
}; /* the columns of a row */

static const char *text_at(struct lookup *lookup, sqlite3_stmt *row, int column)
{
    return sql_column_text(&lookup->arena, row, column);
}

/* SIZE_MAX for an unknown label. */
static size_t point_at(struct lookup *lookup, sqlite3_stmt *row, int column)
{
    return (size_t)intern_find(&lookup->points, text_at(lookup, row, column));
}

/* The row as a change, which is yet to be checked. An unknown series is NULL. */
static struct change parse_change(struct lookup *lookup, sqlite3_stmt *row)
{
    const int64_t series =
        intern_find(&lookup->series, series_key(&lookup->arena, text_at(lookup, row, TEST),
                                                text_at(lookup, row, METRIC), text_at(lookup, row, UNIT)));
    const int32_t verdict = find_word(text_at(lookup, row, VERDICT), verdict_names, VERDICT_COUNT);
    return (struct change){
        .series = series < 0 ? NULL : &lookup->table->series.items[series],
        .verdict = verdict < 0 ? VERDICT_ABSENT : (enum verdict)verdict,
        .is_drift = sqlite3_column_int(row, IS_DRIFT),
        .before = sqlite3_column_double(row, BEFORE),
        .after = sqlite3_column_double(row, AFTER),
        .previous = point_at(lookup, row, PREVIOUS_POINT),
        .first = point_at(lookup, row, FIRST_POINT),
        .last = point_at(lookup, row, LAST_POINT),
        .good = point_at(lookup, row, GOOD_POINT),
        .bad = point_at(lookup, row, BAD_POINT),
        .recovery = *text_at(lookup, row, RECOVERY_POINT) ? point_at(lookup, row, RECOVERY_POINT) : 0,
    };
}

static bool has_value_at(const struct point_values *values, size_t point)
{
    for (size_t i = values->count; i-- > 0 && values->points[i] >= point;)
        if (values->points[i] == point)
            return true;
    return false;
}

static bool are_points_valid(const struct change *change, const struct point_values *values)
{
    const size_t points[] = {change->good, change->previous, change->first, change->last};
    for (size_t i = 0; i < COUNT_OF(points); i++)
        if (!has_value_at(values, points[i]))
            return false;
    return change->good <= change->previous && change->previous < change->first &&
           change->first <= change->bad && change->bad != SIZE_MAX &&
           (change->is_drift ? change->first <= change->last : change->first == change->last) &&
           (!change->recovery ||
            (change->recovery > change->first && has_value_at(values, change->recovery)));
}

/* What is wrong with a change, or NULL. `before` is the series' change before it, or NULL. */
static const char *find_fault(const struct change *change, const struct change *before,
                              const struct point_values *values)
{
    const uint32_t verdicts = VERDICT_BIT(VERDICT_REGRESSED) | VERDICT_BIT(VERDICT_SUSPECT) |
                              VERDICT_BIT(VERDICT_CHANGED) | VERDICT_BIT(VERDICT_IMPROVED);
    if (!(VERDICT_BIT(change->verdict) & verdicts))
        return "an unknown verdict";
    if (!isfinite(change->before) || !isfinite(change->after) || change->before == change->after)
        return "impossible levels";
    if (!are_points_valid(change, values))
        return "orders that are missing or out of sequence";
    return before && before->first == change->first ? "the same start as another" : NULL;
}

static int compare_by_series_then_point(const void *a, const void *b)
{
    const struct change *left = a, *right = b;
    return left->series != right->series ? COMPARE(left->series, right->series)
                                         : COMPARE(left->first, right->first);
}

static void fail_change(struct db *db, const char *test, const char *fault)
{
    sql_fail_damaged(db, arena_printf(&db->arena, "found_change: a change of \"%.60s\" has %s", test, fault));
}

static void check_changes(struct db *db, const struct machine *machine, const struct changes *changes)
{
    struct arena scratch = {0};
    struct point_values values = {0};
    for (size_t i = 0; i < changes->count && !db->failed; i++) {
        const struct change *change = &changes->items[i];
        const bool follows = i && change[-1].series == change->series;
        if (!follows) {
            arena_release(&scratch);
            values = sparse_centres_by_point(&scratch, machine, change->series->chunks);
        }
        const char *fault = find_fault(change, follows ? change - 1 : NULL, &values);
        if (fault)
            fail_change(db, change->series->test, fault);
    }
    arena_release(&scratch);
}

static void read_changes(struct db *db, struct arena *arena, const struct machine *machine,
                         const struct series_table *table, struct changes *changes)
{
    struct lookup lookup = lookup_of(machine, table);
    sqlite3_stmt *row =
        QUERY(db,
              "SELECT test, metric, unit, verdict, is_drift, level_before, level_after, "
              "previous_point, first_point, last_point, good_point, bad_point, recovery_point "
              "FROM found_change JOIN search ON id = search_id WHERE machine = ?",
              sql_text(machine->name));
    while (sql_step(db, row)) {
        const struct change change = parse_change(&lookup, row);
        if (change.series)
            *PUSH(arena, changes) = change;
        else
            fail_change(db, text_at(&lookup, row, TEST), "no series");
    }
    sort_items(changes->items, changes->count, sizeof *changes->items, compare_by_series_then_point);
    arena_release(&lookup.arena);
}

bool db_read_stored_changes(struct db *db, struct arena *arena, const struct machine *machine,
                            struct texts metrics, struct changes *changes, struct diag *diag)
{
    struct series_table *table = NEW(arena, struct series_table, 1);
    struct history_scan *scan =
        db_history_scan_begin(db, arena, machine_point(machine, 0), (struct texts){0}, table);
    struct changes all = {0};
    *changes = all;
    while (db_history_scan_runs_left(scan))
        if (!db_history_scan_read_next(scan, diag))
            return false;
    sql_begin(db, DB_READ);
    read_changes(db, arena, machine, table, &all);
    check_changes(db, machine, &all);
    if (!sql_end(db, diag))
        return false;
    for (size_t i = 0; i < all.count; i++)
        if (selection_matches(&(struct selection){.metrics = metrics}, NULL, all.items[i].series->metric))
            *PUSH(arena, changes) = all.items[i];
    return true;
}
