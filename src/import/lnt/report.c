#include "src/import/lnt/report.h"

#include <math.h>
#include <string.h>

#include "src/import/format.h"

/* first_value() and next_value() step through a list, and treat a scalar as a list of one value. */
static const cJSON *first_value(const cJSON *values)
{
    return cJSON_IsArray(values) ? values->child : values;
}

static const cJSON *next_value(const cJSON *values, const cJSON *value)
{
    return value && value != values ? value->next : NULL;
}

static bool fail_not_a_number(const struct lnt_report *report, const char *field, const cJSON *value)
{
    return json_fail_expected(report->source, value,
                              arena_printf(report->run.sink->arena, "a number for \"%.60s\"", field),
                              report->diag);
}

/* Remembers that a field held text, as a custom suite's Hash fields do; lnt_report_finish() fails if it holds
 * numbers too. Fails at once for a built-in metric, or for a value that is not a string. */
static bool record_text_field(struct lnt_report *report, const char *field, const cJSON *value)
{
    if (!cJSON_IsString(value) || schemas_find(&(struct schemas){0}, field))
        return fail_not_a_number(report, field, value);
    for (size_t i = 0; i < report->text_fields.count; i++)
        if (text_equal(report->text_fields.items[i].name, field))
            return true;
    *PUSH(report->run.sink->arena, &report->text_fields) = (struct text_field){field, value};
    return true;
}

/* Records a non-empty `hash` for a test that has no hash yet. True if the test now has `hash`. */
static bool record_hash(struct lnt_run *run, const char *test, const cJSON *hash)
{
    const char *text = json_text(run->sink->arena, hash);
    return text && *text && text_equal(text, sink_record_hash(run->sink, run->run, test, text));
}

/* Adds the finite values as samples, counts other numbers as unusable, and gives text to record_text_field().
 * `hashes`, which may be NULL, has the binary of each value; the first sample's decides `hash_is_late`. */
static bool read_metric(struct lnt_report *report, const char *test, const char *field, const cJSON *values,
                        const cJSON *hashes)
{
    struct sink *sink = report->run.sink;
    struct measurement *measurement = NULL;
    const cJSON *hash = first_value(hashes);
    for (const cJSON *value = first_value(values); value;
         value = next_value(values, value), hash = next_value(hashes, hash)) {
        double number;
        if (cJSON_IsNull(value))
            continue;
        if (!json_number(value, &number)) {
            if (!record_text_field(report, field, value))
                return false;
        } else if (isfinite(number)) {
            measurement = measurement ? measurement : lnt_measurement(&report->run, test, field);
            if (!measurement->samples.count)
                measurement->hash_is_late = hashes && !record_hash(&report->run, test, hash);
            sink_add_sample(sink, measurement, number);
        } else if (sink_count_unusable(sink)) {
            sink->first_unusable = json_locate(report->source, value);
        }
    }
    return true;
}

/* Reads one field of a test: a value or a list of values. `hashes` is the test's hash field, or NULL. */
static bool read_field(struct lnt_report *report, const char *test, const char *field, const cJSON *values,
                       const cJSON *hashes)
{
    const enum lnt_field kind = lnt_field_kind(field);
    if (kind == LNT_METRIC)
        return read_metric(report, test, field, values, hashes);
    for (const cJSON *value = first_value(values); value; value = next_value(values, value)) {
        double code;
        if (cJSON_IsNull(value))
            continue;
        if (kind == LNT_HASH)
            record_hash(&report->run, test, value);
        else if (text_equal(field, "profile") &&
                 lnt_add_embedded_profile(&report->run, test, cJSON_GetStringValue(value)))
            report->first_bad_profile = value;
        else if (kind == LNT_STATUS &&
                 !(json_number(value, &code) && lnt_add_status(&report->run, test, field, code)))
            return json_fail_expected(report->source, value, LNT_STATUS_CODES, report->diag);
    }
    return true;
}

/* Sets the run's time to `start`, or else to `end`, which also becomes a parameter. Either may be NULL. */
static bool read_times(struct lnt_report *report, const cJSON *start, const cJSON *end)
{
    struct run *run = report->run.run;
    int64_t end_time = NO_TIME;
    if (start && !cJSON_IsNull(start) && !json_date(report->source, start, &run->time, report->diag))
        return false;
    if (end && !cJSON_IsNull(end) && !json_date(report->source, end, &end_time, report->diag))
        return false;
    if (end_time != NO_TIME)
        sink_add_parameter(report->run.sink, run, SCOPE_RUN, "end_time", date_iso(end_time).text);
    run->time = run->time != NO_TIME ? run->time : end_time;
    return true;
}

