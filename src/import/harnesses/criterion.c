/* Criterion.rs keeps a folder for each benchmark below target/criterion, with its latest result in new/.
 * The survey chains the sample files of each such tree, so that the visit to the first reads them all. */
#include <math.h>
#include <string.h>

#include "src/import/files/siblings.h"
#include "src/import/format.h"
#include "src/import/harnesses/harness.h"

static const struct metric_spec time_metric = {"time", "ns", BETTER_LOWER, MEASURED, IMPORTANCE_HEADLINE};

/* What a benchmark may declare that one iteration processes. */
static const struct amount {
    const char *key, *member; /* `member` is NULL where the key holds the number itself */
    const char *metric, *unit;
} amounts[] = {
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

/* `source` needs its options. Whatever the outcome, json_release() follows. */
static bool open_json(struct source *source, struct arena *arena, struct file *file, struct diag *diag)
{
    source->path = file->path;
    source->file = file;
    if (!nearby_load(arena, file, diag) || !source_decode(source, arena, file->bytes, file->size, diag))
        return false;
    return source->length ? json_parse(source, source->text, diag)
                          : FAIL(diag, WHOLE_FILE(file->path), "the file is empty");
}

/* The benchmark.json beside a sample file. Its `json` is NULL if there is no sound one. */
static struct source open_identity(struct arena *arena, const struct source *sample)
{
    struct source identity = {.options = sample->options};
    struct file *file = NEW(arena, struct file, 1);
    struct diag unused;
    if (starts_with(path_tail(sample->path, 1), "sample.json") &&
        nearby_find(arena, sample->file, "benchmark.json", file))
        open_json(&identity, arena, file, &unused);
    return identity;
}

static const char *benchmark_folder(struct arena *arena, const struct file *sample)
{
    return nearby_folder(arena, sample, nearby_folder(arena, sample, sample->path));
}

/* What the run is named after. A benchmark lies one to three folders deep in its tree, and says how
 * deep. Where a folder on the way up has been renamed, that is the tree. */
static const char *tree_of(struct arena *arena, const struct file *sample, const cJSON *identity)
{
    const char *folder = nearby_folder(arena, sample, sample->path);
    if (!text_equal(path_tail(folder, 1), "new"))
        return identity ? folder : sample->path;
    folder = nearby_folder(arena, sample, folder);
    const char *stated = json_string(identity, "directory_name");
    char *rest = arena_copy(arena, stated ? stated : path_tail(folder, 1));
    while (*rest && text_equal(path_tail(folder, 1), path_tail(rest, 1))) {
        folder = nearby_folder(arena, sample, folder);
        char *slash = strrchr(rest, '/');
        *(slash ? slash : rest) = '\0';
    }
    return folder;
}

static void begin_test(struct harness *harness, const cJSON *identity)
{
    const struct source *sample = harness->source;
    const char *name = json_string(identity, "full_id");
    if (!name || !*name) {
        struct arena *arena = harness->sink->arena;
        const bool is_in_tree =
            is_one_of(path_tail(nearby_folder(arena, sample->file, sample->path), 1), "new|base");
        name = is_in_tree ? path_tail(benchmark_folder(arena, sample->file), 1) : "benchmark";
        SINK_NOTICE(harness->sink, WHOLE_FILE(sample->path),
                    "no benchmark.json beside it gives a name, so the test is called \"%.200s\"", name);
    }
    harness_begin_test(harness, name);
    const char *function = json_string(identity, "function_id"), *value = json_string(identity, "value_str");
    harness_test_parameter(harness, "group", function || value ? json_string(identity, "group_id") : NULL);
    harness_test_parameter(harness, "function", function);
    harness_test_parameter(harness, "value", value);
}

static bool record_sample(struct harness *harness, const cJSON *throughput, double nanoseconds)
{
    if (!harness_sample(harness, &time_metric, nanoseconds))
        return false;
    for (size_t i = 0; i < COUNT_OF(amounts) && isfinite(nanoseconds) && nanoseconds > 0; i++) {
        const struct amount *kind = &amounts[i];
        const struct metric_spec rate = {kind->metric, kind->unit, BETTER_HIGHER, MEASURED, IMPORTANCE_MINOR};
        const cJSON *declared = json_member(throughput, kind->key);
        double amount;
        if (json_number(kind->member ? json_member(declared, kind->member) : declared, &amount) &&
            !harness_sample(harness, &rate, amount * 1e9 / nanoseconds))
            return false;
    }
    return true;
}

/* Each time is the total of that many iterations. */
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
            return json_expected(source, count, "a number of iterations", harness->diag);
        if (!json_number(time, &total) && !cJSON_IsNull(time))
            return json_expected(source, time, "a time", harness->diag);
        harness->node = time;
        if (!record_sample(harness, json_member(identity, "throughput"), total / iterations))
            return false;
    }
    return true;
}

