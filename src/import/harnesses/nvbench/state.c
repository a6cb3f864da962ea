/* From the tagged summaries of an NVBench state to measurements. */
#include <math.h>
#include <string.h>

#include "src/import/harnesses/nvbench/state.h"

enum { COLD_GPU, COLD_CPU, BATCH_GPU, CPU_ONLY };

static const struct timer {
    struct metric_spec metric;
    const char *mean, *count, *noise, *sidecar; /* tags */
} timers[] = {
    [COLD_GPU] = {{"cold_gpu_time", "s", BETTER_LOWER, MEASURED, IMPORTANCE_HEADLINE},
                  "nv/cold/time/gpu/mean",
                  "nv/cold/sample_size",
                  "nv/cold/time/gpu/stdev/relative",
                  "nv/json/bin:nv/cold/sample_times"},
    [COLD_CPU] = {{"cold_cpu_time", "s", BETTER_LOWER, MEASURED, IMPORTANCE_USUAL},
                  "nv/cold/time/cpu/mean",
                  "nv/cold/sample_size",
                  "nv/cold/time/cpu/stdev/relative",
                  NULL},
    [BATCH_GPU] = {{"batch_gpu_time", "s", BETTER_LOWER, MEASURED, IMPORTANCE_USUAL},
                   "nv/batch/time/gpu/mean",
                   "nv/batch/sample_size",
                   NULL,
                   NULL},
    [CPU_ONLY] = {{"cpu_only_time", "s", BETTER_LOWER, MEASURED, IMPORTANCE_HEADLINE},
                  "nv/cpu_only/time/cpu/mean",
                  "nv/cpu_only/sample_size",
                  "nv/cpu_only/time/cpu/stdev/relative",
                  "nv/json/bin:nv/cpu_only/sample_times"},
};

/* Constants over a mean time, and the clock: no evidence of their own. */
static const struct detail {
    const char *tags, *name, *unit;
    enum direction better;
} details[] = {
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

static const cJSON *find_item(const cJSON *summary, const char *name)
{
    const cJSON *data = json_member(summary, "data");
    for (const cJSON *item = data ? data->child : NULL; item; item = item->next)
        if (text_equal(json_string(item, "name"), name))
            return item;
    return NULL;
}

const cJSON *nvbench_datum(const cJSON *summary, const char *name)
{
    return json_member(find_item(summary, name), "value");
}

const struct figure *nvbench_figure(const struct state *state, const char *tag)
{
    for (size_t i = 0; i < state->figures.count; i++)
        if (text_equal(state->figures.items[i].tag, tag))
            return &state->figures.items[i];
    return NULL;
}

double nvbench_value(const struct state *state, const char *tag)
{
    const struct figure *figure = nvbench_figure(state, tag);
    return figure && figure->is_number ? figure->value : NAN;
}

static bool record_timer(struct nvbench *reader, const struct state *state, const struct timer *timer)
{
    const struct figure *mean = nvbench_figure(state, timer->mean),
                        *file = nvbench_figure(state, timer->sidecar);
    struct harness *harness = &reader->harness;
    if (nvbench_value(state, timer->count) == 0) { /* every sample was rejected, as on a throttled GPU */
        if (timer->metric.importance == IMPORTANCE_HEADLINE)
            harness_status(harness, &timer->metric, STATUS_SKIP);
        return true;
    }
    if (!mean)
        return true;
    harness->node = mean->node;

    struct arena arena = {0};
    const struct sidecar sidecar =
        file ? nvbench_sidecar(reader, &arena, file->node, mean->value) : (struct sidecar){0};
    bool ok = true;
    for (size_t i = 0; ok && i < sidecar.count; i++)
        ok = harness_sample(harness, &timer->metric, sidecar.times[i]);
    arena_release(&arena);
    if (sidecar.count)
        return ok;

    const double noise = timer == &timers[COLD_CPU] && reader->repairs_cpu_noise
                             ? nvbench_repaired_noise(state)
                             : nvbench_value(state, timer->noise);
    return harness_summary(harness, &timer->metric, STATISTIC_MEAN, mean->value,
                           nvbench_value(state, timer->count), noise * mean->value);
}

static char *snake_case(struct arena *arena, const char *text)
{
    char *name = NEW(arena, char, strlen(text) + 1), *end = name;
    for (; *text; text++) {
        if (is_letter(*text) || is_digit(*text) || (uint8_t)*text >= 0x80)
            *end++ = *text;
        else if (end > name && end[-1] != '_')
            *end++ = '_';
    }
    if (end > name && end[-1] == '_')
        end[-1] = '\0';
    return lowercase(name);
}

static bool is_built_in(const char *name)
{
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(timers); i++)
        found |= text_equal(name, timers[i].metric.name);
    for (size_t i = 0; i < COUNT_OF(details); i++)
        found |= text_equal(name, details[i].name);
    return found;
}

