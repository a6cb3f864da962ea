#include "db/merge/lnt_suite.h"

#include <string.h>

#include "src/import/formats.h"

char *lnt_column_text(struct db *db, struct arena *arena, sqlite3_stmt *row, int column)
{
    if (sqlite3_column_type(row, column) == SQLITE_NULL)
        return NULL;
    char *text = sql_column_text(arena, row, column);
    const size_t size = strlen(text);
    if (size != (size_t)sqlite3_column_bytes(row, column) || !is_valid_text(text, size))
        sql_fail_damaged(db, arena_printf(arena, "the column %.60s has text that is not UTF-8",
                                          sqlite3_column_name(row, column)));
    return text;
}

/* A column's text; one that is NULL, empty or too long fails the transaction, and gives "". */
static const char *valid_name(struct db *db, struct arena *arena, sqlite3_stmt *row, int column)
{
    const char *name = lnt_column_text(db, arena, row, column);
    if (!name || !*name || strlen(name) > MAX_NAME_BYTES)
        sql_fail_damaged(db, "a suite or field has no usable name");
    return db->failed || !name ? "" : name;
}

static struct texts read_names(struct db *db, struct arena *arena, const char *sql, int64_t suite)
{
    struct texts names = {0};
    for (sqlite3_stmt *row = QUERY(db, sql, sql_integer(suite)); sql_step(db, row);)
        *PUSH(arena, &names) = valid_name(db, arena, row, 0);
    return names;
}

/* Reads the JSON copy of the suite's YAML schema, which alone has display names and units; JSON is YAML. The
 * result is empty if the copy is missing, or is unreadable, which adds a notice. */
static struct schemas read_json_schema(struct db *db, struct arena *arena, struct lnt_suite *suite)
{
    if (!QUERY_INT(db, "SELECT 1 FROM sqlite_master WHERE name = 'TestSuiteJSONSchemas'"))
        return (struct schemas){0};
    sqlite3_stmt *row = QUERY(db, "SELECT JSONSchema FROM TestSuiteJSONSchemas WHERE TestSuiteName = ?",
                              sql_text(suite->name));
    struct source source = {.text = sql_step(db, row) ? lnt_column_text(db, arena, row, 0) : NULL};
    if (!source.text)
        return (struct schemas){0};
    source.length = strlen(source.text);
    struct sink sink = {.arena = arena};
    struct diag diag;
    if (format_named("lnt-schema")->read(&source, &sink, &diag))
        return sink.batch.schemas;
    *PUSH(arena, &suite->notices) = arena_printf(
        arena, "its units and display names cannot be read (%s); import its YAML schema", diag.text);
    return (struct schemas){0};
}

/* The field's definition in the JSON schema. Failing that, the built-in definition or a blank one, with
 * `is_label`, and with the direction and any ignore_same_hash from `row`, a row of SELECT_FIELDS. */
static struct metric_definition field_definition(const struct schemas *json_schema, const char *name,
                                                 sqlite3_stmt *row, bool is_label)
{
    for (size_t i = 0; json_schema->count && i < json_schema->items->count; i++)
        if (text_equal(json_schema->items->definitions[i].metric, name))
            return json_schema->items->definitions[i];
    const struct metric_definition *built_in = schemas_find(&(struct schemas){0}, name);
    struct metric_definition definition =
        built_in ? *built_in : (struct metric_definition){.metric = name, .title = name, .unit = ""};
    definition.bigger_is_better = sqlite3_column_int(row, 3);
    if (sqlite3_column_type(row, 4) != SQLITE_NULL)
        definition.follows_binary = sqlite3_column_int(row, 4);
    definition.is_label = is_label;
    return definition;
}

#define SELECT_FIELDS(ignore_same_hash)                                                                     \
    "SELECT f.Name, t.Name, s.Name, f.bigger_is_better, " ignore_same_hash " FROM TestSuiteSampleFields f " \
    "LEFT JOIN SampleType t ON t.ID = f.Type LEFT JOIN TestSuiteSampleFields s ON s.ID = f.status_field "   \
    "WHERE f.TestSuiteID = ? ORDER BY f.ID"

/* Sets the suite's `fields` and `schema`. A metric that holds text becomes LNT_IGNORED, with a notice. */
static void read_fields_and_schema(struct db *db, struct arena *arena, int64_t id, struct lnt_suite *suite)
{
    const struct schemas json_schema = read_json_schema(db, arena, suite);
    const bool has_ignore_same_hash = QUERY_INT(
        db, "SELECT 1 FROM pragma_table_info('TestSuiteSampleFields') WHERE name = 'ignore_same_hash'");
    VEC(struct metric_definition) definitions = {0};
    sqlite3_stmt *row =
        QUERY(db, has_ignore_same_hash ? SELECT_FIELDS("f.ignore_same_hash") : SELECT_FIELDS("NULL"),
              sql_integer(id));
    while (sql_step(db, row)) {
        const char *name = valid_name(db, arena, row, 0), *type = sql_column_text(arena, row, 1);
        struct sample_field field = {name, lnt_column_text(db, arena, row, 2), lnt_field_kind(name), false};
        if (field.kind == LNT_METRIC && is_one_of(type, "Hash")) {
            field.kind = LNT_IGNORED;
            *PUSH(arena, &suite->notices) =
                arena_printf(arena, "left out the field \"%.60s\", which holds text, not numbers", name);
        }
        field.status = field.kind == LNT_METRIC ? field.status : NULL;
        *PUSH(arena, &suite->fields) = field;
        *PUSH(arena, &definitions) =
            field_definition(&json_schema, name, row, is_one_of(type, "Status|Hash"));
    }
    if (suite->fields.count > (size_t)sqlite3_limit(db->handle, SQLITE_LIMIT_COLUMN, -1))
        sql_fail_damaged(db, "a suite has more fields than a table can have columns");
    for (size_t i = 0; !db->failed && i < suite->fields.count; i++)
        for (size_t j = 0; j < suite->fields.count; j++)
            suite->fields.items[i].is_linked |=
                text_equal(suite->fields.items[j].status, suite->fields.items[i].name);
    suite->schema = (struct schema){suite->name, texts_join(arena, &suite->order_fields, ","),
                                    definitions.items, definitions.count};
}

struct lnt_suite lnt_suite_read(struct db *db, struct arena *arena, sqlite3_stmt *row)
{
    const int64_t id = sqlite3_column_int64(row, 0);
    struct lnt_suite suite = {.name = valid_name(db, arena, row, 1), .key = valid_name(db, arena, row, 2)};
    suite.machine_fields =
        read_names(db, arena, "SELECT Name FROM TestSuiteMachineFields WHERE TestSuiteID = ?", id);
    suite.run_fields = read_names(db, arena, "SELECT Name FROM TestSuiteRunFields WHERE TestSuiteID = ?", id);
    suite.order_fields = read_names(
        db, arena, "SELECT Name FROM TestSuiteOrderFields WHERE TestSuiteID = ? ORDER BY Ordinal, ID", id);
    read_fields_and_schema(db, arena, id, &suite);
    return suite;
}
