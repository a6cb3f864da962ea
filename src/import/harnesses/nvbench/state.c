#include "src/import/harnesses/nvbench/state.h"

#include <math.h>
#include <string.h>

#include "src/import/harnesses/nvbench/sidecar.h"

#define CPU_NOISE "nv/cold/time/cpu/stdev/relative"

enum { COLD_GPU, COLD_CPU, BATCH_GPU, CPU_ONLY }; /* cold: each launch timed alone; batch: many together */

static const struct timer {
    struct metric_spec metric;
    const char *mean, *count, *noise, *sidecar; /* tags, the last two optional; noise is stddev / mean */
} timers[] = {
    [COLD_GPU] = {{"cold_gpu_time", "s", BETTER_LOWER, MEASURED, IMPORTANCE_HEADLINE},
                  "nv/cold/time/gpu/mean",
                  "nv/cold/sample_size",
                  "nv/cold/time/gpu/stdev/relative",
                  "nv/json/bin:nv/cold/sample_times"},
    [COLD_CPU] = {{"cold_cpu_time", "s", BETTER_LOWER, MEASURED, IMPORTANCE_NORMAL},
                  "nv/cold/time/cpu/mean",
                  "nv/cold/sample_size",
                  .noise = CPU_NOISE},
    [BATCH_GPU] = {{"batch_gpu_time", "s", BETTER_LOWER, MEASURED, IMPORTANCE_NORMAL},
                   "nv/batch/time/gpu/mean",
                   .count = "nv/batch/sample_size"},
    [CPU_ONLY] = {{"cpu_only_time", "s", BETTER_LOWER, MEASURED, IMPORTANCE_HEADLINE},
                  "nv/cpu_only/time/cpu/mean",
                  "nv/cpu_only/sample_size",
                  "nv/cpu_only/time/cpu/stdev/relative",
                  "nv/json/bin:nv/cpu_only/sample_times"},
};

/* Each is a constant divided by a mean time, or the clock rate, and so is no evidence of its own. */
static const struct {
    const char *tags, *name, *unit;
    enum direction better;
} minor_metrics[] = {
    {"nv/cold/bw/item_rate|nv/cpu_only/bw/item_rate", "item_rate", "items/s", BETTER_HIGHER},
    {"nv/cold/bw/global/bytes_per_second|nv/cpu_only/bw/global/bytes_per_second", "bandwidth", "B/s",
     BETTER_HIGHER},
    {"nv/cold/bw/global/utilization", "bandwidth_utilization", "%", BETTER_HIGHER},
    {"nv/cold/sm_clock_rate/mean", "sm_clock_rate", "Hz", BETTER_UNKNOWN},
};

static const struct {
    const char *hint, *unit;
} hints[] = {
    {"duration", "s"},    {"percentage", "%"}, {"item_rate", "items/s"},
    {"byte_rate", "B/s"}, {"bytes", "B"},      {"frequency", "Hz"},
};

static const cJSON *find_data_item(const cJSON *summary, const char *name)
{
    for (const cJSON *item = first_child(json_member(summary, "data")); item; item = item->next)
        if (text_equal(json_string(item, "name"), name))
            return item;
    return NULL;
}

static const cJSON *data_value(const cJSON *summary, const char *name)
{
    return json_member(find_data_item(summary, name), "value");
}

bool nvbench_parse_figure(const struct harness *harness, const cJSON *summary, struct figure *figure)
{
    const cJSON *value = data_value(summary, "value");
    *figure = (struct figure){.tag = json_string(summary, "tag"), .node = summary};
    if (!figure->tag)
        return harness_fail_expected(harness, summary, "a summary with a \"tag\"");
    figure->is_number = json_number(value, &figure->value) || cJSON_IsNull(value);
    const char *tag = figure->tag; /* users' tags, and those that NVBench may add, can hold anything */
    const bool must_be_numeric =
        starts_with(tag, "nv/") && (strstr(tag, "/time/") || strstr(tag, "/bw/") || strstr(tag, "/cupti/") ||
                                    ends_with(tag, "/sample_size"));
    return figure->is_number || !must_be_numeric ||
           harness_fail_expected(harness, value ? value : summary, "a number as \"value\"");
}

const struct figure *nvbench_find_figure(const struct state *state, const char *tag)
{
    for (size_t i = 0; i < state->figures.count; i++)
        if (text_equal(state->figures.items[i].tag, tag))
            return &state->figures.items[i];
    return NULL;
}

/* NAN if the state has no number with that tag. */
static double figure_value(const struct state *state, const char *tag)
{
    const struct figure *figure = nvbench_find_figure(state, tag);
    return figure && figure->is_number ? figure->value : NAN;
}

