/* NVBench's --json and --jsonbin: the file's states, and the devices that they ran on. */
#include "src/import/harnesses/nvbench/state.h"

#include <math.h>
#include <string.h>

struct device {
    const cJSON *node;
    double id;
    bool is_used;
    struct run *run;
};

struct devices VEC_OF(struct device);

static bool recognise(const struct source *source)
{
    const cJSON *benchmarks = json_member(source->json, "benchmarks");
    const cJSON *version = json_member(json_member(source->json, "meta"), "version");
    return json_member(version, "nvbench") ||
           (json_member(source->json, "devices") && cJSON_IsArray(benchmarks) &&
            json_member(benchmarks->child, "states"));
}

/* NVBench writes an empty list as null. */
static bool first_of(const struct harness *harness, const cJSON *object, const char *key, const cJSON **first)
{
    const cJSON *list = json_member(object, key);
    *first = cJSON_IsArray(list) ? list->child : NULL;
    return !list || cJSON_IsNull(list) || cJSON_IsArray(list) ||
           json_expected(harness->source, list, "a list", harness->diag);
}

static bool refuse_untagged(const struct harness *harness, const cJSON *at)
{
    return FAIL(harness->diag, json_locate(harness->source, at),
                "NVBench's unversioned layout of 2021 is not read, as its summaries have no tags; "
                "run the benchmark with an NVBench of 2022 or later");
}

/* "Device=0 T=I32" gives "T=I32". */
static const char *without_device(const char *name)
{
    if (!starts_with(name, "Device="))
        return name;
    const char *id = name + strlen("Device="), *end = id + strspn(id, DIGITS);
    return end == id || (*end && *end != ' ') ? name : end + (*end == ' ');
}

/* Users' summaries, and those that NVBench may add, can hold anything. */
static bool is_numeric(const char *tag)
{
    return starts_with(tag, "nv/") && (strstr(tag, "/time/") || strstr(tag, "/bw/") ||
                                       strstr(tag, "/cupti/") || ends_with(tag, "/sample_size"));
}

static bool parse_figure(const struct harness *harness, const cJSON *summary, struct figure *figure)
{
    const cJSON *value = nvbench_datum(summary, "value");
    *figure = (struct figure){.tag = json_string(summary, "tag"), .node = summary};
    if (!figure->tag)
        return json_expected(harness->source, summary, "a summary with a \"tag\"", harness->diag);
    figure->is_number = json_number(value, &figure->value) || cJSON_IsNull(value);
    return figure->is_number || !is_numeric(figure->tag) ||
           json_expected(harness->source, value ? value : summary, "a number as \"value\"", harness->diag);
}

/* The "device" of a CPU-only state means nothing. */
static bool ran_on_gpu(const struct state *state)
{
    if (nvbench_figure(state, "nv/cpu_only/time/cpu/mean"))
        return false;
    return without_device(state->name) != state->name || nvbench_figure(state, "nv/cold/time/gpu/mean") ||
           nvbench_figure(state, "nv/batch/time/gpu/mean");
}

static bool find_device(const struct harness *harness, const struct devices *devices, struct state *state)
{
    const cJSON *id = json_member(state->node, "device");
    for (size_t i = 0; cJSON_IsNumber(id) && i < devices->count; i++) {
        if (devices->items[i].id == id->valuedouble) {
            state->device = &devices->items[i];
            state->device->is_used = true;
            return true;
        }
    }
    return json_expected(harness->source, id ? id : state->node,
                         "a \"device\" that is the id of one of the file's \"devices\"", harness->diag);
}

static bool parse_state(const struct harness *harness, const struct devices *devices, struct state *state)
{
    state->name = json_string(state->node, "name");
    if (!state->name && json_member(state->node, "description"))
        return refuse_untagged(harness, state->node);
    if (!state->name && !cJSON_IsNull(json_member(state->node, "name")))
        return json_expected(harness->source, state->node, "a state with a \"name\"", harness->diag);
    state->name = state->name ? state->name : "";
    const cJSON *summary;
    if (!first_of(harness, state->node, "summaries", &summary))
        return false;
    for (; summary; summary = summary->next)
        if (!parse_figure(harness, summary, PUSH(harness->sink->arena, &state->figures)))
            return false;
    return !ran_on_gpu(state) || find_device(harness, devices, state);
}

static bool parse_benchmark(struct nvbench *reader, const struct devices *devices, const cJSON *benchmark)
{
    const struct harness *harness = &reader->harness;
    const char *name = json_string(benchmark, "name");
    const cJSON *node = json_member(benchmark, "states");
    if (!name || !node)
        return json_expected(harness->source, benchmark, "a benchmark with a \"name\" and \"states\"",
                             harness->diag);
    if (cJSON_IsObject(node))
        return refuse_untagged(harness, node);
    if (!first_of(harness, benchmark, "states", &node))
        return false;
    for (; node; node = node->next) {
        struct state *state = PUSH(harness->sink->arena, &reader->states);
        *state = (struct state){.node = node, .benchmark = name};
        if (!parse_state(harness, devices, state))
            return false;
    }
    return true;
}

