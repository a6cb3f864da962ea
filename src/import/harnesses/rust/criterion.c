/* Criterion.rs keeps a folder for each benchmark below target/criterion, with its latest result in new/. Each
 * such tree is one run. */
#include <math.h>
#include <string.h>

#include "src/import/files/siblings.h"
#include "src/import/harnesses/rust/metrics.h"

/* What a benchmark may declare that one iteration processes. */
static const struct throughput_kind {
    const char *key, *member; /* `member` is NULL where the key holds the number itself */
    const char *metric, *unit;
} throughput_kinds[] = {
    {"Bytes", NULL, "throughput", "B/s"},
    {"BytesDecimal", NULL, "throughput", "B/s"},
    {"Elements", NULL, "throughput", "items/s"},
    {"Bits", NULL, "throughput", "bits/s"},
    {"ElementsAndBytes", "elements", "throughput", "items/s"},
    {"ElementsAndBytes", "bytes", "bandwidth", "B/s"},
};

static bool recognise(const struct source *source)
{
    return cJSON_IsArray(json_member(source->json, "iters")) &&
           cJSON_IsArray(json_member(source->json, "times"));
}

/* Loads and parses `file` into `source`, whose options must be set. Call json_release() even on failure. */
static bool load_json(struct source *source, struct arena *arena, struct file *file, struct diag *diag)
{
    source->path = file->path;
    source->file = file;
    if (!file_load_into_arena(arena, file, diag) ||
        !source_decode(source, arena, file->bytes, file->size, diag))
        return false;
    return source->length ? json_parse(source, source->text, diag)
                          : FAIL(diag, WHOLE_FILE(file->path), "the file is empty");
}

/* Loads the benchmark.json that names a sample.json's benchmark. `json` is NULL if missing or damaged. */
static struct source load_benchmark_json(struct arena *arena, const struct source *sample)
{
    struct source identity = {.options = sample->options};
    struct file *file = NEW(arena, struct file, 1);
    struct diag unused;
    if (starts_with(path_tail(sample->path, 1), "sample.json") &&
        sibling_find(arena, sample->file, "benchmark.json", file))
        load_json(&identity, arena, file, &unused);
    return identity;
}

static const char *benchmark_folder(struct arena *arena, const struct file *sample)
{
    return containing_folder(arena, sample, containing_folder(arena, sample, sample->path));
}

/* The root of the sample's tree, which names the run. A benchmark lies one to three folders deep, as its
 * "directory_name" says; the climb stops early at a folder of another name. A sample outside new/ gives its
 * own folder, or its path if `identity`, its benchmark.json, is NULL. */
static const char *tree_folder(struct arena *arena, const struct file *sample, const cJSON *identity)
{
    const char *folder = containing_folder(arena, sample, sample->path);
    if (!text_equal(path_tail(folder, 1), "new"))
        return identity ? folder : sample->path;
    folder = containing_folder(arena, sample, folder);
    const char *stated = json_string(identity, "directory_name");
    char *rest = arena_copy(arena, stated ? stated : path_tail(folder, 1));
    while (*rest && text_equal(path_tail(folder, 1), path_tail(rest, 1))) {
        folder = containing_folder(arena, sample, folder);
        char *slash = strrchr(rest, '/');
        *(slash ? slash : rest) = '\0';
    }
    return folder;
}

/* Begins the test that benchmark.json names, with its parameters; or else invents a name, with a notice. */
static void begin_test(struct harness *harness, const cJSON *identity)
{
    const struct source *sample = harness->source;
    const char *name = json_string(identity, "full_id");
    if (!name || !*name) {
        struct arena *arena = harness->sink->arena;
        const bool is_in_tree =
            is_one_of(path_tail(containing_folder(arena, sample->file, sample->path), 1), "new|base");
        name = is_in_tree ? path_tail(benchmark_folder(arena, sample->file), 1) : "benchmark";
        SINK_NOTICE(harness->sink, WHOLE_FILE(sample->path),
                    "no benchmark.json beside it gives a name, so the test is called \"%.200s\"", name);
    }
    harness_begin_test(harness, name);
    const char *function = json_string(identity, "function_id"), *value = json_string(identity, "value_str");
    harness_add_test_parameter(harness, "group",
                               function || value ? json_string(identity, "group_id") : NULL);
    harness_add_test_parameter(harness, "function", function);
    harness_add_test_parameter(harness, "value", value);
}

static bool add_time_and_rates(struct harness *harness, const cJSON *throughput, double nanoseconds)
{
    const struct metric_spec time = rust_time_metric();
    if (!harness_add_sample(harness, &time, nanoseconds))
        return false;
    for (size_t i = 0; i < COUNT_OF(throughput_kinds) && isfinite(nanoseconds) && nanoseconds > 0; i++) {
        const struct throughput_kind *kind = &throughput_kinds[i];
        const struct metric_spec rate = rust_rate_metric(kind->metric, kind->unit);
        const cJSON *declared = json_member(throughput, kind->key);
        double amount;
        if (json_number(kind->member ? json_member(declared, kind->member) : declared, &amount) &&
            !harness_add_sample(harness, &rate, amount * 1e9 / nanoseconds))
            return false;
    }
    return true;
}

