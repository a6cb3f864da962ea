#include "src/import/harnesses/harness.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define MIDDLE_DOT "\u00b7"

struct location harness_locate(const struct harness *harness)
{
    if (harness->node)
        return json_locate(harness->source, harness->node);
    return source_locate(harness->source, harness->at ? harness->at : harness->source->text);
}

bool harness_fail_expected(const struct harness *harness, const cJSON *value, const char *what)
{
    return json_fail_expected(harness->source, value, what, harness->diag);
}

/* Returns the sink's metric for `spec`, and sets `scale` to convert values to its base unit. */
static const struct metric *resolve_metric(struct sink *sink, const struct metric_spec *spec,
                                           struct scale *scale)
{
    const struct unit unit = unit_parse(sink->arena, spec->unit ? spec->unit : "");
    *scale = unit.scale;
    return sink_intern_metric(sink, (struct metric){.name = spec->name,
                                                    .unit = unit.base,
                                                    .better = spec->better,
                                                    .exactness = spec->exactness,
                                                    .importance = spec->importance});
}

/* Appends the value to the current test's measurement, which it puts in `added_to`; NULL if not finite. */
static bool add_value(struct harness *harness, const struct metric_spec *spec, double value,
                      struct measurement **added_to)
{
    struct sink *sink = harness->sink;
    struct scale scale;
    const struct metric *metric = resolve_metric(sink, spec, &scale);
    *added_to = NULL;
    if (!isfinite(scaled(value, scale))) {
        if (sink_count_unusable(sink))
            sink->first_unusable = harness_locate(harness);
        return true;
    }
    struct measurement *measurement = sink_measurement(sink, harness->run, harness->test, metric);
    if (!measurement->samples.count)
        measurement->metric = metric;
    if (!text_equal(measurement->metric->unit, metric->unit))
        return HARNESS_FAIL(harness, "%.80s has %.40s in \"%.40s\" here, but earlier in \"%.40s\"",
                            harness->test, metric->name, metric->unit, measurement->metric->unit);
    sink_add_sample(sink, measurement, scaled(value, scale));
    *added_to = measurement;
    return true;
}

static bool fail_summary_with_samples(const struct harness *harness, const struct measurement *measurement)
{
    return HARNESS_FAIL(harness, "%.80s has a summary of %.40s, and another value beside it", harness->test,
                        measurement->metric->name);
}

bool harness_add_sample(struct harness *harness, const struct metric_spec *spec, double value)
{
    struct measurement *measurement;
    return add_value(harness, spec, value, &measurement) &&
           (!measurement || !measurement->statistic || fail_summary_with_samples(harness, measurement));
}

bool harness_add_samples(struct harness *harness, const struct metric_spec *spec, const cJSON *values)
{
    const bool is_list = cJSON_IsArray(values);
    for (const cJSON *value = is_list ? first_child(values) : values; value;
         value = is_list ? value->next : NULL) {
        struct harness at_value = *harness;
        double number;
        at_value.node = value;
        if (cJSON_IsNull(value))
            continue;
        if (!json_number(value, &number))
            return harness_fail_expected(harness, value, "a number");
        if (!harness_add_sample(&at_value, spec, number))
            return false;
    }
    return true;
}

/* As add_value(), for the centre of a summary. */
static bool add_summary(struct harness *harness, const struct metric_spec *spec, enum statistic statistic,
                        double centre, double count, struct measurement **added_to)
{
    if (!add_value(harness, spec, centre, added_to))
        return false;
    struct measurement *measurement = *added_to;
    if (!measurement)
        return true;
    if (measurement->samples.count > 1)
        return fail_summary_with_samples(harness, measurement);
    measurement->statistic = statistic;
    measurement->summary_size = count >= 1 && count <= UINT32_MAX ? (uint32_t)count : 0;
    return true;
}

bool harness_add_summary(struct harness *harness, const struct metric_spec *spec, enum statistic statistic,
                         double centre, double count, double stddev)
{
    struct measurement *measurement;
    struct scale scale;
    if (!add_summary(harness, spec, statistic, centre, count, &measurement))
        return false;
    if (!measurement)
        return true;
    resolve_metric(harness->sink, spec, &scale);
    measurement->stddev = isfinite(scaled(stddev, scale)) ? fabs(scaled(stddev, scale)) : NAN;
    return true;
}

