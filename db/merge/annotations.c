/* Copies the schemas, settings, notes and commits of a merge. For a new table, add to `copied_tables`. */
#include "db/merge/merge_private.h"
#include "db/read/read_private.h"
#include "db/read/scan.h"
#include "db/write/move_run.h"
#include "db/write/settings.h"

/* Positions in a row of `copied_tables`, after its four names: in a setting, and then in a note. */
enum { DIGEST_COLUMN = NAME_KIND_COUNT, KEY_COLUMN, VALUE_COLUMN };
enum { STATE_COLUMN = KEY_COLUMN, TEXT_COLUMN, LINK_COLUMN, TIME_COLUMN, CULPRIT_COLUMN };

#define COUNTS(member) .counter = offsetof(struct store_counts, member), .is_counted = true

/* Finds the cache's setting with a row's key and scope. A baseline's order is its value, not its scope. */
#define SAME_SETTING                                                                                      \
    "SELECT 1 FROM setting WHERE (key, test, metric, digest) = (?6, ?3, ?4, ?5) AND machine IN (?1, ?8) " \
    "AND (digest = 0 OR orders = ?2)"

static const char *argument_text(const struct argument *arguments, size_t column)
{
    return arguments[column].type == SQLITE_TEXT ? (const char *)arguments[column].bytes.data : "";
}

/* Adds a line for the user to `merger->withheld`, such as "mute true: machine arm, test sort". */
static void list_as_withheld(struct merger *merger, const char *key, const char *value,
                             const struct argument *arguments)
{
    static const char *const kinds[NAME_KIND_COUNT] = {"machine", "order", "test", "metric"};
    struct arena *arena = merger->arena;
    struct texts scope = {0};
    for (size_t kind = 0; kind < NAME_KIND_COUNT; kind++)
        if (*argument_text(arguments, kind))
            *PUSH(arena, &scope) = arena_printf(arena, "%s %s", kinds[kind], argument_text(arguments, kind));
    *PUSH(arena, &merger->withheld) = arena_printf(
        arena, "%s %s: %s", key, value, scope.count ? texts_join(arena, &scope, ", ") : "any machine");
}

/* Lists the setting as withheld and returns true, unless it would yield to a setting of the cache anyway. */
static bool withhold_setting(struct merger *merger, struct argument *arguments)
{
    struct db *into = merger->writer.db;
    if (sql_first_int(into, sql_query(into, SAME_SETTING, arguments)))
        return false;
    list_as_withheld(merger, argument_text(arguments, KEY_COLUMN), argument_text(arguments, VALUE_COLUMN),
                     arguments);
    return true;
}

/* Turns a note's state `expected` into `new` and lists it as withheld, unless the cache's note has that state
 * or was triaged later. True if that leaves nothing to copy, as the note has no text, link or culprit. */
static bool withhold_expectation(struct merger *merger, struct argument *arguments)
{
    struct db *into = merger->writer.db;
    if (!is_one_of(argument_text(arguments, STATE_COLUMN), "expected") ||
        sql_first_int(into,
                      sql_query(into,
                                "SELECT 1 FROM note WHERE (machine, orders, test, metric) = (?1, ?2, ?3, ?4) "
                                "AND (state = ?6 OR (state != 'new' AND time > ?9))",
                                arguments)))
        return false;
    list_as_withheld(merger, "state", "expected", arguments);
    arguments[STATE_COLUMN] = sql_text("new");
    return !*argument_text(arguments, TEXT_COLUMN) && !*argument_text(arguments, LINK_COLUMN) &&
           !*argument_text(arguments, CULPRIT_COLUMN);
}

static bool withhold_silently(struct merger *merger, struct argument *arguments)
{
    (void)merger, (void)arguments;
    return true;
}

/* The state with exactly this name, or else `otherwise`. */
static enum note_state parse_note_state(const char *name, enum note_state otherwise)
{
    for (enum note_state state = 0; state < STATE_COUNT; state++)
        if (text_equal(name, note_state_names[state]))
            return state;
    return otherwise;
}

/* Merges the cache's note, if any, into the note in `arguments`. False if the cache's note is to stay as it
 * is. An unknown state is kept as written, so the two notes get different numbers for such states. */