static bool parse(struct nvbench *reader, struct devices *devices)
{
    const struct harness *harness = &reader->harness;
    const cJSON *root = harness->source->json, *device, *benchmark;
    if (!first_of(harness, root, "devices", &device) || !first_of(harness, root, "benchmarks", &benchmark))
        return false;
    for (; device; device = device->next) {
        const cJSON *id = json_member(device, "id");
        if (!cJSON_IsNumber(id) || !json_string(device, "name"))
            return json_expected(harness->source, device, "a device with a numeric \"id\" and a \"name\"",
                                 harness->diag);
        *PUSH(harness->sink->arena, devices) = (struct device){.node = device, .id = id->valuedouble};
    }
    for (; benchmark; benchmark = benchmark->next)
        if (!parse_benchmark(reader, devices, benchmark))
            return false;
    return reader->states.count ||
           FAIL(harness->diag, json_locate(harness->source, root),
                "no NVBench states were run; write results with --json FILE or --jsonbin FILE");
}

/* The revision in "meta" is that of NVBench itself, so it is no order. */
static struct run *begin_run(struct harness *harness, const char *machine, const cJSON *device)
{
    const cJSON *meta = json_member(harness->source->json, "meta");
    const cJSON *version = json_member(json_member(meta, "version"), "nvbench");
    struct sink *sink = harness->sink;
    struct run *run = harness->run = sink_run(sink, machine, NULL);
    sink_parameter(sink, run, SCOPE_MACHINE, "device", json_string(device, "name"));
    harness_parameters(harness, SCOPE_MACHINE, device, "id|name");
    sink_parameter(sink, run, SCOPE_RUN, "nvbench_version", json_string(version, "string"));
    sink_parameter(sink, run, SCOPE_RUN, "nvbench_revision", json_string(version, "git_sha"));
    return run;
}

/* The ordinal counts only the devices in use, so that a lone GPU keeps its name whatever its id. */
static void begin_device_runs(struct harness *harness, const struct devices *devices)
{
    struct arena *arena = harness->sink->arena;
    struct interner names = {0};
    uint32_t *uses = NEW(arena, uint32_t, devices->count);
    for (size_t i = 0; i < devices->count; i++) {
        struct device *device = &devices->items[i];
        if (!device->is_used)
            continue;
        const char *name = json_string(device->node, "name");
        const uint32_t use = ++uses[intern(arena, &names, name)];
        device->run =
            begin_run(harness, use > 1 ? arena_printf(arena, "%s #%u", name, use) : name, device->node);
    }
}

/* A float axis has 17 digits in the file, as in 0.00010000000000000000. */
static const char *axis_text(struct arena *arena, const cJSON *axis)
{
    const cJSON *value = json_member(axis, "value");
    double number;
    if (text_equal(json_string(axis, "type"), "float64") && json_number(value, &number) && isfinite(number))
        return arena_copy(arena, number_exact(number).text);
    return json_text(arena, value);
}

static bool begin_test(struct harness *harness, const struct state *state, bool keeps_device)
{
    struct arena *arena = harness->sink->arena;
    const char *axes = keeps_device || !state->device ? state->name : without_device(state->name);
    harness->node = state->node;
    harness_begin_test(harness,
                       *axes ? arena_printf(arena, "%s %s", state->benchmark, axes) : state->benchmark);
    harness_test_parameter(harness, "group", state->benchmark);
    const cJSON *axis;
    if (!first_of(harness, state->node, "axis_values", &axis))
        return false;
    for (; axis; axis = axis->next)
        harness_test_parameter(harness, json_string(axis, "name"), axis_text(arena, axis));
    return true;
}

/* Under --machine all states share one run, and several devices stay apart by their tests' names. */
static bool record(struct nvbench *reader, const struct devices *devices)
{
    struct harness *harness = &reader->harness;
    const bool is_one_machine = harness->source->options->machine != NULL;
    struct run *host = NULL;
    const cJSON *last_used = NULL;
    size_t used = 0;
    for (size_t i = 0; i < devices->count; i++) {
        used += devices->items[i].is_used;
        last_used = devices->items[i].is_used ? devices->items[i].node : last_used;
    }
    if (is_one_machine)
        host = begin_run(harness, NULL, used == 1 ? last_used : NULL);
    else
        begin_device_runs(harness, devices);
    if (is_one_machine && used > 1)
        SINK_NOTICE(harness->sink, WHOLE_FILE(harness->source->path),
                    "--machine puts %zu devices on one machine, so Device=N stays in the tests' names", used);

    for (size_t i = 0; i < reader->states.count; i++) {
        const struct state *state = &reader->states.items[i];
        if (!state->device && !host)
            host = begin_run(harness, NULL, NULL);
        harness->run = state->device && state->device->run ? state->device->run : host;
        if (!begin_test(harness, state, is_one_machine && used > 1) || !nvbench_measure(reader, state))
            return false;
    }
    return true;
}

static bool read_nvbench(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct nvbench reader = {.harness = {.source = source, .sink = sink, .diag = diag}};
    struct devices devices = {0};
    if (!parse(&reader, &devices))
        return false;
    reader.repairs_cpu_noise = nvbench_detect_wrong_timer(&reader);
    if (!record(&reader, &devices))
        return false;
    nvbench_report_lost_sidecars(&reader);
    return true;
}

const struct format nvbench_format = {
    .name = "nvbench",
    .summary = "NVBench's --json or --jsonbin",
    .kind = FORMAT_JSON,
    .recognise = recognise,
    .read = read_nvbench,
    .survey = nvbench_claim_sidecars,
};