/* The variance s^2 of the cold CPU times, supposing that the file has the following fault. From December 2021
 * to April 2025, NVBench took their spread around the GPU mean. With means c and g and n samples, it reported
 *
 *     k = sqrt(s^2 + (c - g)^2 n / (n - 1)) / g
 *
 * in place of s / c. The file's version does not tell, but a negative result rules the fault out. */
static double implied_variance(const struct state *state)
{
    const double c = figure_value(state, "nv/cold/time/cpu/mean"),
                 g = figure_value(state, "nv/cold/time/gpu/mean");
    const double n = figure_value(state, "nv/cold/sample_size"), k = figure_value(state, CPU_NOISE);
    return k * g * k * g - (c - g) * (c - g) * n / (n - 1);
}

/* The true relative noise of the cold CPU time, in a file with the fault above; or NAN. */
static double repaired_cpu_noise(const struct state *state)
{
    return sqrt(implied_variance(state)) / figure_value(state, "nv/cold/time/cpu/mean");
}

bool nvbench_detect_wrong_timer(const struct nvbench_reader *reader)
{
    const struct state *worst = NULL;
    double worst_excess = -INFINITY;
    for (size_t i = 0; i < reader->states.count; i++) {
        const struct state *state = &reader->states.items[i];
        /* NVBench began to write the minimum four days after the fix. */
        if (nvbench_find_figure(state, "nv/cold/time/cpu/min") || implied_variance(state) < 0)
            return false;
        const double excess = figure_value(state, CPU_NOISE) - repaired_cpu_noise(state);
        if (isfinite(excess) && excess > worst_excess) {
            worst = state;
            worst_excess = excess;
        }
    }
    if (worst)
        SINK_NOTICE(reader->harness.sink, WHOLE_FILE(reader->harness.source->path),
                    "CPU noise is probably inflated, as NVBench computed it from the GPU timer's mean until "
                    "April 2025; it is repaired here, for %.200s %.200s from %.2f%% to %.2f%%",
                    worst->benchmark, worst->name, 100 * figure_value(worst, CPU_NOISE),
                    100 * repaired_cpu_noise(worst));
    return worst != NULL;
}

/* Loads the samples that the figure `node` names. If that fails, counts a bad sidecar and returns none. */
static struct sidecar load_samples(struct nvbench_reader *reader, struct arena *arena, const cJSON *node,
                                   double mean)
{
    const char *path = cJSON_GetStringValue(data_value(node, "filename"));
    struct sidecar sidecar = {0};
    double count;
    const char *error =
        path && json_number(data_value(node, "size"), &count)
            ? nvbench_load_sidecar(arena, reader->harness.source->file, path, count, mean, &sidecar)
            : "NVBench could not write a file of samples";
    if (error && !reader->bad_sidecar_count++) {
        reader->first_bad_sidecar = node;
        reader->first_sidecar_error = arena_copy(reader->harness.sink->arena, error);
    }
    return error ? (struct sidecar){0} : sidecar;
}

/* Stores a timer's samples, or else its summary. A headline timer with a count of 0 is marked skipped. */
static bool store_timer(struct nvbench_reader *reader, const struct state *state, const struct timer *timer)
{
    const struct figure *mean = nvbench_find_figure(state, timer->mean),
                        *file = nvbench_find_figure(state, timer->sidecar);
    struct harness *harness = &reader->harness;
    if (figure_value(state, timer->count) == 0) { /* every sample was rejected, as on a throttled GPU */
        if (timer->metric.importance == IMPORTANCE_HEADLINE)
            harness_add_status(harness, &timer->metric, STATUS_SKIP);
        return true;
    }
    if (!mean)
        return true;
    harness->node = mean->node;

    struct arena arena = {0};
    const struct sidecar sidecar =
        file ? load_samples(reader, &arena, file->node, mean->value) : (struct sidecar){0};
    bool ok = true;
    for (size_t i = 0; ok && i < sidecar.count; i++)
        ok = harness_add_sample(harness, &timer->metric, sidecar.times[i]);
    arena_release(&arena);
    if (sidecar.count)
        return ok;

    const double noise = timer == &timers[COLD_CPU] && reader->repairs_cpu_noise
                             ? repaired_cpu_noise(state)
                             : figure_value(state, timer->noise);
    return harness_add_summary(harness, &timer->metric, STATISTIC_MEAN, mean->value,
                               figure_value(state, timer->count), noise * mean->value);
}

static bool is_built_in_name(const char *name)
{
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(timers); i++)
        found |= text_equal(name, timers[i].metric.name);
    for (size_t i = 0; i < COUNT_OF(minor_metrics); i++)
        found |= text_equal(name, minor_metrics[i].name);
    return found;
}

