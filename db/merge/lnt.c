/* Merges the runs of an LNT instance's database, each as the report that it was submitted as. */
#include <math.h>
#include <string.h>

#include "db/merge/lnt_suite.h"
#include "db/merge/merge_private.h"
#include "src/import/text/json.h"

/* The first columns of the queries for runs and for samples. The suite's own fields start at the last. */
enum { RUN_ID, MACHINE_NAME, START_TIME, END_TIME, MACHINE_PARAMETERS, RUN_PARAMETERS, RUN_FIELDS };
enum { SAMPLE_RUN, SAMPLE_TEST, SAMPLE_PROFILE, SAMPLE_FIELDS };

/* How far the reading of one suite has come. */
struct cursor {
    struct db *db;
    const struct lnt_suite *suite;
    sqlite3_stmt *runs, *samples; /* both by run, so that each table is read once */
    bool has_sample;              /* `samples` is on a row: the values of all fields for one test */
    size_t infinite_values, profiles_left_out;
    const char *first_profile_error;
    struct lnt_run run; /* the current run, as far as it has been read */
};

/* The quoted name of the suite's table, such as "NT_Run" for "Run". */
static const char *suite_table(const struct cursor *cursor, const char *name)
{
    return sql_quote_name(cursor->db, arena_printf(&cursor->db->arena, "%s_%s", cursor->suite->key, name));
}

/* The columns for a SELECT, as `, table."name"` for each name. */
static const char *column_list(struct db *db, const char *table, const struct texts *names)
{
    struct texts columns = {0};
    for (size_t i = 0; i < names->count; i++)
        *PUSH(&db->arena, &columns) =
            arena_printf(&db->arena, ", %s.%s", table, sql_quote_name(db, names->items[i]));
    return texts_join(&db->arena, &columns, "");
}

/* An SQL expression for the file name of a sample's profile. The oldest instances have no profiles. */
static const char *profile_column(const struct cursor *cursor)
{
    struct db *db = cursor->db;
    const char *samples = arena_printf(&db->arena, "%s_Sample", cursor->suite->key);
    if (!QUERY_INT(db, "SELECT 1 FROM pragma_table_info(?) WHERE name = 'ProfileID'", sql_text(samples)))
        return "NULL";
    return arena_printf(&db->arena, "(SELECT Filename FROM %s p WHERE p.ID = s.ProfileID)",
                        suite_table(cursor, "Profile"));
}

/* Starts both queries, and moves to the first sample. A second machine of one name becomes "NAME #2". */
static void start_queries(struct cursor *cursor)
{
    struct db *db = cursor->db;
    const struct lnt_suite *suite = cursor->suite;
    struct texts fields = {0};
    for (size_t i = 0; i < suite->fields.count; i++)
        *PUSH(&db->arena, &fields) = suite->fields.items[i].name;
    cursor->runs = QUERY(
        db,
        arena_printf(&db->arena,
                     "SELECT r.ID, m.Name || CASE m.nth WHEN 1 THEN '' ELSE ' #' || m.nth END, "
                     "r.StartTime, r.EndTime, m.Parameters, r.Parameters%s%s%s FROM %s r LEFT JOIN "
                     "(SELECT *, row_number() OVER (PARTITION BY Name ORDER BY ID) AS nth FROM %s) m ON "
                     "m.ID = r.MachineID LEFT JOIN %s o ON o.ID = r.OrderID ORDER BY r.ID",
                     column_list(db, "o", &suite->order_fields), column_list(db, "m", &suite->machine_fields),
                     column_list(db, "r", &suite->run_fields), suite_table(cursor, "Run"),
                     suite_table(cursor, "Machine"), suite_table(cursor, "Order")));
    cursor->samples =
        QUERY(db, arena_printf(&db->arena,
                               "SELECT s.RunID, t.Name, %s%s FROM %s s LEFT JOIN %s t ON t.ID = s.TestID "
                               "ORDER BY s.RunID, s.ID",
                               profile_column(cursor), column_list(db, "s", &fields),
                               suite_table(cursor, "Sample"), suite_table(cursor, "Test")));
    cursor->has_sample = sql_step(db, cursor->samples);
}

static void fail_run(const struct cursor *cursor, const char *expected, const char *found)
{
    sql_fail(cursor->db, WHOLE_FILE(cursor->db->path), "run %lld of %.60s: expected %s, found \"%.60s\"",
             (long long)sqlite3_column_int64(cursor->runs, RUN_ID), cursor->suite->name, expected,
             found ? found : "");
}

static char *column_text(const struct cursor *cursor, sqlite3_stmt *row, int column)
{
    return lnt_column_text(cursor->db, cursor->run.sink->arena, row, column);
}

static int64_t read_run_time(const struct cursor *cursor, int column)
{
    const char *text = column_text(cursor, cursor->runs, column);
    int64_t time = NO_TIME;
    if (text && date_parse(text, DATE_ORDER_UNKNOWN, &time) != DATE_OK)
        fail_run(cursor, "a date", text);
    return time;
}

