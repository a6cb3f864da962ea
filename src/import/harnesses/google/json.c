/* Google Benchmark's --benchmark_out. */
#include <math.h>

#include "src/import/harnesses/google/rows.h"

#define IGNORED_KEYS "family_index|per_family_instance_index|repetitions|repetition_index|threads|iterations"

static bool recognise(const struct source *source)
{
    const cJSON *context = json_member(source->json, "context");
    const cJSON *list = json_member(source->json, "benchmarks");
    if (!cJSON_IsArray(list))
        return false;
    return json_member(context, "num_cpus") ||
           (json_member(list->child, "real_time") && (context || json_member(list->child, "cpu_time")));
}

static double number_or_nan(const cJSON *entry, const char *key)
{
    double number;
    return json_number(json_member(entry, key), &number) ? number : NAN;
}

/* Sets the row's instance and kind, and a statistic's name and repetitions, where stated (since 1.5). */
static void read_identity(struct arena *arena, const cJSON *entry, struct google_row *row)
{
    const char *run_name = json_string(entry, "run_name"), *type = json_string(entry, "run_type");
    const char *statistic = json_string(entry, "aggregate_name");
    const bool is_aggregate = text_equal(type, "aggregate");
    if (json_member(entry, "family_index"))
        row->instance = arena_printf(arena, "%.0f.%.0f", number_or_nan(entry, "family_index"),
                                     number_or_nan(entry, "per_family_instance_index"));
    if (!type || (is_aggregate && !(run_name && statistic)))
        return;
    row->is_kind_known = true;
    if (is_aggregate) {
        row->name = run_name;
        row->statistic = statistic;
        row->repetitions = number_or_nan(entry, "repetitions");
    }
}

static bool read_values(const struct harness *harness, const cJSON *entry, struct google_row *row)
{
    const char *unit = json_string(entry, "time_unit");
    for (const cJSON *item = entry->child; item; item = item->next) {
        const bool is_time = text_equal(item->string, "real_time") || text_equal(item->string, "cpu_time");
        const bool is_non_finite = text_equal(cJSON_GetStringValue(item), "") &&
                                   !is_one_of(item->string, "name|run_name|label|time_unit");
        double number;
        if (!is_time && (!(cJSON_IsNumber(item) || is_non_finite) || is_one_of(item->string, IGNORED_KEYS)))
            continue;
        if (!json_number(item, &number) && !cJSON_IsNull(item))
            return harness_fail_expected(harness, item, "a number");
        google_add_value(harness->sink->arena, row, item->string, unit ? unit : "ns", number);
    }
    return true;
}

static bool read_entry(const struct harness *harness, const cJSON *entry, struct google_row *row)
{
    *row = (struct google_row){
        .name = json_string(entry, "name"),
        .iterations = number_or_nan(entry, "iterations"),
        .status = cJSON_IsTrue(json_member(entry, "error_occurred")) ? STATUS_FAIL
                  : cJSON_IsTrue(json_member(entry, "skipped"))      ? STATUS_SKIP
                                                                     : STATUS_PASS,
        .node = entry,
    };
    if (!row->name || !*row->name)
        return harness_fail_expected(harness, entry, "a benchmark with a \"name\"");
    read_identity(harness->sink->arena, entry, row);
    return read_values(harness, entry, row);
}

static bool read_json(const struct source *source, struct sink *sink, struct diag *diag)
{
    const cJSON *context = json_member(source->json, "context");
    const cJSON *list = json_required_list(source, "benchmarks", diag);
    if (!list)
        return false;
    struct harness harness = {source, sink, diag, .run = sink_add_run(sink, NULL, NULL)};
    for (const cJSON *item = first_child(context); item && item->string; item = item->next) {
        harness.node = item;
        google_add_context(&harness, item->string, json_text(sink->arena, item));
    }
    struct google_rows rows = {0};
    for (const cJSON *entry = list->child; entry; entry = entry->next)
        if (!read_entry(&harness, entry, PUSH(sink->arena, &rows)))
            return false;
    return google_store_rows(&harness, &rows);
}

const struct format google_benchmark_format = {
    .name = "google-benchmark",
    .summary = "Google Benchmark's JSON, from --benchmark_out",
    .kind = FORMAT_JSON,
    .recognise = recognise,
    .read = read_json,
};