bool lnt_report_finish(struct lnt_report *report)
{
    for (size_t i = 0; i < report->text_fields.count; i++) {
        const struct text_field *field = &report->text_fields.items[i];
        if (lnt_has_metric(&report->run, field->name))
            return fail_not_a_number(report, field->name, field->first);
        SINK_NOTICE(report->run.sink, json_locate(report->source, field->first),
                    "left out the field \"%.60s\", which holds text, not numbers", field->name);
    }
    lnt_apply_statuses(&report->run);
    lnt_finish_profiles(&report->run, report->first_bad_profile
                                          ? json_locate(report->source, report->first_bad_profile)
                                          : WHOLE_FILE(report->source->path));
    return true;
}

/* `order`; but if that is just the source tag of a production Clang, its build number, which LNT prefers. */
static const char *v0_order_label(struct arena *arena, const cJSON *info, const char *order)
{
    const char *name = json_string(info, "cc_name"), *tag = json_string(info, "cc_src_tag");
    const char *version = json_string(info, "cc_version"),
               *inferred = json_string(info, "inferred_run_order");
    if (!name || !strstr(name, "clang") || !text_equal(json_string(info, "cc_build"), "PROD") || !tag ||
        !text_equal(trim(arena_copy(arena, tag)), order) ||
        (inferred && !text_equal(inferred, json_string(info, "run_order"))))
        return order;
    const char *line = version ? strstr(version, " version ") : NULL;
    const char *build = line ? strstr(line, "clang-") : NULL;
    if (!build || build > line + strcspn(line, ")\n"))
        return order;
    build += strlen("clang-");
    return arena_copy_part(arena, build, strspn(build, DIGITS "."));
}

static const char *v1_order_label(const struct source *source, struct arena *arena, const cJSON *info)
{
    const char *written = json_text_verbatim(source, arena, json_member(info, "run_order"));
    if (!written)
        return NULL;
    const char *order = trim(arena_copy(arena, written)),
               *version = json_text(arena, json_member(info, "__report_version__"));
    return !version || text_equal(version, "0") ? v0_order_label(arena, info, order) : order;
}

/* What version 2 calls a machine parameter of version 1. */
static const char *v1_machine_key(const char *key, const char *suite)
{
    const bool is_compile = text_equal(suite, "compile");
    if (is_compile && text_equal(key, "hw.model"))
        return "hardware";
    if (is_compile && text_equal(key, "kern.version"))
        return "os_version";
    return text_equal(key, "name") ? "hostname" : key;
}

static void read_v1_parameters(struct lnt_run *run, const cJSON *info, enum scope scope)
{
    for (const cJSON *item = cJSON_IsObject(info) ? info->child : NULL; item; item = item->next)
        if (!is_one_of(item->string, "tag|run_order|__report_version__"))
            sink_add_parameter(run->sink, run->run, scope,
                               scope == SCOPE_MACHINE ? v1_machine_key(item->string, run->suite)
                                                      : item->string,
                               json_text(run->sink->arena, item));
}

static bool read_v1_test(struct lnt_report *report, const cJSON *test)
{
    const struct source *source = report->source;
    const char *suite = report->run.suite, *full_name = json_string(test, "Name");
    const cJSON *info = json_member(test, "Info"), *data = json_member(test, "Data");
    if (!full_name || !data)
        return FAIL(report->diag, json_locate(source, test), "a test needs a \"Name\" and \"Data\"");
    if (info && info->child)
        return FAIL(report->diag, json_locate(source, info),
                    "a test's \"Info\" must be empty; LNT refuses it too");
    const bool in_suite = *suite && starts_with(full_name, suite) && full_name[strlen(suite)] == '.';
    char *name = in_suite ? arena_copy(report->run.sink->arena, full_name + strlen(suite) + 1) : NULL;
    const char *field = name ? lnt_split_name(name, suite) : NULL;
    if (!field)
        return FAIL(
            report->diag, json_locate(source, json_member(test, "Name")),
            "expected a name of the form TAG.TEST.METRIC with the run's tag, \"%.40s\", found \"%.200s\"",
            suite, full_name);
    return read_field(report, name, field, data, NULL);
}