/* Gives the run the parameters, and any metric aliases, from a column with a JSON list of [key, value]. */
static void add_json_parameters(struct cursor *cursor, int column, enum scope scope)
{
    struct sink *sink = cursor->run.sink;
    struct source source = {.text = column_text(cursor, cursor->runs, column)};
    if (!source.text || !*source.text)
        return;
    source.length = strlen(source.text);
    struct diag unused;
    bool ok = json_parse(&source, source.text, &unused) && cJSON_IsArray(source.json);
    for (const cJSON *pair = ok ? source.json->child : NULL; ok && pair; pair = pair->next) {
        ok = cJSON_IsArray(pair) && cJSON_IsString(pair->child);
        if (ok && scope == SCOPE_RUN && text_equal(pair->child->valuestring, METRIC_ALIAS_PARAMETER))
            ok = metric_aliases_read(&source, sink->arena, pair->child->next, &cursor->run.aliases, &unused);
        else if (ok)
            sink_add_parameter(sink, cursor->run.run, scope, pair->child->valuestring,
                               json_text(sink->arena, pair->child->next));
    }
    if (!ok)
        fail_run(cursor, "parameters as a list of pairs", source.text);
    json_release(&source);
}

/* Starts the run with its machine, order, parameters and time. */
static void read_run_header(struct cursor *cursor)
{
    const struct lnt_suite *suite = cursor->suite;
    struct sink *sink = cursor->run.sink;
    struct texts parts = {0};
    int column = RUN_FIELDS;
    for (size_t i = 0; i < suite->order_fields.count; i++) {
        char *part = column_text(cursor, cursor->runs, column++);
        if (part)
            *PUSH(sink->arena, &parts) = trim(part);
    }
    struct run *run = cursor->run.run = sink_add_run(sink, column_text(cursor, cursor->runs, MACHINE_NAME),
                                                     texts_join(sink->arena, &parts, ", "));
    if (!run->machine || !parts.count)
        fail_run(cursor, run->machine ? "an order" : "a machine", NULL);
    for (size_t i = 0; i < suite->machine_fields.count; i++)
        sink_add_parameter(sink, run, SCOPE_MACHINE, suite->machine_fields.items[i],
                           column_text(cursor, cursor->runs, column++));
    for (size_t i = 0; i < suite->run_fields.count; i++)
        sink_add_parameter(sink, run, SCOPE_RUN, suite->run_fields.items[i],
                           column_text(cursor, cursor->runs, column++));
    add_json_parameters(cursor, MACHINE_PARAMETERS, SCOPE_MACHINE);
    add_json_parameters(cursor, RUN_PARAMETERS, SCOPE_RUN);

    const int64_t start = read_run_time(cursor, START_TIME), end = read_run_time(cursor, END_TIME);
    run->time = start != NO_TIME ? start : end;
    if (end != NO_TIME)
        sink_add_parameter(sink, run, SCOPE_RUN, "end_time", date_iso(end).text);
}

/* Reads a column of the current sample; false for NULL, and for text, which fails the transaction. */
static bool read_number(const struct cursor *cursor, int column, double *number)
{
    const int type = sqlite3_column_type(cursor->samples, column);
    *number = sqlite3_column_double(cursor->samples, column);
    if (type == SQLITE_TEXT || type == SQLITE_BLOB)
        fail_run(cursor, "a number", column_text(cursor, cursor->samples, column));
    return type == SQLITE_INTEGER || type == SQLITE_FLOAT;
}

/* Applies a status code to the metrics that link to `field`, or else to those that its name suggests. */
static void add_status(struct cursor *cursor, const char *test, const struct sample_field *field, double code)
{
    const bool is_valid = code == STATUS_PASS || code == STATUS_FAIL || code == STATUS_XFAIL;
    if (!is_valid)
        fail_run(cursor, LNT_STATUS_CODES, number_exact(code).text);
    else if (!field->is_linked)
        lnt_add_status(&cursor->run, test, field->name, code);
    for (size_t i = 0; is_valid && code != STATUS_PASS && i < cursor->suite->fields.count; i++) {
        const struct sample_field *metric = &cursor->suite->fields.items[i];
        if (!text_equal(metric->status, field->name))
            continue;
        struct measurement *measurement = lnt_measurement(&cursor->run, test, metric->name);
        measurement->status = status_combine(measurement->status, (enum status)code);
    }
}

static void add_sample_if_finite(struct cursor *cursor, const char *test, const char *metric, double value,
                                 bool has_hash)
{
    if (!isfinite(value)) {
        cursor->infinite_values++;
        return;
    }
    struct measurement *measurement = lnt_measurement(&cursor->run, test, metric);
    if (!measurement->samples.count)
        measurement->hash_is_late = !has_hash;
    sink_add_sample(cursor->run.sink, measurement, value);
}

