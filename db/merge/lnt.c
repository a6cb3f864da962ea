/* Merges the runs of an LNT instance's database, each as the report that it was submitted as. */
#include <math.h>
#include <string.h>

#include "db/merge/lnt_suite.h"
#include "db/merge/merge_private.h"
#include "src/import/text/json.h"

/* The columns that the queries start with. The suite's own fields follow. */
enum { RUN_ID, MACHINE_NAME, START_TIME, END_TIME, MACHINE_PARAMETERS, RUN_PARAMETERS, RUN_FIELDS };
enum { SAMPLE_RUN, SAMPLE_TEST, SAMPLE_PROFILE, SAMPLE_FIELDS };

struct reader {
    struct db *db;
    const struct lnt_suite *suite;
    sqlite3_stmt *runs, *samples; /* both by run, so that each table is read once */
    bool has_sample;
    size_t infinite_values, profiles_left_out;
    const char *first_profile_fault;
    struct lnt_run run;
};

/* The quoted name of the suite's table, such as "NT_Run" for "Run". */
static const char *suite_table(const struct reader *reader, const char *name)
{
    return sql_quote_name(reader->db, arena_printf(&reader->db->arena, "%s_%s", reader->suite->key, name));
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
static const char *profile_column(const struct reader *reader)
{
    struct db *db = reader->db;
    const char *samples = arena_printf(&db->arena, "%s_Sample", reader->suite->key);
    if (!QUERY_INT(db, "SELECT 1 FROM pragma_table_info(?) WHERE name = 'ProfileID'", sql_text(samples)))
        return "NULL";
    return arena_printf(&db->arena, "(SELECT Filename FROM %s p WHERE p.ID = s.ProfileID)",
                        suite_table(reader, "Profile"));
}

static void start_queries(struct reader *reader)
{
    struct db *db = reader->db;
    const struct lnt_suite *suite = reader->suite;
    struct texts fields = {0};
    for (size_t i = 0; i < suite->fields.count; i++)
        *PUSH(&db->arena, &fields) = suite->fields.items[i].name;
    reader->runs = QUERY(
        db,
        arena_printf(&db->arena,
                     "SELECT r.ID, m.Name || CASE m.nth WHEN 1 THEN '' ELSE ' #' || m.nth END, "
                     "r.StartTime, r.EndTime, m.Parameters, r.Parameters%s%s%s FROM %s r LEFT JOIN "
                     "(SELECT *, row_number() OVER (PARTITION BY Name ORDER BY ID) AS nth FROM %s) m ON "
                     "m.ID = r.MachineID LEFT JOIN %s o ON o.ID = r.OrderID ORDER BY r.ID",
                     column_list(db, "o", &suite->order_fields), column_list(db, "m", &suite->machine_fields),
                     column_list(db, "r", &suite->run_fields), suite_table(reader, "Run"),
                     suite_table(reader, "Machine"), suite_table(reader, "Order")));
    reader->samples =
        QUERY(db, arena_printf(&db->arena,
                               "SELECT s.RunID, t.Name, %s%s FROM %s s LEFT JOIN %s t ON t.ID = s.TestID "
                               "ORDER BY s.RunID, s.ID",
                               profile_column(reader), column_list(db, "s", &fields),
                               suite_table(reader, "Sample"), suite_table(reader, "Test")));
    reader->has_sample = sql_step(db, reader->samples);
}

static void fail_run(const struct reader *reader, const char *expected, const char *found)
{
    sql_fail(reader->db, WHOLE_FILE(reader->db->path), "run %lld of %.60s: expected %s, found \"%.60s\"",
             (long long)sqlite3_column_int64(reader->runs, RUN_ID), reader->suite->name, expected,
             found ? found : "");
}

static char *column_text(const struct reader *reader, sqlite3_stmt *row, int column)
{
    return lnt_column_text(reader->db, reader->run.sink->arena, row, column);
}

static int64_t read_time(const struct reader *reader, int column)
{
    const char *text = column_text(reader, reader->runs, column);
    int64_t time = NO_TIME;
    if (text && date_parse(text, DATE_ORDER_UNKNOWN, &time) != DATE_OK)
        fail_run(reader, "a date", text);
    return time;
}

static void read_parameters(struct reader *reader, int column, enum scope scope)
{
    struct sink *sink = reader->run.sink;
    struct source source = {.text = column_text(reader, reader->runs, column)};
    if (!source.text || !*source.text)
        return;
    source.length = strlen(source.text);
    struct diag unused;
    bool ok = json_parse(&source, source.text, &unused) && cJSON_IsArray(source.json);
    for (const cJSON *pair = ok ? source.json->child : NULL; ok && pair; pair = pair->next) {
        ok = cJSON_IsArray(pair) && cJSON_IsString(pair->child);
        if (ok && scope == SCOPE_RUN && text_equal(pair->child->valuestring, METRIC_ALIAS_PARAMETER))
            ok = metric_aliases_read(&source, sink->arena, pair->child->next, &reader->run.aliases, &unused);
        else if (ok)
            sink_add_parameter(sink, reader->run.run, scope, pair->child->valuestring,
                               json_text(sink->arena, pair->child->next));
    }
    if (!ok)
        fail_run(reader, "parameters as a list of pairs", source.text);
    json_release(&source);
}

/* Starts the run with its machine, order, parameters and time. */
static void read_run_header(struct reader *reader)
{
    const struct lnt_suite *suite = reader->suite;
    struct sink *sink = reader->run.sink;
    struct texts parts = {0};
    int column = RUN_FIELDS;
    for (size_t i = 0; i < suite->order_fields.count; i++) {
        char *part = column_text(reader, reader->runs, column++);
        if (part)
            *PUSH(sink->arena, &parts) = trim(part);
    }
    struct run *run = reader->run.run = sink_add_run(sink, column_text(reader, reader->runs, MACHINE_NAME),
                                                     texts_join(sink->arena, &parts, ", "));
    if (!run->machine || !parts.count)
        fail_run(reader, run->machine ? "an order" : "a machine", NULL);
    for (size_t i = 0; i < suite->machine_fields.count; i++)
        sink_add_parameter(sink, run, SCOPE_MACHINE, suite->machine_fields.items[i],
                           column_text(reader, reader->runs, column++));
    for (size_t i = 0; i < suite->run_fields.count; i++)
        sink_add_parameter(sink, run, SCOPE_RUN, suite->run_fields.items[i],
                           column_text(reader, reader->runs, column++));
    read_parameters(reader, MACHINE_PARAMETERS, SCOPE_MACHINE);
    read_parameters(reader, RUN_PARAMETERS, SCOPE_RUN);

    const int64_t start = read_time(reader, START_TIME), end = read_time(reader, END_TIME);
    run->time = start != NO_TIME ? start : end;
    if (end != NO_TIME)
        sink_add_parameter(sink, run, SCOPE_RUN, "end_time", date_iso(end).text);
}

/* Reads a column of the current sample; false for NULL, and for text, which fails the transaction. */
static bool read_number(const struct reader *reader, int column, double *number)
{
    const int type = sqlite3_column_type(reader->samples, column);
    *number = sqlite3_column_double(reader->samples, column);
    if (type == SQLITE_TEXT || type == SQLITE_BLOB)
        fail_run(reader, "a number", column_text(reader, reader->samples, column));
    return type == SQLITE_INTEGER || type == SQLITE_FLOAT;
}

/* Applies a status to the metrics that link to its field or, without links, by its name, as in a report. */
static void add_status(struct reader *reader, const char *test, const struct sample_field *field, double code)
{
    const bool is_valid = code == STATUS_PASS || code == STATUS_FAIL || code == STATUS_XFAIL;
    if (!is_valid)
        fail_run(reader, LNT_STATUS_CODES, number_exact(code).text);
    else if (!field->is_linked)
        lnt_add_status(&reader->run, test, field->name, code);
    for (size_t i = 0; is_valid && code != STATUS_PASS && i < reader->suite->fields.count; i++) {
        const struct sample_field *metric = &reader->suite->fields.items[i];
        if (!text_equal(metric->status, field->name))
            continue;
        struct measurement *measurement = lnt_measurement(&reader->run, test, metric->name);
        measurement->status = status_combine(measurement->status, (enum status)code);
    }
}

static void add_value(struct reader *reader, const char *test, const char *metric, double value,
                      bool has_hash)
{
    if (!isfinite(value)) {
        reader->infinite_values++;
        return;
    }
    struct measurement *measurement = lnt_measurement(&reader->run, test, metric);
    if (!measurement->samples.count)
        measurement->hash_is_late = !has_hash;
    sink_add_sample(reader->run.sink, measurement, value);
}

static void add_profile(struct reader *reader, const char *test)
{
    const char *name = column_text(reader, reader->samples, SAMPLE_PROFILE);
    if (name && lnt_add_profile_from_file(&reader->run, test, reader->db->file, name) &&
        !reader->first_profile_fault)
        reader->first_profile_fault = arena_copy(&reader->db->arena, reader->run.profiles.first_fault);
}

static void read_sample(struct reader *reader)
{
    const struct sample_field *fields = reader->suite->fields.items;
    const int count = (int)reader->suite->fields.count;
    const char *test = column_text(reader, reader->samples, SAMPLE_TEST);
    if (!test || !*test) {
        fail_run(reader, "a test's name", NULL);
        return;
    }
    add_profile(reader, test);
    bool has_hash = false; /* the row has a hash, equal to the test's first */
    for (int i = 0; i < count; i++) {
        const char *hash =
            fields[i].kind == LNT_HASH ? column_text(reader, reader->samples, SAMPLE_FIELDS + i) : NULL;
        if (hash && *hash)
            has_hash = text_equal(hash, sink_record_hash(reader->run.sink, reader->run.run, test, hash));
    }
    for (int i = 0; i < count; i++) {
        double number;
        if (fields[i].kind == LNT_HASH || fields[i].kind == LNT_IGNORED ||
            !read_number(reader, SAMPLE_FIELDS + i, &number))
            continue;
        if (fields[i].kind == LNT_STATUS || fields[i].is_linked)
            add_status(reader, test, &fields[i], number);
        if (fields[i].kind == LNT_METRIC)
            add_value(reader, test, fields[i].name, number, has_hash);
    }
}

/* Stores the current run. Samples whose run has been deleted are skipped, as LNT does. */
static void merge_run(struct merger *merger, struct reader *reader, double done)
{
    struct arena arena = {0};
    struct sink sink = {.arena = &arena, .batch = {.source = reader->db->path, .format = "lnt"}};
    reader->run = (struct lnt_run){.sink = &sink, .suite = reader->suite->name};
    read_run_header(reader);
    const int64_t id = sqlite3_column_int64(reader->runs, RUN_ID);
    for (; reader->has_sample && sqlite3_column_int64(reader->samples, SAMPLE_RUN) <= id;
         reader->has_sample = sql_step(reader->db, reader->samples))
        if (sqlite3_column_int64(reader->samples, SAMPLE_RUN) == id)
            read_sample(reader);
    lnt_apply_statuses(&reader->run);
    reader->profiles_left_out += reader->run.profiles.left_out;

    const struct source source = {
        .path = reader->db->path, .text = arena_copy(&arena, ""), .options = &(struct import_options){0}};
    struct diag diag;
    if (!sink_finish(&sink, &source, &diag))
        sql_fail(reader->db, NOWHERE, "%s", diag.text);
    merger_store(merger, &arena, &sink.batch, NULL, done);
    reader->run = (struct lnt_run){0};
    arena_release(&arena);
}

/* `start` and `end` are the progress of the whole merge before and after this suite. */
static void merge_suite(struct merger *merger, struct lnt_suite *suite, double start, double end)
{
    struct db *db = merger->from;
    struct reader reader = {.db = db, .suite = suite};
    const char *counting = arena_printf(&db->arena, "SELECT count(*) FROM %s", suite_table(&reader, "Run"));
    const double count = (double)QUERY_INT(db, counting);
    start_queries(&reader);
    if (merge_ok(merger))
        write_batch(&merger->writer, &(struct batch){.schemas = {&suite->schema, 1, 1}}, NULL);
    for (size_t i = 0; merge_ok(merger) && sql_step(db, reader.runs); i++)
        merge_run(merger, &reader, start + (end - start) * (double)i / count);
    if (reader.infinite_values)
        *PUSH(merger->arena, &suite->notices) =
            arena_printf(merger->arena, "left out %zu infinite value%s", reader.infinite_values,
                         plural(reader.infinite_values));
    if (reader.profiles_left_out)
        *PUSH(merger->arena, &suite->notices) =
            lnt_profiles_notice(merger->arena, reader.profiles_left_out, reader.first_profile_fault);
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
