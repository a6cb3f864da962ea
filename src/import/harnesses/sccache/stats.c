#include "src/import/harnesses/sccache/stats.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *label, *key, *metric;
    enum direction better;
} outcomes[OUTCOME_COUNT] = {
    [HIT] = {"Cache hits", "cache_hits", "hits", BETTER_HIGHER},
    [MISS] = {"Cache misses", "cache_misses", "misses", BETTER_LOWER},
};

/* A counter's metric is named after its JSON key. */
static const struct {
    const char *label, *key;
    enum direction better;
} counters[] = {
    {SCCACHE_FIRST_LABEL, "compile_requests", BETTER_UNKNOWN},
    {"Compile requests executed", "requests_executed", BETTER_UNKNOWN},
    {"Cache timeouts", "cache_timeouts", BETTER_LOWER},
    {"Cache read errors", "cache_read_errors", BETTER_LOWER},
    {"Forced recaches", "forced_recaches", BETTER_LOWER},
    {"Cache write errors", "cache_write_errors", BETTER_LOWER},
    {"Compilation failures", "compile_fails", BETTER_LOWER},
    {"Cache errors", "cache_errors", BETTER_LOWER},
    {"Non-cacheable compilations", "non_cacheable_compilations", BETTER_LOWER},
    {"Non-cacheable calls", "requests_not_cacheable", BETTER_LOWER},
    {"Non-compilation calls", "requests_not_compile", BETTER_UNKNOWN},
    {"Unsupported compiler calls", "requests_unsupported_compiler", BETTER_LOWER},
    {"Failed distributed compilations", "dist_errors", BETTER_LOWER},
    {"Cache size", "cache_size", BETTER_LOWER},
};

/* The JSON has only a `total`, to be divided by `count`, or by `older_count` where that is missing. */
static const struct {
    const char *label, *metric, *total, *count, *older_count;
} averages[] = {
    {"Average cache write", "average_cache_write", "cache_write_duration", "cache_writes", "cache_writes"},
    {"Average compiler", "average_compiler", "compiler_write_duration", "compilations", "cache_misses"},
    {"Average cache read hit", "average_cache_read_hit", "cache_read_hit_duration", "cache_hits",
     "cache_hits"},
};

static const struct {
    const char *label, *key;
} settings[] = {{"Cache location", "cache_location"}, {"Version (client)", "version"}};

static void add_detail(struct arena *arena, struct sccache_stats *stats, struct metric_spec metric,
                       double value)
{
    metric.importance = IMPORTANCE_MINOR;
    *PUSH(arena, &stats->details) = (struct sccache_detail){metric, value};
}

static void add_counter(struct arena *arena, struct sccache_stats *stats, size_t index, double value)
{
    const char *name = counters[index].key, *unit = ends_with(name, "_size") ? "B" : NULL;
    add_detail(arena, stats, (struct metric_spec){name, unit, counters[index].better, .exactness = EXACT},
               value);
}

/* Adds `averages[index]` as a detail, if positive. 0 is the average of nothing, or too small to be shown. */
static void add_average(struct arena *arena, struct sccache_stats *stats, size_t index, double seconds)
{
    if (seconds > 0 && isfinite(seconds))
        add_detail(arena, stats, (struct metric_spec){averages[index].metric, "s", .better = BETTER_LOWER},
                   seconds);
}

void sccache_add_language_count(struct arena *arena, struct sccache_stats *stats,
                                enum request_outcome outcome, const char *language, double count)
{
    const char *name = metric_name_from_label(
        arena, arena_printf(arena, "%s %s", outcomes[outcome].metric, language), SPELL_PLUS);
    if (!text_equal(name, outcomes[outcome].metric))
        add_detail(arena, stats,
                   (struct metric_spec){name, NULL, outcomes[outcome].better, .exactness = EXACT}, count);
}

const char *sccache_figure_after(const char *line, const char *label)
{
    if (!starts_with(line, label))
        return NULL;
    const char *end = line + strlen(label), *figure = end + strspn(end, " \t");
    return figure > end && is_digit(*figure) ? figure : NULL;
}

/* Reads "12", "0.041 s" or "3 KiB", in base units. A bare number that ends the file fails, as if cut off. */
static bool read_figure(const struct harness *harness, const char *figure, double *value)
{
    char *rest = arena_copy(harness->sink->arena, figure);
    const char *number = strsep(&rest, " ");
    const struct unit unit = unit_parse(harness->sink->arena, rest ? trim(rest) : "s");
    if (!number_parse(number, value) || !unit.known)
        return HARNESS_FAIL(harness, "expected a number, found \"%.60s\"", figure);
    if (!rest && !strpbrk(harness->at, "\r\n"))
        return HARNESS_FAIL(harness, "the statistics stop here; was the file cut off?");
    *value = scaled(*value, unit.scale);
    return true;
}

