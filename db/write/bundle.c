#include "db/write/bundle.h"

#include <string.h>

#include "db/check.h"
#include "db/connection.h"
#include "db/write/find_run.h"
#include "db/write/move_run.h"
#include "db/write/partial_run.h"
#include "src/base/path.h"
#include "src/export/redact.h"

#define RUN_COMMITS                                                                 \
    "run_commit c JOIN run ON run.id = run_id JOIN orders ON orders.id = order_id " \
    "JOIN machine ON machine.id = machine_id "

/* All that a bundle holds besides runs, and besides what only guides its reader. `select` lists the rows of
 * the earlier bundle, each with its description first. `find` gets a row's columns as ?1, ?2 and so on, and
 * looks for its counterpart in the new bundle. */
static const struct bundled_table {
    const char *select, *find;
} bundled_tables[] = {
    {"SELECT 'a profile or trace of ' || machine || '@' || orders, machine, orders, test, digest FROM "
     "recording",
     "SELECT 1 FROM recording WHERE (machine, orders, test, digest) = (?2, ?3, ?4, ?5)"},
    {"SELECT 'notes on ' || machine || '@' || orders, machine, orders, test, metric, state, text, link, time "
     "FROM note",
     "SELECT 1 FROM note WHERE (machine, orders, test, metric) = (?2, ?3, ?4, ?5) "
     "AND (?6 IN (state, 'new') OR time >= ?9) AND (instr(text, ?7) OR (time > ?9 AND text != '')) "
     "AND (?8 IN (link, '') OR instr(text, ?8) OR (time > ?9 AND link != ''))"},
    {"SELECT 'the culprit of ' || machine || '@' || orders, machine, orders, test, metric, culprit, time "
     "FROM " NOTES_WITH_CULPRITS "WHERE culprit NOTNULL",
     "SELECT 1 FROM " NOTES_WITH_CULPRITS "WHERE (machine, orders, test, metric) = (?2, ?3, ?4, ?5) "
     "AND (culprit = ?6 OR instr(text, ?6) OR (time > ?7 AND culprit NOTNULL))"},
    /* The order of a baseline is its value. */
    {"SELECT 'the setting ' || key, key, machine, test, metric, digest, orders FROM setting",
     "SELECT 1 FROM setting WHERE (key, machine, test, metric, digest) = (?2, ?3, ?4, ?5, ?6) "
     "AND (key = 'baseline' OR orders = ?7)"},
    {"SELECT 'the commit of ' || label, label FROM commits", "SELECT 1 FROM commits WHERE label = ?2"},
    {"SELECT 'the commit of ' || name || '@' || label, name, label, subject != '', url != '', c.time NOTNULL "
     "FROM " RUN_COMMITS,
     "SELECT count(*) AND max(subject != '') >= ?4 AND max(url != '') >= ?5 AND max(c.time NOTNULL) >= ?6 "
     "FROM " RUN_COMMITS "WHERE (name, label) = (?2, ?3)"},
    {"SELECT 'the schema of ' || name, name FROM suite", "SELECT 1 FROM suite WHERE name = ?2"},
};

static void fail_for_loss(struct db *earlier, const char *loss)
{
    sql_fail(earlier, WHOLE_FILE(earlier->path),
             "the export would overwrite a bundle and lose %s; choose another name, or delete the file first",
             loss);
}

/* Whether `run` comes from the same file as `earlier`, which has since grown or is now parsed differently. */
static bool is_newer_version(struct batch_run run, struct batch_run earlier)
{
    const enum run_overlap relation = classify_run_overlap(earlier, run);
    return relation == RUN_SUPERSET || (relation == RUN_REVISED && !run_is_partial(run.run));
}

/* Fails unless the new bundle has all of a run, or a newer version. A partial run has the whole's digest. */
static void check_run_is_kept(struct db *bundle, struct db *earlier, struct arena *arena, int64_t earlier_id)
{
    const struct stored_run stored = read_stored_run(earlier, arena, earlier_id, NULL);
    if (earlier->failed)
        return;
    const int64_t order = find_order(bundle, stored.run->machine, stored.run->order);
    const int64_t id = QUERY_INT(bundle, "SELECT id FROM run WHERE order_id = ? AND digest = ?",
                                 sql_integer(order), sql_integer(stored.digest));
    struct batch completed;
    if (id ? partial_run_can_extend(bundle, arena, id, &stored.batch, stored.run, &completed)
           : !find_run(bundle, order, INT64_MAX, is_newer_version, as_batch_run(&stored)))
        fail_for_loss(earlier, arena_printf(arena, "%sa run of %s@%s", id ? "results from " : "",
                                            stored.run->machine, stored.run->order));
}