/* Reads a report of version 0 or 1, in which a test's name ends in its metric. */
static bool read_v1_report(struct lnt_report *report)
{
    const cJSON *root = report->source->json, *machine = json_member(root, "Machine"),
                *run = json_member(root, "Run");
    const cJSON *info = json_member(run, "Info"), *tests = json_member(root, "Tests");
    if (!cJSON_IsArray(tests))
        return FAIL(report->diag, json_locate(report->source, tests),
                    "an LNT report needs a list of \"Tests\"");
    struct sink *sink = report->run.sink;
    const char *tag = json_string(info, "tag");
    report->run.suite = tag ? tag : "";
    report->run.run = sink_add_run(sink, json_text(sink->arena, json_member(machine, "Name")),
                                   v1_order_label(report->source, sink->arena, info));
    read_v1_parameters(&report->run, json_member(machine, "Info"), SCOPE_MACHINE);
    read_v1_parameters(&report->run, info, SCOPE_RUN);
    for (const cJSON *test = tests->child; test; test = test->next)
        if (!read_v1_test(report, test))
            return false;
    return read_times(report, json_member(run, "Start Time"), json_member(run, "End Time"));
}

/* The run's values of the comma-separated `fields`, joined by commas; NULL unless the run has them all. */
static const char *join_field_values(const struct source *source, struct arena *arena, const cJSON *run,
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

/* The order's comma-separated fields: the run's "order_by", else the longest list among the schemas, else a
 * common field. Only fields that the run has count. NULL if there are none. */
static const char *find_order_fields(const struct source *source, struct arena *arena, const cJSON *run)
{
    static const char *const common[] = {"llvm_project_revision", "run_order", "order", "revision", "commit"};
    const char *stated = json_string(run, "order_by"), *longest = NULL;
    if (stated && join_field_values(source, arena, run, stated))
        return stated;
    for (size_t i = 0; i < source->order_fields->count; i++) {
        const char *fields = source->order_fields->items[i];
        /* Another suite's field may be a mere parameter here; it never outranks LNT's own. */
        if (join_field_values(source, arena, run, fields) &&
            (!json_member(run, common[0]) || strstr(fields, common[0])) &&
            (!longest || strlen(fields) > strlen(longest)))
            longest = fields;
    }
    for (size_t i = 0; !longest && i < COUNT_OF(common); i++)
        longest = join_field_values(source, arena, run, common[i]) ? common[i] : NULL;
    return longest;
}

const char *lnt_order_label(const struct source *source, struct arena *arena, const cJSON *run)
{
    const char *fields = find_order_fields(source, arena, run);
    return fields ? join_field_values(source, arena, run, fields) : NULL;
}

/* Adds the object's members as parameters, except the `|`-separated keys `except` and the order's field. */
static void read_v2_parameters(struct lnt_run *run, const cJSON *object, enum scope scope, const char *except,
                               const char *order_fields)
{
    for (const cJSON *item = object ? object->child : NULL; item; item = item->next)
        if (!is_one_of(item->string, except) && !text_equal(item->string, order_fields))
            sink_add_parameter(run->sink, run->run, scope, item->string, json_text(run->sink->arena, item));
}

static bool add_v2_run(struct lnt_report *report)
{
    const struct source *source = report->source;
    struct sink *sink = report->run.sink;
    const cJSON *machine = json_member(source->json, "machine"), *run = json_member(source->json, "run");
    if (machine && !cJSON_IsObject(machine))
        return json_fail_expected(source, machine, "an object with the machine's \"name\"", report->diag);
    if (run && !cJSON_IsObject(run))
        return json_fail_expected(source, run, "an object that describes the run", report->diag);
    const char *fields = find_order_fields(source, sink->arena, run),
               *suite = json_string(source->json, "schema");
    if (!fields && !source->options->order && !sink->batch.runs.count)
        SINK_NOTICE(sink, json_locate(source, run),
                    "the run has no llvm_project_revision, so the file's name is its order; "
                    "if the suite has another order field, import its schema first");
    report->run.suite = suite ? suite : report->run.suite;
    report->run.run = sink_add_run(sink, json_text(sink->arena, json_member(machine, "name")),
                                   lnt_order_label(source, sink->arena, run));
    read_v2_parameters(&report->run, machine, SCOPE_MACHINE, LNT_MACHINE_KEYS, NULL);
    read_v2_parameters(&report->run, run, SCOPE_RUN, LNT_RUN_KEYS, fields);
    return metric_aliases_read(source, sink->arena, json_member(run, METRIC_ALIAS_PARAMETER),
                               &report->run.aliases, report->diag) &&
           read_times(report, json_member(run, "start_time"), json_member(run, "end_time"));
}

static bool read_v2_test(struct lnt_report *report, const cJSON *test)
{
    static const cJSON no_hash = {.type = cJSON_NULL};
    const char *name = json_string(test, "name");
    if (!name || !*name)
        return FAIL(report->diag, json_locate(report->source, test), "a test needs a \"name\" that is text");
    const cJSON *hashes = json_member(test, "hash");
    if (hashes && !read_field(report, name, "hash", hashes, NULL))
        return false;
    for (const cJSON *field = test->child; field; field = field->next)
        if (field != hashes && !read_field(report, name, field->string, field, hashes ? hashes : &no_hash))
            return false;
    return true;
}

struct test_entry {
    const cJSON *test;
    double id;
    size_t index;
};

static int compare_ids_then_indexes(const void *a, const void *b)
{
    const struct test_entry *left = a, *right = b;
    return left->id != right->id ? COMPARE(left->id, right->id) : COMPARE(left->index, right->index);
}

/* Reads all tests. A server lists its samples unsorted, so they are read by id, which is the order taken. */
static bool read_v2_tests(struct lnt_report *report, const cJSON *tests)
{
    const size_t count = (size_t)cJSON_GetArraySize(tests);
    struct test_entry *entries = NEW(report->run.sink->arena, struct test_entry, count);
    const bool is_from_server = json_member(tests->child, "run_id") != NULL;
    size_t index = 0;
    for (const cJSON *test = tests->child; test; test = test->next, index++) {
        const cJSON *id = is_from_server ? json_member(test, "id") : NULL;
        entries[index] = (struct test_entry){test, id ? id->valuedouble : 0, index};
    }
    if (is_from_server)
        sort_items(entries, count, sizeof *entries, compare_ids_then_indexes);
    for (size_t i = 0; i < count; i++)
        if (!read_v2_test(report, entries[i].test))
            return false;
    return true;
}

bool lnt_read_v2_report(struct lnt_report *report)
{
    const struct source *source = report->source;
    const cJSON *version = json_member(source->json, "format_version"),
                *tests = json_member(source->json, "tests");
    double number;
    if (json_number(version, &number) && number == 5)
        return FAIL(report->diag, json_locate(source, version),
                    "this is a report for LNT 5, which is not read yet; format_version 0, 1 and 2 are");
    if (version && number != 2)
        return json_fail_expected(source, version, "format_version \"2\"", report->diag);
    if (!cJSON_IsArray(tests))
        return FAIL(report->diag, json_locate(source, tests), "an LNT report needs a list of \"tests\"");
    return add_v2_run(report) && read_v2_tests(report, tests);
}

static bool recognise(const struct source *source)
{
    const cJSON *root = source->json;
    if (cJSON_IsObject(json_member(root, "Run")) &&
        (json_member(root, "Machine") || json_member(root, "Tests")))
        return true;
    const int32_t v2_members =
        cJSON_IsObject(json_member(root, "machine")) + cJSON_IsObject(json_member(root, "run")) +
        (json_member(root, "tests") != NULL) + (json_member(root, "format_version") != NULL);
    return v2_members >= 2;
}

static bool read_lnt_report(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct lnt_report report = {.source = source, .diag = diag, .run = {.sink = sink, .suite = ""}};
    const bool ok = json_member(source->json, "Run") ? read_v1_report(&report) : lnt_read_v2_report(&report);
    return ok && lnt_report_finish(&report);
}

const struct format lnt_json_format = {
    .name = "lnt",
    .summary = "LNT report in JSON, versions 0, 1 and 2",
    .kind = FORMAT_JSON,
    .recognise = recognise,
    .read = read_lnt_report,
};