/* Begins the test, and adds a sample for each of "times", divided by the matching item of "iters". */
static bool read_samples(struct harness *harness, const cJSON *identity)
{
    const struct source *source = harness->source;
    const cJSON *counts = json_member(source->json, "iters"), *times = json_member(source->json, "times");
    if (!recognise(source) || !counts->child || cJSON_GetArraySize(counts) != cJSON_GetArraySize(times))
        return FAIL(
            harness->diag, json_locate(source, source->json),
            "expected Criterion.rs's sample.json, with as many \"iters\" as \"times\", and at least one");
    begin_test(harness, identity);
    for (const cJSON *count = counts->child, *time = times->child; count;
         count = count->next, time = time->next) {
        double iterations, total;
        if (!json_number(count, &iterations) || !isfinite(iterations) || iterations <= 0)
            return harness_fail_expected(harness, count, "a number of iterations");
        if (!json_number(time, &total) && !cJSON_IsNull(time))
            return harness_fail_expected(harness, time, "a time");
        harness->node = time;
        if (!add_time_and_rates(harness, json_member(identity, "throughput"), total / iterations))
            return false;
    }
    return true;
}

/* Adds a sample file's test to `run`. The first also makes its tree's folder the batch's source. */
static bool read_benchmark(const struct source *sample, struct sink *sink, struct run *run, struct diag *diag)
{
    struct harness harness = {.source = sample, .sink = sink, .diag = diag, .run = run};
    struct source identity = load_benchmark_json(sink->arena, sample);
    if (!run->results.measurements.count)
        sink->batch.source = tree_folder(sink->arena, sample->file, identity.json);
    const bool ok = read_samples(&harness, identity.json);
    json_release(&identity);
    return ok;
}

static bool read_chained_files(const struct source *first, struct sink *sink, struct diag *diag)
{
    struct run *run = sink_add_run(sink, NULL, NULL);
    bool ok = read_benchmark(first, sink, run, diag);
    for (const struct file *next = first->file->next; ok && next; next = next->next) {
        struct arena arena = {0};
        struct file file = *next;
        struct source sample = {.options = first->options};
        ok = load_json(&sample, &arena, &file, diag) && read_benchmark(&sample, sink, run, diag);
        json_release(&sample);
        arena_release(&arena);
    }
    return ok;
}

/* tree_folder() for a file that is not loaded yet. NULL if the file is damaged or is no sample file, which is
 * reported when the file is read alone. */
static const char *find_tree_folder(struct arena *arena, struct file file,
                                    const struct import_options *options)
{
    struct arena scratch = {0};
    struct source sample = {.options = options};
    struct diag unused;
    const char *tree = NULL;
    if (load_json(&sample, &scratch, &file, &unused) && recognise(&sample) &&
        !*skip_blanks(sample.json_end)) {
        struct source identity = load_benchmark_json(&scratch, &sample);
        tree = arena_copy(arena, tree_folder(&scratch, &file, identity.json));
        json_release(&identity);
    }
    json_release(&sample);
    arena_release(&scratch);
    return tree;
}

static bool is_latest_sample(const struct file *file)
{
    return text_equal(path_tail(file->path, 2), "new/sample.json");
}

/* Whether the file is a report, a baseline or another file that Criterion.rs keeps beside the latest samples.
 * A baseline may have any name, so it is known by lying in one of the folders in `benchmarks`. */
static bool is_by_product(struct arena *arena, const struct file *file, const struct interner *benchmarks)
{
    const char *name = path_tail(file->path, 1), *extension = strrchr(name, '.');
    if (extension && is_one_of(extension, ".html|.svg|.gnuplot"))
        return strstr(file->path, "/report/") || strstr(file->path, "/profile/");
    if (is_latest_sample(file) ||
        !is_one_of(name, "sample.json|benchmark.json|estimates.json|tukey.json|raw.csv"))
        return false;
    const char *tail = path_tail(file->path, 2);
    return starts_with(tail, "base/") || starts_with(tail, "change/") ||
           intern_find(benchmarks, benchmark_folder(arena, file)) >= 0;
}

/* Has the walk skip by-products, and chains each tree's sample files so that reading the first reads all. */
static void claim_files(struct file_list *files, const struct import_options *options)
{
    struct arena arena = {0};
    struct interner trees = {0}, benchmarks = {0};
    VEC(struct file *) chain_ends = {0}; /* by tree */
    for (size_t i = 0; i < files->count; i++) {
        struct file *file = &files->items[i];
        if (!is_latest_sample(file))
            continue;
        intern(&arena, &benchmarks, benchmark_folder(&arena, file));
        const char *tree = find_tree_folder(&arena, *file, options);
        if (!tree)
            continue;
        const uint32_t number = intern(&arena, &trees, tree);
        file->is_claimed = number < chain_ends.count;
        if (file->is_claimed)
            chain_ends.items[number]->next = file;
        else
            PUSH(&arena, &chain_ends);
        chain_ends.items[number] = file;
    }
    for (size_t i = 0; chain_ends.count && i < files->count; i++)
        files->items[i].is_claimed |= is_by_product(&arena, &files->items[i], &benchmarks);
    arena_release(&arena);
}

const struct format criterion_format = {
    .name = "criterion",
    .summary = "Criterion.rs's target/criterion folder",
    .kind = FORMAT_JSON,
    .recognise = recognise,
    .read = read_chained_files,
    .claim_files = claim_files,
};