static void add_profile(struct cursor *cursor, const char *test)
{
    const char *name = column_text(cursor, cursor->samples, SAMPLE_PROFILE);
    if (name && lnt_add_profile_from_file(&cursor->run, test, cursor->db->file, name) &&
        !cursor->first_profile_error)
        cursor->first_profile_error = arena_copy(&cursor->db->arena, cursor->run.profiles.first_fault);
}

static void add_sample_row(struct cursor *cursor)
{
    const struct sample_field *fields = cursor->suite->fields.items;
    const int count = (int)cursor->suite->fields.count;
    const char *test = column_text(cursor, cursor->samples, SAMPLE_TEST);
    if (!test || !*test) {
        fail_run(cursor, "a test's name", NULL);
        return;
    }
    add_profile(cursor, test);
    bool has_hash = false; /* the row has a hash, equal to the test's first */
    for (int i = 0; i < count; i++) {
        const char *hash =
            fields[i].kind == LNT_HASH ? column_text(cursor, cursor->samples, SAMPLE_FIELDS + i) : NULL;
        if (hash && *hash)
            has_hash = text_equal(hash, sink_record_hash(cursor->run.sink, cursor->run.run, test, hash));
    }
    for (int i = 0; i < count; i++) {
        double number;
        if (fields[i].kind == LNT_HASH || fields[i].kind == LNT_IGNORED ||
            !read_number(cursor, SAMPLE_FIELDS + i, &number))
            continue;
        if (fields[i].kind == LNT_STATUS || fields[i].is_linked)
            add_status(cursor, test, &fields[i], number);
        if (fields[i].kind == LNT_METRIC)
            add_sample_if_finite(cursor, test, fields[i].name, number, has_hash);
    }
}

/* Reads and stores the current run; `done` is the progress. Like LNT, skips the samples of deleted runs. */
static void merge_run(struct merger *merger, struct cursor *cursor, double done)
{
    struct arena arena = {0};
    struct sink sink = {.arena = &arena, .batch = {.source = cursor->db->path, .format = "lnt"}};
    cursor->run = (struct lnt_run){.sink = &sink, .suite = cursor->suite->name};
    read_run_header(cursor);
    const int64_t id = sqlite3_column_int64(cursor->runs, RUN_ID);
    for (; cursor->has_sample && sqlite3_column_int64(cursor->samples, SAMPLE_RUN) <= id;
         cursor->has_sample = sql_step(cursor->db, cursor->samples))
        if (sqlite3_column_int64(cursor->samples, SAMPLE_RUN) == id)
            add_sample_row(cursor);
    lnt_apply_statuses(&cursor->run);
    cursor->profiles_left_out += cursor->run.profiles.left_out;

    const struct source source = {
        .path = cursor->db->path, .text = arena_copy(&arena, ""), .options = &(struct import_options){0}};
    struct diag diag;
    if (!sink_finish(&sink, &source, &diag))
        sql_fail(cursor->db, NOWHERE, "%s", diag.text);
    merger_store(merger, &arena, &sink.batch, NULL, done);
    cursor->run = (struct lnt_run){0};
    arena_release(&arena);
}

/* Stores the suite's schema and runs, and gives its notices. Progress goes from `start` to `end`. */
static void merge_suite(struct merger *merger, struct lnt_suite *suite, double start, double end)
{
    struct db *db = merger->from;
    struct cursor cursor = {.db = db, .suite = suite};
    const char *counting = arena_printf(&db->arena, "SELECT count(*) FROM %s", suite_table(&cursor, "Run"));
    const double count = (double)QUERY_INT(db, counting);
    start_queries(&cursor);
    if (merge_ok(merger))
        write_batch(&merger->writer, &(struct batch){.schemas = {&suite->schema, 1, 1}}, NULL);
    for (size_t i = 0; merge_ok(merger) && sql_step(db, cursor.runs); i++)
        merge_run(merger, &cursor, start + (end - start) * (double)i / count);
    if (cursor.infinite_values)
        *PUSH(merger->arena, &suite->notices) =
            arena_printf(merger->arena, "left out %zu infinite value%s", cursor.infinite_values,
                         plural(cursor.infinite_values));
    if (cursor.profiles_left_out)
        *PUSH(merger->arena, &suite->notices) =
            lnt_profiles_notice(merger->arena, cursor.profiles_left_out, cursor.first_profile_error);
    for (size_t i = 0; merger->options->notice && merge_ok(merger) && i < suite->notices.count; i++)
        merger->options->notice(merger->options->context, arena_printf(merger->arena, "%s: %s: %s", db->path,
                                                                       suite->name, suite->notices.items[i]));
}

void merge_lnt(struct merger *merger)
{
    struct db *db = merger->from;
    const double count = (double)QUERY_INT(db, "SELECT count(*) FROM TestSuite");
    sqlite3_stmt *row = QUERY(db, "SELECT ID, Name, DBKeyName FROM TestSuite ORDER BY ID");
    for (size_t i = 0; merge_ok(merger) && sql_step(db, row); i++) {
        struct lnt_suite suite = lnt_suite_read(db, merger->arena, row);
        merge_suite(merger, &suite, (double)i / count, (double)(i + 1) / count);
    }
}