/* "Compression Ratio" gives compression_ratio. Different tags never share a name. */
static const char *name_metric(struct nvbench *reader, const char *tag)
{
    struct arena *arena = reader->harness.sink->arena;
    const char *name = snake_case(arena, starts_with(tag, "nv/") ? tag + strlen("nv/") : tag);
    if (!*name || is_built_in(name))
        name = arena_printf(arena, "user_%s", name);
    const uint32_t number = intern(arena, &reader->metric_names, name);
    if (number == reader->metric_tags.count)
        *PUSH(arena, &reader->metric_tags) = tag;
    return text_equal(reader->metric_tags.items[number], tag) ? name
                                                              : arena_printf(arena, "%s (%s)", name, tag);
}

/* The metric of a figure that stands alone. It has no name if the figure is none such: a part of a
 * timer, a size of the input, the cost of measuring, or a text. */
static struct metric_spec metric_of(struct nvbench *reader, const struct figure *figure)
{
    for (const struct detail *detail = details; detail < details + COUNT_OF(details); detail++)
        if (is_one_of(figure->tag, detail->tags))
            return (struct metric_spec){detail->name, detail->unit, detail->better, MEASURED,
                                        IMPORTANCE_MINOR};

    const bool is_counter = starts_with(figure->tag, "nv/cupti/") &&
                            !is_one_of(figure->tag, "nv/cupti/sample_size|nv/cupti/walltime");
    if ((starts_with(figure->tag, "nv/") && !is_counter) ||
        text_equal(json_string(find_item(figure->node, "value"), "type"), "string"))
        return (struct metric_spec){0};
    struct metric_spec metric = {
        .name = name_metric(reader, figure->tag),
        .importance = is_counter || json_member(figure->node, "hide") ? IMPORTANCE_MINOR : IMPORTANCE_USUAL,
    };
    for (size_t i = 0; i < COUNT_OF(hints); i++)
        if (text_equal(json_string(figure->node, "hint"), hints[i].hint))
            metric.unit = hints[i].unit;
    return metric;
}

/* Whether a user's summary is a count of samples, or the spread or a bound of the mean beside it, as
 * my/time/stdev/relative is of my/time/mean. */
static bool describes_mean(struct arena *arena, const struct state *state, const struct figure *figure)
{
    if (starts_with(figure->tag, "nv/"))
        return false;
    for (const char *slash = figure->tag; (slash = strchr(slash, '/')); slash++)
        if (is_one_of(arena_copy_part(arena, slash + 1, strcspn(slash + 1, "/")),
                      "stdev|stddev|noise|min|max|q1|q3|iqr") &&
            nvbench_figure(state, arena_printf(arena, "%.*s/mean", (int)(slash - figure->tag), figure->tag)))
            return true;
    return text_equal(json_string(figure->node, "hint"), "sample_size");
}

static bool record_figure(struct nvbench *reader, const struct state *state, const struct figure *figure)
{
    if (!figure->is_number || describes_mean(reader->harness.sink->arena, state, figure))
        return true;
    const struct metric_spec metric = metric_of(reader, figure);
    const double factor = text_equal(metric.unit, "%") ? 100 : 1; /* a "percentage" is a fraction */
    reader->harness.node = figure->node;
    return !metric.name || harness_sample(&reader->harness, &metric, figure->value * factor);
}

bool nvbench_measure(struct nvbench *reader, const struct state *state)
{
    const struct metric_spec *headline = &timers[state->device ? COLD_GPU : CPU_ONLY].metric;
    const struct results *results = &reader->harness.run->results;
    const size_t earlier = results->measurements.count;
    if (cJSON_IsTrue(json_member(state->node, "is_skipped"))) {
        /* NVBench has no failures: it skips a state that throws, and gives this reason. */
        const char *reason = json_string(state->node, "skip_reason");
        harness_status(&reader->harness, headline,
                       reason && starts_with(reason, "Unexpected error") ? STATUS_FAIL : STATUS_SKIP);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(timers); i++)
        if (!record_timer(reader, state, &timers[i]))
            return false;
    for (size_t i = 0; i < state->figures.count; i++)
        if (!record_figure(reader, state, &state->figures.items[i]))
            return false;
    if (results->measurements.count == earlier)
        harness_status(&reader->harness, headline, STATUS_SKIP);
    return true;
}