bool db_bundle_supersedes(struct db *bundle, struct db *earlier, struct diag *diag)
{
    sql_begin(bundle, DB_READ);
    sql_begin(earlier, DB_READ);
    for (sqlite3_stmt *row = QUERY(earlier, "SELECT id FROM run ORDER BY id"); sql_step(earlier, row);) {
        struct arena arena = {0};
        check_run_is_kept(bundle, earlier, &arena, sqlite3_column_int64(row, 0));
        arena_release(&arena);
    }
    for (const struct bundled_table *table = bundled_tables;
         table < bundled_tables + COUNT_OF(bundled_tables); table++)
        for (sqlite3_stmt *row = QUERY(earlier, table->select); sql_step(earlier, row);) {
            struct argument arguments[MAX_ROW_ARGUMENTS + 1];
            sql_row_to_arguments(row, arguments);
            if (!sql_first_int(bundle, sql_query(bundle, table->find, arguments)))
                fail_for_loss(earlier, sql_column_text(&earlier->arena, row, 0));
        }
    const bool is_kept = sql_end(earlier, diag);
    return sql_end(bundle, diag) && is_kept;
}

/* A source's file name, or for the URL of a pulled run, "LNT run" and the server's number for the run. */
static const char *source_name(struct arena *arena, const char *source)
{
    const char *name = path_file_name(arena, source);
    return strstr(source, "://") ? arena_printf(arena, "LNT run %s", name) : name;
}

/* Functions of one text, for the statements in db_redact_bundle(). */
static const struct text_function {
    const char *name;
    const char *(*apply)(struct arena *arena, const char *text);
} text_functions[] = {{"source_name", source_name},
                      {"redact_paths", redact_paths},
                      {"redact_paths_distinctly", redact_paths_distinctly},
                      {"redact_folders_distinctly", redact_folders_distinctly}};

static void call_text_function(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)count;
    const struct text_function *function = sqlite3_user_data(call);
    const char *text = (const char *)sqlite3_value_text(arguments[0]);
    struct arena arena = {0};
    sqlite3_result_text(call, function->apply(&arena, text ? text : ""), -1, SQLITE_TRANSIENT);
    arena_release(&arena);
}

/* Redacts the labels that are a file's path, as that of an order with no better name is. */
#define REDACT_ORDERS(table, column)                                                               \
    "UPDATE " table " SET " column " = redact_folders_distinctly(" column ") WHERE " column " IN " \
    "(SELECT source FROM run UNION SELECT source FROM recording)"

static const char *const redactions[] = {
    REDACT_ORDERS("orders", "label"),
    REDACT_ORDERS("recording", "orders"),
    REDACT_ORDERS("note", "orders"),
    REDACT_ORDERS("setting", "orders"),
    REDACT_ORDERS("setting", "value"), /* the name of a baseline */
    "UPDATE run SET source = source_name(source)",
    "UPDATE recording SET source = source_name(source)",
    /* Values that would become equal get a hash, so that the parameter still tells runs apart. */
    ("UPDATE parameter SET value = iif((key, redact_paths(value)) IN ("
     "SELECT key, redact_paths(value) FROM (SELECT DISTINCT key, value FROM parameter) "
     "GROUP BY 1, 2 HAVING count(*) > 1), redact_paths_distinctly(value), redact_paths(value)) "
     "WHERE value != redact_paths(value)"),
};

bool db_redact_bundle(struct db *bundle, struct diag *diag)
{
    for (size_t i = 0; i < COUNT_OF(text_functions); i++)
        sqlite3_create_function(bundle->handle, text_functions[i].name, 1, SQLITE_UTF8,
                                (void *)&text_functions[i], call_text_function, NULL, NULL);
    sql_begin(bundle, DB_WRITE);
    for (size_t i = 0; i < COUNT_OF(redactions); i++)
        sql_script(bundle, redactions[i]);
    return sql_end(bundle, diag);
}

bool db_mark_history(struct db *bundle, const struct run_list *runs, struct diag *diag)
{
    sql_begin(bundle, DB_WRITE);
    for (size_t i = 0; i < runs->count; i++)
        EXECUTE(bundle, "INSERT OR IGNORE INTO history_run VALUES (?)", sql_integer(runs->items[i]->id));
    return sql_end(bundle, diag);
}

/* VACUUM writes every page anew, and so drops redacted text from the unused parts of the file. */
bool db_write_bundle(struct db *bundle, FILE *out, struct diag *diag)
{
    sql_script(bundle, "PRAGMA temp_store = MEMORY; VACUUM");
    sql_begin(bundle, DB_READ);
    check_rows(bundle);
    if (!sql_end(bundle, diag))
        return false;
    sqlite3_int64 size;
    uint8_t *bytes = sqlite3_serialize(bundle->handle, "main", &size, 0);
    if (!bytes)
        return FAIL(diag, NOWHERE, "a bundle may have 2 GB; choose fewer runs, or copy the cache itself");
    memset(bytes + CHANGES_AT, 0, sizeof(uint32_t));
    memset(bytes + COUNT_HOLDS_FOR_AT, 0, sizeof(uint32_t));
    fwrite(bytes, 1, (size_t)size, out);
    sqlite3_free(bytes);
    return true;
}
