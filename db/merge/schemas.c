/* A schema holds for all machines, so a bundle's definitions could turn round the metrics of the cache's own.
 */
#include "db/merge/merger.h"
#include "db/read/catalog.h"
#include "db/read/scan.h"

struct metrics VEC_OF(struct metric);

static struct metrics describe_own_metrics(struct merger *merger, const struct schemas *schemas)
{
    struct db *db = merger->writer.db;
    struct metrics all = {0};
    sqlite3_stmt *row =
        QUERY(db, "SELECT id FROM machine WHERE id <= ? ORDER BY id", sql_integer(merger->last_own_machine));
    while (sql_step(db, row)) {
        struct machine machine = {.id = sqlite3_column_int64(row, 0)};
        struct metric *metrics = scan_metrics(db, merger->arena, &machine);
        schemas_describe(schemas, merger->arena, metrics, machine.metric_count);
        for (size_t i = 0; i < machine.metric_count; i++)
            *PUSH(merger->arena, &all) = metrics[i];
    }
    return all;
}

/* Whether a regression under `before` could pass under `after`. */
static bool could_hide_regression(const struct metric *before, const struct metric *after)
{
    return (before->better != BETTER_UNKNOWN && before->better != after->better) ||
           after->is_label > before->is_label || after->follows_binary > before->follows_binary;
}

static bool defines(const struct schemas *schemas, const char *suite, const char *metric)
{
    for (const struct schema *schema = schemas->items; schema < schemas->items + schemas->count; schema++)
        for (size_t i = 0; text_equal(schema->suite, suite) && i < schema->count; i++)
            if (text_equal(schema->definitions[i].metric, metric))
                return true;
    return false;
}

static void withdraw_definitions(struct merger *merger, const struct schemas *own, const struct schemas *all,
                                 const char *metric)
{
    struct db *db = merger->writer.db;
    for (size_t i = 0; i < all->count; i++) {
        const char *suite = all->items[i].suite;
        if (defines(own, suite, metric) || !defines(all, suite, metric))
            continue;
        sql_step(db, QUERY(db,
                           "DELETE FROM definition WHERE metric = ? "
                           "AND suite_id = (SELECT id FROM suite WHERE name = ?)",
                           sql_text(metric), sql_text(suite)));
        texts_add_once(merger->arena, &merger->withheld,
                       arena_printf(merger->arena, "the definition of %s in the schema %s", metric, suite));
    }
}

void withhold_definitions(struct merger *merger, const struct schemas *own)
{
    const struct schemas all = scan_schemas(merger->writer.db, merger->arena);
    const struct metrics before = describe_own_metrics(merger, own),
                         after = describe_own_metrics(merger, &all);
    for (size_t i = 0; i < MIN(before.count, after.count); i++)
        if (could_hide_regression(&before.items[i], &after.items[i]))
            withdraw_definitions(merger, own, &all, before.items[i].name);
}
