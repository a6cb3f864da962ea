#include "src/import/lnt/report.h"

#include <math.h>

/* A scalar is a list of one. */
static const cJSON *first_of(const cJSON *values)
{
    return cJSON_IsArray(values) ? values->child : values;
}

static const cJSON *next_of(const cJSON *values, const cJSON *value)
{
    return value && value != values ? value->next : NULL;
}

static bool fail_not_a_number(const struct lnt_report *report, const char *field, const cJSON *value)
{
    return json_expected(report->source, value,
                         arena_printf(report->run.sink->arena, "a number for \"%.60s\"", field),
                         report->diag);
}

/* A custom suite's Hash fields hold text. Whether this is one shows only at the end of the report. */
static bool note_text(struct lnt_report *report, const char *field, const cJSON *value)
{
    if (!cJSON_IsString(value) || schemas_find(&(struct schemas){0}, field))
        return fail_not_a_number(report, field, value);
    for (size_t i = 0; i < report->text_fields.count; i++)
        if (text_equal(report->text_fields.items[i].name, field))
            return true;
    *PUSH(report->run.sink->arena, &report->text_fields) = (struct text_field){field, value};
    return true;
}

/* Records the hash, if there is one, and says whether it is the test's first or equals that. */
static bool take_hash(struct lnt_run *run, const char *test, const cJSON *hash)
{
    const char *text = json_text(run->sink->arena, hash);
    return text && *text && text_equal(text, sink_hash(run->sink, run->run, test, text));
}

static bool read_metric(struct lnt_report *report, const char *test, const char *field, const cJSON *values,
                        const cJSON *hashes)
{
    struct sink *sink = report->run.sink;
    struct measurement *measurement = NULL;
    const cJSON *hash = first_of(hashes);
    for (const cJSON *value = first_of(values); value;
         value = next_of(values, value), hash = next_of(hashes, hash)) {
        double number;
        if (cJSON_IsNull(value))
            continue;
        if (!json_number(value, &number)) {
            if (!note_text(report, field, value))
                return false;
        } else if (isfinite(number)) {
            measurement = measurement ? measurement : lnt_measurement(&report->run, test, field);
            if (!measurement->samples.count)
                measurement->hash_is_late = hashes && !take_hash(&report->run, test, hash);
            sink_sample(sink, measurement, number);
        } else if (sink_unusable(sink)) {
            sink->first_unusable = json_locate(report->source, value);
        }
    }
    return true;
}

static void take_profile(struct lnt_report *report, const char *test, const cJSON *value)
{
    if (!cJSON_IsNull(value) && lnt_embed_profile(&report->run, test, cJSON_GetStringValue(value)))
        report->first_bad_profile = value;
}

bool lnt_read_field(struct lnt_report *report, const char *test, const char *field, const cJSON *values,
                    const cJSON *hashes)
{
    const enum lnt_field kind = lnt_field_kind(field);
    if (kind == LNT_METRIC)
        return read_metric(report, test, field, values, hashes);
    for (const cJSON *value = first_of(values); value; value = next_of(values, value)) {
        double code;
        if (kind == LNT_HASH)
            take_hash(&report->run, test, value);
        else if (text_equal(field, "profile"))
            take_profile(report, test, value);
        else if (kind == LNT_STATUS && !cJSON_IsNull(value) &&
                 !(json_number(value, &code) && lnt_status(&report->run, test, field, code)))
            return json_expected(report->source, value, LNT_STATUS_CODES, report->diag);
    }
    return true;
}

bool lnt_read_times(struct lnt_report *report, const cJSON *start, const cJSON *end)
{
    struct run *run = report->run.run;
    int64_t end_time = NO_TIME;
    if (start && !cJSON_IsNull(start) && !json_date(report->source, start, &run->time, report->diag))
        return false;
    if (end && !cJSON_IsNull(end) && !json_date(report->source, end, &end_time, report->diag))
        return false;
    if (end_time != NO_TIME)
        sink_parameter(report->run.sink, run, SCOPE_RUN, "end_time", date_iso(end_time).text);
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
    lnt_finish(&report->run);
    lnt_finish_profiles(&report->run, report->first_bad_profile
                                          ? json_locate(report->source, report->first_bad_profile)
                                          : WHOLE_FILE(report->source->path));
    return true;
}
