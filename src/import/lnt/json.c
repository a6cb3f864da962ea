/* LNT's JSON reports of version 2. */
#include <string.h>

#include "src/import/format.h"
#include "src/import/lnt/report.h"

static bool recognise(const struct source *source)
{
    const cJSON *root = source->json;
    if (cJSON_IsObject(json_member(root, "Run")) &&
        (json_member(root, "Machine") || json_member(root, "Tests")))
        return true;
    const int32_t parts = cJSON_IsObject(json_member(root, "machine")) +
                          cJSON_IsObject(json_member(root, "run")) + (json_member(root, "tests") != NULL) +
                          (json_member(root, "format_version") != NULL);
    return parts >= 2;
}

/* Joins the values of the comma-separated `fields`, or gives NULL unless the run has them all. */
static const char *join_fields(const struct source *source, struct arena *arena, const cJSON *run,
                               const char *fields)
{
    struct texts values = {0};
    char *rest = arena_copy(arena, fields ? fields : "");
    for (char *field; (field = strsep(&rest, ","));) {
        const char *value = json_text_verbatim(source, arena, json_member(run, trim(field)));
        if (!value)
            return NULL;
        *PUSH(arena, &values) = trim(arena_copy(arena, value));
    }
    return texts_join(arena, &values, ", ");
}

/* The fields that make up the order: as the run says, else as a schema does, else a usual one. */
static const char *find_order_fields(const struct source *source, struct arena *arena, const cJSON *run)
{
    static const char *const usual[] = {"llvm_project_revision", "run_order", "order", "revision", "commit"};
    const char *stated = json_string(run, "order_by"), *longest = NULL;
    if (stated && join_fields(source, arena, run, stated))
        return stated;
    for (size_t i = 0; i < source->order_fields->count; i++) {
        const char *fields = source->order_fields->items[i];
        /* Another suite's field may be a mere parameter here; it never outranks LNT's own. */
        if (join_fields(source, arena, run, fields) &&
            (!json_member(run, usual[0]) || strstr(fields, usual[0])) &&
            (!longest || strlen(fields) > strlen(longest)))
            longest = fields;
    }
    for (size_t i = 0; !longest && i < COUNT_OF(usual); i++)
        longest = join_fields(source, arena, run, usual[i]) ? usual[i] : NULL;
    return longest;
}

const char *lnt_order_label(const struct source *source, struct arena *arena, const cJSON *run)
{
    const char *fields = find_order_fields(source, arena, run);
    return fields ? join_fields(source, arena, run, fields) : NULL;
}

static void read_parameters(struct lnt_run *run, const cJSON *object, enum scope scope, const char *except,
                            const char *order_fields)
{
    for (const cJSON *item = object ? object->child : NULL; item; item = item->next)
        if (!is_one_of(item->string, except) && !text_equal(item->string, order_fields))
            sink_parameter(run->sink, run->run, scope, item->string, json_text(run->sink->arena, item));
}

static bool read_heading(struct lnt_report *report)
{
    const struct source *source = report->source;
    struct sink *sink = report->run.sink;
    const cJSON *machine = json_member(source->json, "machine"), *run = json_member(source->json, "run");
    if (machine && !cJSON_IsObject(machine))
        return json_expected(source, machine, "an object with the machine's \"name\"", report->diag);
    if (run && !cJSON_IsObject(run))
        return json_expected(source, run, "an object that describes the run", report->diag);
    const char *fields = find_order_fields(source, sink->arena, run),
               *suite = json_string(source->json, "schema");
    if (!fields && !source->options->order && !sink->batch.runs.count)
        SINK_NOTICE(sink, json_locate(source, run),
                    "the run has no llvm_project_revision, so the file's name is its order; "
                    "if the suite has another order field, import its schema first");
    report->run.suite = suite ? suite : report->run.suite;
    report->run.run = sink_run(sink, json_text(sink->arena, json_member(machine, "name")),
                               lnt_order_label(source, sink->arena, run));
    read_parameters(&report->run, machine, SCOPE_MACHINE, LNT_MACHINE_KEYS, NULL);
    read_parameters(&report->run, run, SCOPE_RUN, LNT_RUN_KEYS, fields);
    return stand_ins_read(source, sink->arena, json_member(run, STAND_IN_PARAMETER), &report->run.stand_ins,
                          report->diag) &&
           lnt_read_times(report, json_member(run, "start_time"), json_member(run, "end_time"));
}

static bool read_test(struct lnt_report *report, const cJSON *test)
{
    static const cJSON no_hash = {.type = cJSON_NULL};
    const char *name = json_string(test, "name");
    if (!name || !*name)
        return FAIL(report->diag, json_locate(report->source, test), "a test needs a \"name\" that is text");
    const cJSON *hashes = json_member(test, "hash");
    if (hashes && !lnt_read_field(report, name, "hash", hashes, NULL))
        return false;
    for (const cJSON *field = test->child; field; field = field->next)
        if (field != hashes &&
            !lnt_read_field(report, name, field->string, field, hashes ? hashes : &no_hash))
            return false;
    return true;
}

struct row {
    const cJSON *test;
    double id;
    size_t place;
};

static int compare_rows(const void *a, const void *b)
{
    const struct row *left = a, *right = b;
    return left->id != right->id ? COMPARE(left->id, right->id) : COMPARE(left->place, right->place);
}

/* A server gives an entry for each row of samples, in any sequence. Their ids tell the one taken. */
static bool read_tests(struct lnt_report *report, const cJSON *tests)
{
    const size_t count = (size_t)cJSON_GetArraySize(tests);
    struct row *rows = NEW(report->run.sink->arena, struct row, count);
    const bool is_from_server = json_member(tests->child, "run_id") != NULL;
    size_t place = 0;
    for (const cJSON *test = tests->child; test; test = test->next, place++) {
        const cJSON *id = is_from_server ? json_member(test, "id") : NULL;
        rows[place] = (struct row){test, id ? id->valuedouble : 0, place};
    }
    if (is_from_server)
        sort_items(rows, count, sizeof *rows, compare_rows);
    for (size_t i = 0; i < count; i++)
        if (!read_test(report, rows[i].test))
            return false;
    return true;
}

bool lnt_read_new_report(struct lnt_report *report)
{
    const struct source *source = report->source;
    const cJSON *version = json_member(source->json, "format_version"),
                *tests = json_member(source->json, "tests");
    double number;
    if (json_number(version, &number) && number == 5)
        return FAIL(report->diag, json_locate(source, version),
                    "this is a report for LNT 5, which is not read yet; format_version 0, 1 and 2 are");
    if (version && number != 2)
        return json_expected(source, version, "format_version \"2\"", report->diag);
    if (!cJSON_IsArray(tests))
        return FAIL(report->diag, json_locate(source, tests), "an LNT report needs a list of \"tests\"");
    return read_heading(report) && read_tests(report, tests);
}

static bool read_report(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct lnt_report report = {.source = source, .diag = diag, .run = {.sink = sink, .suite = ""}};
    const bool ok =
        json_member(source->json, "Run") ? lnt_read_old_report(&report) : lnt_read_new_report(&report);
    return ok && lnt_report_finish(&report);
}

const struct format lnt_json_format = {
    .name = "lnt",
    .summary = "LNT report in JSON, versions 0, 1 and 2",
    .kind = FORMAT_JSON,
    .recognise = recognise,
    .read = read_report,
};