static bool merge_with_stored_note(struct merger *merger, struct argument *arguments)
{
    static const char sql[] = "SELECT state, text, link, time, culprit FROM " NOTES_WITH_CULPRITS
                              "WHERE (machine, orders, test, metric) = (?1, ?2, ?3, ?4)";
    struct arena *arena = merger->arena;
    sqlite3_stmt *row = sql_query(merger->writer.db, sql, arguments);
    if (!sql_step(merger->writer.db, row))
        return true;
    const char *stored_state = sql_column_text(arena, row, 0);
    struct note note = {.text = sql_column_text(arena, row, 1), .link = sql_column_text(arena, row, 2)};
    note.state = parse_note_state(stored_state, STATE_COUNT);
    note.time = sqlite3_column_int64(row, 3);
    note.culprit = sql_column_text(arena, row, 4);
    sqlite3_reset(row);
    const enum note_state state = parse_note_state(argument_text(arguments, STATE_COLUMN), STATE_COUNT + 1);
    const struct note incoming = {.state = state,
                                  .text = argument_text(arguments, TEXT_COLUMN),
                                  .link = argument_text(arguments, LINK_COLUMN),
                                  .time = arguments[TIME_COLUMN].integer,
                                  .culprit = argument_text(arguments, CULPRIT_COLUMN)};
    if (!note_merge(arena, &note, &incoming))
        return false;
    if (note.state != incoming.state)
        arguments[STATE_COLUMN] = sql_text(stored_state);
    arguments[TEXT_COLUMN] = sql_text(note.text);
    arguments[LINK_COLUMN] = sql_text(note.link);
    arguments[TIME_COLUMN] = sql_integer(note.time);
    arguments[CULPRIT_COLUMN] = sql_text(note.culprit);
    return true;
}

/* Each `select` starts with what the row concerns: a machine, order, test and metric, each '' for any, and a
 * run's digest or 0. The other statements and the functions get the row's columns as ?1, ?2 and so on. */
static const struct copied_table {
    const char *select, *store;
    const char *differs; /* finds a different row in the cache, to which this row yielded; may be NULL */
    size_t counter;      /* if `is_counted`, the offset in struct store_counts that counts stored rows */
    bool is_counted;
    bool is_editable; /* holds settings or notes, for which a subset may have its own */

    /* Either may be NULL. `withhold` is called for rows about the user's own machines; true keeps the row
     * out. `combine` may change the row before `store` runs; false means that there is nothing to store. */
    bool (*withhold)(struct merger *merger, struct argument *arguments);
    bool (*combine)(struct merger *merger, struct argument *arguments);

    const char *store_detail; /* runs if the row was stored, for a table that extends it; may be NULL */
} copied_tables[] = {
    {"SELECT '', '', '', metric, 0, name, order_fields FROM suite JOIN definition ON suite_id = id ORDER BY "
     "id",
     "INSERT OR IGNORE INTO suite VALUES (NULL, ?6, ?7)", COUNTS(schemas)},

    {"SELECT '', '', '', '', 0, name, metric, title, unit, bigger_is_better, follows_binary, is_label "
     "FROM suite JOIN definition ON suite_id = id",
     "INSERT OR IGNORE INTO definition SELECT id, ?7, ?8, ?9, ?10, ?11, ?12 FROM suite WHERE name = ?6",
     .differs = "SELECT 1 FROM suite JOIN definition ON suite_id = id "
                "WHERE (name, metric) = (?6, ?7) AND (unit, bigger_is_better) != (?9, ?10)"},

    /* Copies metrics without values too: where a report names no suite, its machine's metrics tell which. */
    {"SELECT name, '', '', '', 0, metric FROM quantity JOIN machine ON machine.id = machine_id "
     "WHERE suite = '' AND EXISTS (SELECT 1 FROM suite)",
     .store = "INSERT INTO quantity SELECT NULL, id, ?6, '', '', 0, 0, 0 FROM machine WHERE name = ?1 "
              "AND NOT EXISTS (SELECT 1 FROM quantity WHERE (machine_id, metric) = (machine.id, ?6))",
     .withhold = withhold_silently},

    /* A setting for any machine is copied once for each machine that it came with. */
    {"SELECT coalesce(name, machine), orders, test, metric, digest, key, value, machine FROM setting "
     "LEFT JOIN machine ON setting.machine = '' ORDER BY setting.machine = '', setting.rowid",
     "INSERT INTO setting SELECT ?6, ?1, ?2, ?3, ?4, ?5, ?7 WHERE NOT EXISTS (" SAME_SETTING ")",
     SAME_SETTING " AND (orders, value) != (?2, ?7)", COUNTS(settings), .is_editable = true,
     .withhold = withhold_setting},

    {"SELECT machine, orders, test, metric, 0, state, text, link, time, culprit FROM " NOTES_WITH_CULPRITS,
     "INSERT INTO note VALUES (?1, ?2, ?3, ?4, ?6, ?7, ?8, ?9) "
     "ON CONFLICT (machine, orders, test, metric) DO UPDATE SET state = ?6, text = ?7, link = ?8, time = ?9",
     "SELECT 1 FROM " NOTES_WITH_CULPRITS "WHERE (machine, orders, test, metric) = (?1, ?2, ?3, ?4) "
     "AND (?6 NOT IN (state, 'new') OR NOT instr(text, ?7) OR ?10 NOT IN (culprit, ''))",
     COUNTS(notes), .is_editable = true, .withhold = withhold_expectation, .combine = merge_with_stored_note,
     .store_detail = "REPLACE INTO note_culprit SELECT ?1, ?2, ?3, ?4, ?10 WHERE ?10 != ''"},

    /* A depth of 0 stands for an unknown depth. */
    {"SELECT '', label, '', '', 0, label, hash, depth, line, time, subject FROM commits",
     "INSERT INTO commits VALUES (iif(instr(?7, ?2) = 1, ?2, ?6), ?7, ?8, ?9, ?10, ?11) "
     "ON CONFLICT (label) DO UPDATE SET depth = ?8, line = ?9 WHERE hash = ?7 AND depth = 0 AND ?8 > 0",
     COUNTS(commits)},
};

