/* NVBench's --json and --jsonbin: the file's states (see state.h), and the devices that they ran on. */
#include <math.h>
#include <string.h>

#include "src/import/harnesses/nvbench/sidecar.h"
#include "src/import/harnesses/nvbench/state.h"

static bool recognise(const struct source *source)
{
    const cJSON *benchmarks = json_member(source->json, "benchmarks");
    const cJSON *version = json_member(json_member(source->json, "meta"), "version");
    return json_member(version, "nvbench") ||
           (json_member(source->json, "devices") && cJSON_IsArray(benchmarks) &&
            json_member(benchmarks->child, "states"));
}

/* Sets `first` to the first item under `key`, or NULL. Fails unless that is a list, null or missing. */
static bool get_first_item(const struct harness *harness, const cJSON *object, const char *key,
                           const cJSON **first)
{
    const cJSON *list = json_member(object, key);
    *first = cJSON_IsArray(list) ? list->child : NULL;
    return !list || cJSON_IsNull(list) || cJSON_IsArray(list) || /* NVBench writes an empty list as null */
           harness_fail_expected(harness, list, "a list");
}

static bool refuse_2021_layout(const struct harness *harness, const cJSON *at)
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

/* Whether the state has a GPU time or "Device=N", and no CPU-only time. Its "device" is no evidence. */
static bool ran_on_gpu(const struct state *state)
{
    if (nvbench_find_figure(state, "nv/cpu_only/time/cpu/mean"))
        return false;
    return without_device(state->name) != state->name ||
           nvbench_find_figure(state, "nv/cold/time/gpu/mean") ||
           nvbench_find_figure(state, "nv/batch/time/gpu/mean");
}

static bool set_device_and_mark_used(struct nvbench_reader *reader, struct state *state)
{
    const cJSON *id = json_member(state->node, "device");
    for (size_t i = 0; cJSON_IsNumber(id) && i < reader->devices.count; i++) {
        if (reader->devices.items[i].id == id->valuedouble) {
            state->device = &reader->devices.items[i];
            state->device->is_used = true;
            return true;
        }
    }
    return harness_fail_expected(&reader->harness, id ? id : state->node,
                                 "a \"device\" that is the id of one of the file's \"devices\"");
}

/* Reads the name and figures of `state->node`, and sets the state's device if it ran on a GPU. */
static bool parse_state(struct nvbench_reader *reader, struct state *state)
{
    const struct harness *harness = &reader->harness;
    state->name = json_string(state->node, "name");
    if (!state->name && json_member(state->node, "description"))
        return refuse_2021_layout(harness, state->node);
    if (!state->name && !cJSON_IsNull(json_member(state->node, "name")))
        return harness_fail_expected(harness, state->node, "a state with a \"name\"");
    state->name = state->name ? state->name : "";
    const cJSON *summary;
    if (!get_first_item(harness, state->node, "summaries", &summary))
        return false;
    for (; summary; summary = summary->next)
        if (!nvbench_parse_figure(harness, summary, PUSH(harness->sink->arena, &state->figures)))
            return false;
    return !ran_on_gpu(state) || set_device_and_mark_used(reader, state);
}

static bool parse_benchmark(struct nvbench_reader *reader, const cJSON *benchmark)
{
    const struct harness *harness = &reader->harness;
    const char *name = json_string(benchmark, "name");
    const cJSON *node = json_member(benchmark, "states");
    if (!name || !node)
        return harness_fail_expected(harness, benchmark, "a benchmark with a \"name\" and \"states\"");
    if (cJSON_IsObject(node))
        return refuse_2021_layout(harness, node);
    if (!get_first_item(harness, benchmark, "states", &node))
        return false;
    for (; node; node = node->next) {
        struct state *state = PUSH(harness->sink->arena, &reader->states);
        *state = (struct state){.node = node, .benchmark = name};
        if (!parse_state(reader, state))
            return false;
    }
    return true;
}

static bool parse_file(struct nvbench_reader *reader)
{
    const struct harness *harness = &reader->harness;
    const cJSON *root = harness->source->json, *device, *benchmark;
    if (!get_first_item(harness, root, "devices", &device) ||
        !get_first_item(harness, root, "benchmarks", &benchmark))
        return false;
    for (; device; device = device->next) {
        const cJSON *id = json_member(device, "id");
        if (!cJSON_IsNumber(id) || !json_string(device, "name"))
            return harness_fail_expected(harness, device, "a device with a numeric \"id\" and a \"name\"");
        *PUSH(harness->sink->arena, &reader->devices) =
            (struct device){.node = device, .id = id->valuedouble};
    }
    for (; benchmark; benchmark = benchmark->next)
        if (!parse_benchmark(reader, benchmark))
            return false;
    return reader->states.count ||
           FAIL(harness->diag, json_locate(harness->source, root),
                "no NVBench states were run; write results with --json FILE or --jsonbin FILE");
}