/* Reads "Cache hits 12" or "Cache hits (C/C++) 9". */
static bool read_outcome(struct harness *harness, struct sccache_stats *stats, enum request_outcome outcome,
                         char *line)
{
    const char *figure = sccache_figure_after(line, outcomes[outcome].label);
    if (figure && !isnan(stats->totals[outcome]))
        return HARNESS_FAIL(harness, "\"%s\" again, without \"%s\" before it", outcomes[outcome].label,
                            SCCACHE_FIRST_LABEL);
    if (figure)
        return read_figure(harness, figure, &stats->totals[outcome]);

    char *language = line + strlen(outcomes[outcome].label), *end = strrchr(language, ')');
    double count;
    if (!starts_with(language, " (") || !end || !(figure = sccache_figure_after(end, ")")))
        return true;
    if (!read_figure(harness, figure, &count))
        return false;
    *end = '\0';
    sccache_add_language_count(harness->sink->arena, stats, outcome, language, count);
    return true;
}

bool sccache_read_line(struct harness *harness, struct sccache_stats *stats, char *line)
{
    struct arena *arena = harness->sink->arena;
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (starts_with(line, settings[i].label)) {
            sink_add_parameter(harness->sink, harness->run, SCOPE_MACHINE, settings[i].key,
                               trim(line + strlen(settings[i].label)));
            stats->is_in_reasons = false;
            return true;
        }
    stats->is_in_reasons = *line && (stats->is_in_reasons || starts_with(line, "Non-cacheable reasons"));
    if (stats->is_in_reasons)
        return true;

    const char *figure;
    double value;
    for (enum request_outcome outcome = HIT; outcome < OUTCOME_COUNT; outcome++)
        if (starts_with(line, outcomes[outcome].label))
            return read_outcome(harness, stats, outcome, line);
    for (size_t i = 0; i < COUNT_OF(counters); i++)
        if ((figure = sccache_figure_after(line, counters[i].label))) {
            if (!read_figure(harness, figure, &value))
                return false;
            add_counter(arena, stats, i, value);
        }
    for (size_t i = 0; i < COUNT_OF(averages); i++)
        if ((figure = sccache_figure_after(line, averages[i].label))) {
            if (!read_figure(harness, figure, &value))
                return false;
            add_average(arena, stats, i, value);
        }
    return true;
}

/* A number, or the sum of its "counts" by language ("adv_counts" repeats those); NAN for anything else. */
static double json_total(const cJSON *value)
{
    const cJSON *counts = json_member(value, "counts");
    if (!cJSON_IsObject(counts))
        return cJSON_GetNumberValue(value);
    double total = 0;
    for (const cJSON *count = counts->child; count; count = count->next)
        total += cJSON_GetNumberValue(count);
    return total;
}

static void read_json_details(struct harness *harness, struct sccache_stats *stats, const cJSON *object)
{
    struct arena *arena = harness->sink->arena;
    const cJSON *document = harness->source->json;
    for (size_t i = 0; i < COUNT_OF(counters); i++) {
        const cJSON *counter = json_member(object, counters[i].key);
        const double value = json_total(counter ? counter : json_member(document, counters[i].key));
        if (!isnan(value))
            add_counter(arena, stats, i, value);
    }
    for (size_t i = 0; i < COUNT_OF(averages); i++) {
        const cJSON *total = json_member(object, averages[i].total),
                    *count = json_member(object, averages[i].count);
        const double seconds =
            json_total(json_member(total, "secs")) + json_total(json_member(total, "nanos")) / 1e9;
        add_average(arena, stats, i,
                    seconds / json_total(count ? count : json_member(object, averages[i].older_count)));
    }
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        sink_add_parameter(harness->sink, harness->run, SCOPE_MACHINE, settings[i].key,
                           json_string(document, settings[i].key));
}

bool sccache_read_json(struct harness *harness, struct sccache_stats *stats)
{
    const cJSON *document = harness->source->json, *object = json_member(document, "stats");
    for (enum request_outcome outcome = HIT; outcome < OUTCOME_COUNT; outcome++) {
        const cJSON *value = json_member(object, outcomes[outcome].key);
        stats->totals[outcome] = json_total(value);
        if (!(stats->totals[outcome] >= 0))
            return harness_fail_expected(harness, value ? value : document,
                                         "the counts of cache_hits and cache_misses");
        for (const cJSON *count = first_child(json_member(value, "counts")); count; count = count->next)
            sccache_add_language_count(harness->sink->arena, stats, outcome, count->string,
                                       count->valuedouble);
    }
    read_json_details(harness, stats, object);
    return true;
}