static const char *row_name(sqlite3_stmt *row, enum name_kind kind)
{
    const char *name = (const char *)sqlite3_column_text(row, (int)kind);
    return name ? name : "";
}

static const char *copied_row_name(struct merger *merger, sqlite3_stmt *row, enum name_kind kind)
{
    const int64_t digest = kind == NAME_ORDER ? sqlite3_column_int64(row, DIGEST_COLUMN) : 0;
    return merger_copied_name(merger, row_name(row, NAME_MACHINE), kind, row_name(row, kind), digest);
}

/* Whether every machine, order, test and metric that the row names has been copied. */
static bool concerns_copied_names(struct merger *merger, sqlite3_stmt *row)
{
    for (enum name_kind kind = 0; kind < NAME_KIND_COUNT; kind++)
        if (*row_name(row, kind) && !copied_row_name(merger, row, kind))
            return false;
    return true;
}

static bool is_row_included(struct merger *merger, sqlite3_stmt *row)
{
    if (merger->options->subset)
        return concerns_copied_names(merger, row);
    return !merger->skips_history || !*row_name(row, NAME_ORDER) || copied_row_name(merger, row, NAME_ORDER);
}

/* Whether the user had this machine before the merge; for "", whether the user had any machine. */
static bool is_own_machine(const struct merger *merger, const char *name)
{
    const int64_t id = merger->options->is_column ? 0 : find_machine(merger->writer.db, name);
    return *name ? (id && id <= merger->last_own_machine) || texts_have(&merger->options->own_machines, name)
                 : merger->last_own_machine || merger->options->own_machines.count;
}

/* Stores and counts the row, under the names that its runs were given, unless it is withheld or overruled. */
static void copy_row(struct merger *merger, const struct copied_table *table, sqlite3_stmt *row)
{
    struct db *into = merger->writer.db;
    struct store_counts *counts = &merger->writer.store.counts;
    struct argument arguments[MAX_ROW_ARGUMENTS + 1];
    sql_row_to_arguments(row, arguments);
    if (*row_name(row, NAME_MACHINE) && merger->options->machine)
        arguments[NAME_MACHINE] = sql_text(merger->options->machine);
    if (*row_name(row, NAME_ORDER) && copied_row_name(merger, row, NAME_ORDER))
        arguments[NAME_ORDER] = sql_text(copied_row_name(merger, row, NAME_ORDER));
    if (table->withhold && !merger->options->applies_settings &&
        is_own_machine(merger, argument_text(arguments, NAME_MACHINE)) && table->withhold(merger, arguments))
        return;

    const bool should_store = !table->combine || table->combine(merger, arguments);
    if (should_store)
        sql_step(into, sql_query(into, table->store, arguments));
    const bool is_stored = should_store && sqlite3_changes(into->handle);
    if (is_stored && table->store_detail)
        sql_step(into, sql_query(into, table->store_detail, arguments));
    if (is_stored && table->is_counted)
        ++*(size_t *)(void *)((char *)counts + table->counter);
    if (!is_stored && table->differs)
        counts->overruled += (size_t)sql_first_int(into, sql_query(into, table->differs, arguments));
}

struct metrics VEC_OF(struct metric);