static bool read_benchmark(const struct source *sample, struct sink *sink, struct run *run, struct diag *diag)
{
    struct harness harness = {.source = sample, .sink = sink, .diag = diag, .run = run};
    struct source identity = open_identity(sink->arena, sample);
    if (!run->results.measurements.count)
        sink->batch.source = tree_of(sink->arena, sample->file, identity.json);
    const bool ok = read_samples(&harness, identity.json);
    json_release(&identity);
    return ok;
}

static bool read_tree(const struct source *first, struct sink *sink, struct diag *diag)
{
    struct run *run = sink_run(sink, NULL, NULL);
    bool ok = read_benchmark(first, sink, run, diag);
    for (const struct file *next = first->file->next; ok && next; next = next->next) {
        struct arena arena = {0};
        struct file file = *next;
        struct source sample = {.options = first->options};
        ok = open_json(&sample, &arena, &file, diag) && read_benchmark(&sample, sink, run, diag);
        json_release(&sample);
        arena_release(&arena);
    }
    return ok;
}

/* NULL if the file is no sample file after all, or is damaged: a visit of its own will say which. */
static const char *find_tree(struct arena *arena, struct file file, const struct import_options *options)
{
    struct arena passing = {0};
    struct source sample = {.options = options};
    struct diag unused;
    const char *tree = NULL;
    if (open_json(&sample, &passing, &file, &unused) && recognise(&sample) &&
        !sample.json_end[strspn(sample.json_end, BLANKS)]) {
        struct source identity = open_identity(&passing, &sample);
        tree = arena_copy(arena, tree_of(&passing, &file, identity.json));
        json_release(&identity);
    }
    json_release(&sample);
    arena_release(&passing);
    return tree;
}

static bool is_latest_sample(const struct file *file)
{
    return text_equal(path_tail(file->path, 2), "new/sample.json");
}

/* A baseline may have any name, so it is known by lying in the folder of a benchmark. Those folders are
 * the first `count` keys of `benchmarks`. */
static bool is_by_product(struct arena *arena, const struct file *file, struct interner *benchmarks,
                          size_t count)
{
    const char *name = path_tail(file->path, 1), *extension = strrchr(name, '.');
    if (extension && is_one_of(extension, ".html|.svg|.gnuplot"))
        return strstr(file->path, "/report/") || strstr(file->path, "/profile/");
    if (is_latest_sample(file) ||
        !is_one_of(name, "sample.json|benchmark.json|estimates.json|tukey.json|raw.csv"))
        return false;
    const char *tail = path_tail(file->path, 2);
    return starts_with(tail, "base/") || starts_with(tail, "change/") ||
           intern(arena, benchmarks, benchmark_folder(arena, file)) < count;
}

static void survey(struct shelf *shelf, const struct import_options *options)
{
    struct arena arena = {0};
    struct interner trees = {0}, benchmarks = {0};
    VEC(struct file *) lasts = {0}; /* of each tree's chain */
    for (size_t i = 0; i < shelf->count; i++) {
        struct file *file = &shelf->items[i];
        if (!is_latest_sample(file))
            continue;
        intern(&arena, &benchmarks, benchmark_folder(&arena, file));
        const char *tree = find_tree(&arena, *file, options);
        if (!tree)
            continue;
        const uint32_t number = intern(&arena, &trees, tree);
        file->is_claimed = number < lasts.count;
        if (file->is_claimed) {
            lasts.items[number]->next = file;
            lasts.items[number] = file;
        } else {
            *PUSH(&arena, &lasts) = file;
        }
    }
    const size_t count = benchmarks.keys.count;
    for (size_t i = 0; lasts.count && i < shelf->count; i++)
        shelf->items[i].is_claimed |= is_by_product(&arena, &shelf->items[i], &benchmarks, count);
    arena_release(&arena);
}

const struct format criterion_format = {
    .name = "criterion",
    .summary = "Criterion.rs's target/criterion folder",
    .kind = FORMAT_JSON,
    .recognise = recognise,
    .read = read_tree,
    .survey = survey,
};