/* The tag in snake case, less "nv/". A clash with a built-in name adds "user_"; with another's, " (TAG)". */
static const char *metric_name_for_tag(struct nvbench_reader *reader, const char *tag)
{
    struct arena *arena = reader->harness.sink->arena;
    const char *name =
        metric_name_from_label(arena, starts_with(tag, "nv/") ? tag + strlen("nv/") : tag, SPELL_NONE);
    if (!*name || is_built_in_name(name))
        name = arena_printf(arena, "user_%s", name);
    const uint32_t number = intern(arena, &reader->metric_names, name);
    if (number == reader->metric_tags.count)
        *PUSH(arena, &reader->metric_tags) = tag;
    return text_equal(reader->metric_tags.items[number], tag) ? name
                                                              : arena_printf(arena, "%s (%s)", name, tag);
}

/* The figure's metric. Its name is NULL if the figure is not to be stored by itself: a part of a timer, a
 * size of the input, the cost of measuring, or a text. */
static struct metric_spec metric_for_figure(struct nvbench_reader *reader, const struct figure *figure)
{
    for (size_t i = 0; i < COUNT_OF(minor_metrics); i++)
        if (is_one_of(figure->tag, minor_metrics[i].tags))
            return (struct metric_spec){minor_metrics[i].name, minor_metrics[i].unit, minor_metrics[i].better,
                                        MEASURED, IMPORTANCE_MINOR};

    const bool is_counter = starts_with(figure->tag, "nv/cupti/") &&
                            !is_one_of(figure->tag, "nv/cupti/sample_size|nv/cupti/walltime");
    if ((starts_with(figure->tag, "nv/") && !is_counter) ||
        text_equal(json_string(find_data_item(figure->node, "value"), "type"), "string"))
        return (struct metric_spec){0};
    struct metric_spec metric = {
        .name = metric_name_for_tag(reader, figure->tag),
        .importance = is_counter || json_member(figure->node, "hide") ? IMPORTANCE_MINOR : IMPORTANCE_NORMAL,
    };
    for (size_t i = 0; i < COUNT_OF(hints); i++)
        if (text_equal(json_string(figure->node, "hint"), hints[i].hint))
            metric.unit = hints[i].unit;
    return metric;
}

/* Whether a user's summary is a count of samples, or the spread or a bound of the mean beside it, as
 * my/time/stdev/relative is of my/time/mean. */
static bool is_count_or_spread(struct arena *arena, const struct state *state, const struct figure *figure)
{
    if (starts_with(figure->tag, "nv/"))
        return false;
    for (const char *slash = figure->tag; (slash = strchr(slash, '/')); slash++)
        if (is_one_of(arena_copy_part(arena, slash + 1, strcspn(slash + 1, "/")),
                      "stdev|stddev|noise|min|max|q1|q3|iqr") &&
            nvbench_find_figure(state,
                                arena_printf(arena, "%.*s/mean", (int)(slash - figure->tag), figure->tag)))
            return true;
    return text_equal(json_string(figure->node, "hint"), "sample_size");
}

static bool store_figure_if_metric(struct nvbench_reader *reader, const struct state *state,
                                   const struct figure *figure)
{
    if (!figure->is_number || is_count_or_spread(reader->harness.sink->arena, state, figure))
        return true;
    const struct metric_spec metric = metric_for_figure(reader, figure);
    const double factor = text_equal(metric.unit, "%") ? 100 : 1; /* a "percentage" is a fraction */
    reader->harness.node = figure->node;
    return !metric.name || harness_add_sample(&reader->harness, &metric, figure->value * factor);
}

bool nvbench_store_state(struct nvbench_reader *reader, const struct state *state)
{
    const struct metric_spec *headline = &timers[state->device ? COLD_GPU : CPU_ONLY].metric;
    const struct results *results = &reader->harness.run->results;
    const size_t earlier = results->measurements.count;
    if (cJSON_IsTrue(json_member(state->node, "is_skipped"))) {
        /* NVBench has no failures: it skips a state that throws, and gives this reason. */
        const char *reason = json_string(state->node, "skip_reason");
        harness_add_status(&reader->harness, headline,
                           reason && starts_with(reason, "Unexpected error") ? STATUS_FAIL : STATUS_SKIP);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(timers); i++)
        if (!store_timer(reader, state, &timers[i]))
            return false;
    for (size_t i = 0; i < state->figures.count; i++)
        if (!store_figure_if_metric(reader, state, &state->figures.items[i]))
            return false;
    if (results->measurements.count == earlier)
        harness_add_status(&reader->harness, headline, STATUS_SKIP);
    return true;
}
