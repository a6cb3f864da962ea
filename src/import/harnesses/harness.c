#include "src/import/harnesses/harness.h"

#include <math.h>
#include <string.h>

struct location harness_locate(const struct harness *harness)
{
    if (harness->node)
        return json_locate(harness->source, harness->node);
    return source_locate(harness->source, harness->at ? harness->at : harness->source->text);
}

static const struct metric *metric_of_spec(struct sink *sink, const struct metric_spec *spec,
                                           struct scale *scale)
{
    const struct unit unit = unit_parse(sink->arena, spec->unit ? spec->unit : "");
    *scale = unit.scale;
    return sink_metric(sink, (struct metric){.name = spec->name,
                                             .unit = unit.base,
                                             .better = spec->better,
                                             .exactness = spec->exactness,
                                             .importance = spec->importance});
}

/* Sets `taker` to the measurement that got the value, or to NULL if it was left out. */
static bool add_value(struct harness *harness, const struct metric_spec *spec, double value,
                      struct measurement **taker)
{
    struct sink *sink = harness->sink;
    struct scale scale;
    const struct metric *metric = metric_of_spec(sink, spec, &scale);
    *taker = NULL;
    if (!isfinite(scaled(value, scale))) {
        if (sink_unusable(sink))
            sink->first_unusable = harness_locate(harness);
        return true;
    }
    struct measurement *measurement = sink_measurement(sink, harness->run, harness->test, metric);
    if (!measurement->samples.count)
        measurement->metric = metric;
    if (!text_equal(measurement->metric->unit, metric->unit))
        return FAIL(harness->diag, harness_locate(harness),
                    "%.80s has %.40s in \"%.40s\" here, but earlier in \"%.40s\"", harness->test,
                    metric->name, metric->unit, measurement->metric->unit);
    sink_sample(sink, measurement, scaled(value, scale));
    *taker = measurement;
    return true;
}

static bool fail_mixed(const struct harness *harness, const struct measurement *measurement)
{
    return FAIL(harness->diag, harness_locate(harness),
                "%.80s has a summary of %.40s, and another value beside it", harness->test,
                measurement->metric->name);
}

bool harness_sample(struct harness *harness, const struct metric_spec *spec, double value)
{
    struct measurement *measurement;
    return add_value(harness, spec, value, &measurement) &&
           (!measurement || !measurement->statistic || fail_mixed(harness, measurement));
}

bool harness_samples(struct harness *harness, const struct metric_spec *spec, const cJSON *values)
{
    const bool is_list = cJSON_IsArray(values);
    for (const cJSON *value = is_list && values ? values->child : values; value;
         value = is_list ? value->next : NULL) {
        struct harness at_value = *harness;
        double number;
        at_value.node = value;
        if (cJSON_IsNull(value))
            continue;
        if (!json_number(value, &number))
            return json_expected(harness->source, value, "a number", harness->diag);
        if (!harness_sample(&at_value, spec, number))
            return false;
    }
    return true;
}

bool harness_summary(struct harness *harness, const struct metric_spec *spec, enum statistic statistic,
                     double centre, double count, double stddev)
{
    struct measurement *measurement;
    struct scale scale;
    if (!add_value(harness, spec, centre, &measurement))
        return false;
    if (!measurement)
        return true;
    if (measurement->samples.count > 1)
        return fail_mixed(harness, measurement);
    metric_of_spec(harness->sink, spec, &scale);
    measurement->statistic = statistic;
    measurement->summarized = count >= 1 && count <= UINT32_MAX ? (uint32_t)count : 0;
    measurement->stddev = isfinite(scaled(stddev, scale)) ? fabs(scaled(stddev, scale)) : NAN;
    return true;
}

void harness_status(struct harness *harness, const struct metric_spec *spec, enum status status)
{
    struct scale unused;
    const struct metric *metric = metric_of_spec(harness->sink, spec, &unused);
    struct measurement *measurement = sink_measurement(harness->sink, harness->run, harness->test, metric);
    const bool is_new = !measurement->samples.count && measurement->status == STATUS_PASS;
    measurement->status = is_new ? status : status_combine(measurement->status, status);
}

/* How often the run has had the name, this time included. */
static uint32_t count_use(struct sink *sink, const struct run *run, const char *name)
{
    const uintptr_t key[] = {(uintptr_t)run, intern(sink->arena, &sink->words, name)};
    const uint32_t number = intern_bytes(sink->arena, &sink->name_keys, key, sizeof key);
    if (number >= sink->name_uses.count)
        *PUSH(sink->arena, &sink->name_uses) = 0;
    return ++sink->name_uses.items[number];
}

void harness_begin_test(struct harness *harness, const char *name)
{
    struct sink *sink = harness->sink;
    /* One that is too long will be refused in the end; until then, it must not be costly. */
    harness->test = name = arena_copy_part(sink->arena, name, strnlen(name, NAME_LIMIT + 1));
    for (uint32_t use; (use = count_use(sink, harness->run, harness->test)) > 1;)
        harness->test = arena_printf(sink->arena, "%s #%u", harness->test, use);
    if (!text_equal(harness->test, name) && !sink->renamed++)
        SINK_NOTICE(sink, harness_locate(harness), "a name occurs again, so this test is called \"%.200s\"",
                    harness->test);
}

void harness_test_parameter(struct harness *harness, const char *key, const char *value)
{
    struct arena *arena = harness->sink->arena;
    if (key && value)
        *PUSH(arena, &harness->run->test_parameters) =
            (struct test_parameter){intern(arena, &harness->sink->batch.tests, harness->test),
                                    arena_copy(arena, key), arena_copy(arena, value)};
}

void harness_name_parameters(struct harness *harness, char sign)
{
    for (char *rest =
             arena_copy_part(harness->sink->arena, harness->test, strnlen(harness->test, NAME_LIMIT));
         rest;) {
        char *key = strsep(&rest, "/ ()[],"), *value = strchr(key, sign);
        if (!value || value == key || !value[1] || value[1] == sign)
            continue;
        *value = '\0';
        harness_test_parameter(harness, key, value + 1);
    }
}

void harness_parameters(struct harness *harness, enum scope scope, const cJSON *object, const char *except)
{
    for (const cJSON *item = object ? object->child : NULL; item && item->string; item = item->next)
        if (!is_one_of(item->string, except))
            sink_parameter(harness->sink, harness->run, scope, item->string,
                           json_text(harness->sink->arena, item));
}