/* The metrics of the user's own machines, as `schemas` describe them. */
static struct metrics describe_own_metrics(struct merger *merger, const struct schemas *schemas)
{
    struct db *db = merger->writer.db;
    struct metrics all = {0};
    sqlite3_stmt *row =
        QUERY(db, "SELECT id FROM machine WHERE id <= ? ORDER BY id", sql_integer(merger->last_own_machine));
    while (sql_step(db, row)) {
        struct machine machine = {.id = sqlite3_column_int64(row, 0)};
        struct metric *metrics = scan_metrics(db, merger->arena, &machine);
        schemas_complete_metrics(schemas, merger->arena, metrics, machine.metric_count);
        for (size_t i = 0; i < machine.metric_count; i++)
            *PUSH(merger->arena, &all) = metrics[i];
    }
    return all;
}

/* Whether a regression in the metric as described `before` could go unreported as described `after`. */
static bool could_hide_regression(const struct metric *before, const struct metric *after)
{
    return (before->better != BETTER_UNKNOWN && before->better != after->better) ||
           after->is_label > before->is_label || after->follows_binary > before->follows_binary;
}

static bool schema_defines(const struct schemas *schemas, const char *suite, const char *metric)
{
    for (const struct schema *schema = schemas->items; schema < schemas->items + schemas->count; schema++)
        for (size_t i = 0; text_equal(schema->suite, suite) && i < schema->count; i++)
            if (text_equal(schema->definitions[i].metric, metric))
                return true;
    return false;
}

/* Deletes the metric's definitions that are in `all` but not in `own`, and lists them as withheld. */
static void delete_new_definitions(struct merger *merger, const struct schemas *own,
                                   const struct schemas *all, const char *metric)
{
    struct db *db = merger->writer.db;
    for (size_t i = 0; i < all->count; i++) {
        const char *suite = all->items[i].suite;
        if (schema_defines(own, suite, metric) || !schema_defines(all, suite, metric))
            continue;
        EXECUTE(db,
                "DELETE FROM definition WHERE metric = ? "
                "AND suite_id = (SELECT id FROM suite WHERE name = ?)",
                sql_text(metric), sql_text(suite));
        texts_add_once(merger->arena, &merger->withheld,
                       arena_printf(merger->arena, "the definition of %s in the schema %s", metric, suite));
    }
}

/* Deletes again the merged definitions that could hide a regression on the user's own machines, which they
 * can since a schema holds for all machines. `own` has the schemas from before the merge. */
static void withhold_definitions(struct merger *merger, const struct schemas *own)
{
    const struct schemas all = scan_schemas(merger->writer.db, merger->arena);
    const struct metrics before = describe_own_metrics(merger, own),
                         after = describe_own_metrics(merger, &all);
    for (size_t i = 0; i < MIN(before.count, after.count); i++)
        if (could_hide_regression(&before.items[i], &after.items[i]))
            delete_new_definitions(merger, own, &all, before.items[i].name);
}

static void copy_table(struct merger *merger, const struct copied_table *table, struct db *from)
{
    for (sqlite3_stmt *row = QUERY(from, table->select); merge_ok(merger) && sql_step(from, row);)
        if (is_row_included(merger, row))
            copy_row(merger, table, row);
}

/* Copies the table from a database in memory that holds `settings`, and the names of the source's machines.
 */
static void copy_table_of_settings(struct merger *merger, const struct copied_table *table,
                                   const struct settings *settings)
{
    struct diag diag;
    struct db *db = db_open_in_memory(&diag);
    bool ok = db && db_write_settings(db, settings, &diag);
    if (ok) {
        sql_begin(db, DB_WRITE);
        for (sqlite3_stmt *row = QUERY(merger->from, "SELECT name FROM machine");
             sql_step(merger->from, row);)
            EXECUTE(db, "INSERT INTO machine (name) VALUES (?)",
                    sql_text(sql_column_text(merger->arena, row, 0)));
        copy_table(merger, table, db);
        ok = sql_end(db, &diag);
    }
    if (!ok)
        sql_fail(merger->writer.db, NOWHERE, "%s", diag.text);
    db_close(db);
}

void merge_annotations(struct merger *merger)
{
    const struct merge_subset *subset = merger->options->subset;
    const struct schemas own = scan_schemas(merger->writer.db, merger->arena);
    for (size_t i = 0; i < COUNT_OF(copied_tables); i++) {
        if (copied_tables[i].is_editable && subset && subset->settings)
            copy_table_of_settings(merger, &copied_tables[i], subset->settings);
        else
            copy_table(merger, &copied_tables[i], merger->from);
    }
    if (!merger->options->applies_settings)
        withhold_definitions(merger, &own);
}