bool harness_add_estimate(struct harness *harness, const struct metric_spec *spec, double mean, double count,
                          double standard_error)
{
    struct measurement *measurement;
    const double relative_error = standard_error / fabs(mean);
    if (!add_summary(harness, spec, STATISTIC_MEAN, mean, count, &measurement))
        return false;
    if (measurement && relative_error > 0 && relative_error <= MAX_RELATIVE_ERROR)
        measurement->relative_error = (float)relative_error;
    return true;
}

void harness_add_status(struct harness *harness, const struct metric_spec *spec, enum status status)
{
    struct scale unused;
    const struct metric *metric = resolve_metric(harness->sink, spec, &unused);
    struct measurement *measurement = sink_measurement(harness->sink, harness->run, harness->test, metric);
    const bool is_new = !measurement->samples.count && measurement->status == STATUS_PASS;
    measurement->status = is_new ? status : status_combine(measurement->status, status);
}

/* Counts one more use of the test name in the run, and returns the count. */
static uint32_t count_name_use(struct sink *sink, const struct run *run, const char *name)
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
    /* A name that is too long is refused by sink_finish(); until then it must not be costly. */
    harness->test = name = arena_copy_part(sink->arena, name, strnlen(name, MAX_NAME_BYTES + 1));
    for (uint32_t use; (use = count_name_use(sink, harness->run, harness->test)) > 1;)
        harness->test = arena_printf(sink->arena, "%s #%u", harness->test, use);
    if (!text_equal(harness->test, name) && !sink->renamed++)
        SINK_NOTICE(sink, harness_locate(harness), "a name occurs again, so this test is called \"%.200s\"",
                    harness->test);
}

void harness_add_test_parameter(struct harness *harness, const char *key, const char *value)
{
    struct arena *arena = harness->sink->arena;
    if (key && value)
        *PUSH(arena, &harness->run->test_parameters) =
            (struct test_parameter){intern(arena, &harness->sink->batch.tests, harness->test),
                                    arena_copy(arena, key), arena_copy(arena, value)};
}

bool harness_parse_test_parameter(struct harness *harness, char *word, const char *signs)
{
    char *sign = strpbrk(word, signs);
    if (!sign || sign == word || !sign[1] || sign[1] == ':')
        return false;
    *sign = '\0';
    harness_add_test_parameter(harness, word, sign + 1);
    return true;
}

void harness_add_run_parameters(struct harness *harness, enum scope scope, const cJSON *object,
                                const char *except)
{
    for (const cJSON *item = first_child(object); item && item->string; item = item->next)
        if (!is_one_of(item->string, except))
            sink_add_parameter(harness->sink, harness->run, scope, item->string,
                               json_text(harness->sink->arena, item));
}

void harness_state_commit(struct harness *harness, enum commit_field field, const cJSON *value)
{
    run_state_commit(harness->sink->arena, harness->run, field, cJSON_GetStringValue(value));
}

bool is_revision_key(const char *key)
{
    char letters[32] = "";
    size_t length = 0;
    for (; *key && length + 1 < sizeof letters; key++)
        if (!strchr("_-. ", *key))
            letters[length++] = *key;
    return is_one_of(letters, "githash") ||
           is_one_of(letters + (strncasecmp(letters, "git", 3) == 0 ? 3 : 0),
                     "commit|commitid|commithash|commitsha|revision|rev|sha");
}

const char *metric_name_from_label(struct arena *arena, const char *label, enum spelled_symbols spelled)
{
    const bool is_unit = spelled == SPELL_UNIT_SYMBOLS;
    char *name = NEW(arena, char, strlen(label) * (is_unit ? sizeof "_percent" : 1) + 1), *out = name;
    bool starts_word = false;
    for (const char *at = label; *at; at++) {
        const char *word = is_unit && *at == '/' ? "per" : is_unit && *at == '%' ? "percent" : NULL;
        const char c = (char)(spelled == SPELL_PLUS && *at == '+' ? 'p' : *at);
        const bool is_dot = is_unit && starts_with(at, MIDDLE_DOT);
        if (is_dot || !(word || is_letter(c) || is_digit(c) || (uint8_t)c >= 0x80)) {
            at += is_dot;
            starts_word = true;
            continue;
        }
        if ((starts_word || word) && out > name)
            *out++ = '_';
        if (word)
            out = stpcpy(out, word);
        else
            *out++ = c;
        starts_word = word != NULL;
    }
    return lowercase(name);
}