/* Adds a run, with parameters from `device` if not NULL. It has no order: "meta" has NVBench's revision. */
static struct run *begin_run(struct harness *harness, const char *machine, const cJSON *device)
{
    const cJSON *meta = json_member(harness->source->json, "meta");
    const cJSON *version = json_member(json_member(meta, "version"), "nvbench");
    struct sink *sink = harness->sink;
    struct run *run = harness->run = sink_add_run(sink, machine, NULL);
    sink_add_parameter(sink, run, SCOPE_MACHINE, "device", json_string(device, "name"));
    harness_add_run_parameters(harness, SCOPE_MACHINE, device, "id|name");
    sink_add_parameter(sink, run, SCOPE_RUN, "nvbench_version", json_string(version, "string"));
    sink_add_parameter(sink, run, SCOPE_RUN, "nvbench_revision", json_string(version, "git_sha"));
    return run;
}

/* Begins a run for each device in use, with its name as the machine. A second of one name is "NAME #2". */
static void begin_device_runs(struct nvbench_reader *reader)
{
    struct arena *arena = reader->harness.sink->arena;
    struct interner names = {0};
    uint32_t *uses = NEW(arena, uint32_t, reader->devices.count);
    for (size_t i = 0; i < reader->devices.count; i++) {
        struct device *device = &reader->devices.items[i];
        if (!device->is_used)
            continue;
        const char *name = json_string(device->node, "name");
        const uint32_t use = ++uses[intern(arena, &names, name)];
        device->run = begin_run(&reader->harness, use > 1 ? arena_printf(arena, "%s #%u", name, use) : name,
                                device->node);
    }
}

/* The axis's value. A float is shortened, as the file gives it 17 digits: 0.00010000000000000000. */
static const char *axis_text(struct arena *arena, const cJSON *axis)
{
    const cJSON *value = json_member(axis, "value");
    double number;
    if (text_equal(json_string(axis, "type"), "float64") && json_number(value, &number) && isfinite(number))
        return arena_copy(arena, number_exact(number).text);
    return json_text(arena, value);
}

/* Begins the test "BENCHMARK AXES", with its group and axes as parameters. */
static bool begin_test(struct harness *harness, const struct state *state, bool name_keeps_device)
{
    struct arena *arena = harness->sink->arena;
    const char *axes = name_keeps_device || !state->device ? state->name : without_device(state->name);
    harness->node = state->node;
    harness_begin_test(harness,
                       *axes ? arena_printf(arena, "%s %s", state->benchmark, axes) : state->benchmark);
    harness_add_test_parameter(harness, "group", state->benchmark);
    const cJSON *axis;
    if (!get_first_item(harness, state->node, "axis_values", &axis))
        return false;
    for (; axis; axis = axis->next)
        harness_add_test_parameter(harness, json_string(axis, "name"), axis_text(arena, axis));
    return true;
}

/* Adds a run for each GPU in use and one for CPU-only states, and stores each state as a test. Under
 * --machine all share one run, and several devices stay apart by their tests' names. */
static bool add_runs_and_store_states(struct nvbench_reader *reader)
{
    struct harness *harness = &reader->harness;
    const bool is_one_machine = harness->source->options->machine != NULL;
    struct run *host = NULL;
    const cJSON *last_used = NULL;
    size_t used = 0;
    for (size_t i = 0; i < reader->devices.count; i++) {
        used += reader->devices.items[i].is_used;
        last_used = reader->devices.items[i].is_used ? reader->devices.items[i].node : last_used;
    }
    if (is_one_machine)
        host = begin_run(harness, NULL, used == 1 ? last_used : NULL);
    else
        begin_device_runs(reader);
    if (is_one_machine && used > 1)
        SINK_NOTICE(harness->sink, WHOLE_FILE(harness->source->path),
                    "--machine puts %zu devices on one machine, so Device=N stays in the tests' names", used);

    for (size_t i = 0; i < reader->states.count; i++) {
        const struct state *state = &reader->states.items[i];
        if (!state->device && !host)
            host = begin_run(harness, NULL, NULL);
        harness->run = state->device && state->device->run ? state->device->run : host;
        if (!begin_test(harness, state, is_one_machine && used > 1) || !nvbench_store_state(reader, state))
            return false;
    }
    return true;
}

static bool read_nvbench(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct nvbench_reader reader = {.harness = {source, sink, .diag = diag}};
    if (!parse_file(&reader))
        return false;
    reader.repairs_cpu_noise = nvbench_detect_wrong_timer(&reader);
    if (!add_runs_and_store_states(&reader))
        return false;
    const size_t bad = reader.bad_sidecar_count;
    if (bad)
        SINK_NOTICE(sink, json_locate(source, reader.first_bad_sidecar),
                    "used the summary in place of the samples for %zu state%s: %s", bad,
                    bad > 1 ? "s; for the first" : "", reader.first_sidecar_error);
    return true;
}

const struct format nvbench_format = {
    .name = "nvbench",
    .summary = "NVBench's --json or --jsonbin",
    .kind = FORMAT_JSON,
    .recognise = recognise,
    .read = read_nvbench,
    .claim_files = nvbench_claim_sidecars,
};
