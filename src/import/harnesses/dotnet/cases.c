#include "src/import/harnesses/dotnet/cases.h"

#include <fnmatch.h>

/* What a table shows for a setting that the job leaves alone, and that the JSON therefore lacks. */
#define DEFAULT_VALUES "Default|Empty"
#define DEFAULT_SETTINGS                                                                                    \
    "Server=False|Concurrent=True|Force=True|CpuGroups=False|RetainVm=False|NoAffinitize=False|Jit=RyuJit|" \
    "AllowVeryLargeObjects=False|AnalyzeLaunchVariance=False|UnrollFactor=16"

const struct metric_spec dotnet_time = {"time", "ns", BETTER_LOWER, MEASURED, IMPORTANCE_HEADLINE};

/* Sizes are not exact: tables round them, and the runtime's own allocations may count. */
static const struct diagnoser_column {
    const char *titles, *name, *unit;
    enum importance importance;
} diagnoser_columns[] = {
    {"Allocated|Allocated Memory/Op|Bytes Allocated/Op", "allocated_bytes", "B", IMPORTANCE_NORMAL},
    {"Gen0|Gen 0|Gen 0/1k Op", "gen0_collections", NULL, IMPORTANCE_MINOR},
    {"Gen1|Gen 1|Gen 1/1k Op", "gen1_collections", NULL, IMPORTANCE_MINOR},
    {"Gen2|Gen 2|Gen 2/1k Op", "gen2_collections", NULL, IMPORTANCE_MINOR},
    {"Allocated native memory", "allocated_native_bytes", "B", IMPORTANCE_NORMAL},
    {"Native memory leak", "leaked_native_bytes", "B", IMPORTANCE_NORMAL},
    {"Code Size", "code_size", "B", IMPORTANCE_NORMAL},
    {"Exceptions", "exceptions", NULL, IMPORTANCE_NORMAL},
    {"Lock Contentions", "lock_contentions", NULL, IMPORTANCE_MINOR},
    {"Completed Work Items", "completed_work_items", NULL, IMPORTANCE_MINOR},
};

struct metric_spec dotnet_metric(struct arena *arena, const char *title)
{
    for (size_t i = 0; i < COUNT_OF(diagnoser_columns); i++) {
        const struct diagnoser_column *column = &diagnoser_columns[i];
        if (is_one_of(title, column->titles))
            return (struct metric_spec){column->name, column->unit, BETTER_LOWER, MEASURED,
                                        column->importance};
    }
    const bool is_hardware_counter = ends_with(title, "/Op");
    return (struct metric_spec){is_hardware_counter ? metric_name_from_label(arena, title, SPELL_UNIT_SYMBOLS)
                                                    : NULL,
                                NULL, BETTER_LOWER, MEASURED, IMPORTANCE_NORMAL};
}

/* The job's id if somebody chose it, else "". A generated id may change from run to run. */
static const char *chosen_job_id(const struct dotnet_case *item)
{
    const char *id = item->job ? item->job : "";
    const bool is_generated = fnmatch("Job-[A-Z][A-Z][A-Z][A-Z][A-Z][A-Z]", id, 0) == 0;
    return is_generated || is_one_of(id, "Default|DefaultJob") ? "" : id;
}

static const char *pair_text(struct arena *arena, const struct parameter *parameter)
{
    return arena_printf(arena, "%s=%s", parameter->key, parameter->value);
}

/* Counts how often each text occurs. */
struct tally {
    struct interner texts;
    VEC(size_t) counts;
};

static size_t *tally_of(struct arena *arena, struct tally *tally, const char *text)
{
    const uint32_t number = intern(arena, &tally->texts, text);
    return number < tally->counts.count ? &tally->counts.items[number] : PUSH(arena, &tally->counts);
}

/* The case's settings that not all `count` cases have. A runtime stands for its toolchain, and needs no key.
 */
static const char *distinct_settings(struct arena *arena, const struct dotnet_case *item,
                                     struct tally *settings, size_t count)
{
    const char *runtime = parameters_find(&item->job_settings, "Runtime");
    const bool runtime_varies =
        runtime && *tally_of(arena, settings, arena_printf(arena, "Runtime=%s", runtime)) < count;
    struct texts parts = {0};
    for (size_t i = 0; i < item->job_settings.count; i++) {
        const struct parameter *setting = &item->job_settings.items[i];
        const char *pair = pair_text(arena, setting);
        if (*tally_of(arena, settings, pair) < count && !is_one_of(setting->value, DEFAULT_VALUES) &&
            !is_one_of(pair, DEFAULT_SETTINGS) && !(runtime_varies && text_equal(setting->key, "Toolchain")))
            *PUSH(arena, &parts) = text_equal(setting->key, "Runtime") ? setting->value : pair;
    }
    texts_sort(&parts);
    return texts_join(arena, &parts, ", ");
}

/* A label for each case's job: its chosen id, unless all have it; and its settings, unless the id is enough.
 */
static const char **label_jobs(struct arena *arena, const struct dotnet_cases *cases)
{
    const char **labels = NEW(arena, const char *, cases->count);
    struct tally settings = {0}, ids = {0}, jobs = {0};
    for (size_t i = 0; i < cases->count; i++)
        for (size_t s = 0; s < cases->items[i].job_settings.count; s++)
            ++*tally_of(arena, &settings, pair_text(arena, &cases->items[i].job_settings.items[s]));
    for (size_t i = 0; i < cases->count; i++) {
        const char *id = chosen_job_id(&cases->items[i]);
        labels[i] = distinct_settings(arena, &cases->items[i], &settings, cases->count);
        ++*tally_of(arena, &ids, id);
        ++*tally_of(arena, &jobs, arena_printf(arena, "%s, %s", id, labels[i]));
    }
    for (size_t i = 0; i < cases->count; i++) {
        const char *id = chosen_job_id(&cases->items[i]),
                   *both = arena_printf(arena, "%s, %s", id, labels[i]);
        const size_t with_id = *tally_of(arena, &ids, id);
        if (*id && with_id < cases->count)
            labels[i] = !*labels[i] || *tally_of(arena, &jobs, both) == with_id ? id : both;
    }
    return labels;
}

/* "Class.", spelled as in a report's file name; "" for an unknown class. */
static const char *class_prefix(struct arena *arena, const char *type)
{
    char *prefix = arena_printf(arena, "%s%s", type ? type : "", type ? "." : "");
    for (char *at = prefix; (at = strpbrk(at, "<>+")); at++)
        *at = *at == '+' ? '.' : '_';
    return prefix;
}

/* A parameter that is null, or that only other methods have, is shown as "?". */
static bool has_value(const struct parameter *parameter)
{
    return !text_equal(parameter->value, "?");
}

static const char *name_case(struct arena *arena, const struct dotnet_case *item, const char *job)
{
    const size_t length = strlen(item->title);
    const size_t quote = length > 2 && *item->title == '\'' && item->title[length - 1] == '\'';
    struct texts pairs = {0};
    for (size_t i = 0; i < item->parameters.count; i++)
        if (has_value(&item->parameters.items[i]))
            *PUSH(arena, &pairs) = pair_text(arena, &item->parameters.items[i]);
    texts_sort(&pairs);
    return arena_printf(arena, "%s%.*s%s%s", class_prefix(arena, item->type), (int)(length - 2 * quote),
                        item->title + quote,
                        pairs.count ? arena_printf(arena, "(%s)", texts_join(arena, &pairs, ", ")) : "",
                        *job ? arena_printf(arena, " [%s]", job) : "");
}

void dotnet_name_cases(struct arena *arena, struct dotnet_cases *cases)
{
    const char **jobs = label_jobs(arena, cases);
    struct tally names = {0};
    for (size_t i = 0; i < cases->count; i++) {
        cases->items[i].name = name_case(arena, &cases->items[i], jobs[i]);
        ++*tally_of(arena, &names, cases->items[i].name);
    }
    for (size_t i = 0; i < cases->count; i++) { /* methods may share a description */
        struct dotnet_case *item = &cases->items[i];
        const char *detail = item->method ? item->method : item->category;
        if (detail && *detail && *tally_of(arena, &names, item->name) > 1)
            item->name = arena_printf(arena, "%s [%s]", item->name, detail);
    }
}

void dotnet_begin_test(struct harness *harness, const struct dotnet_case *named)
{
    harness_begin_test(harness, named->name);
    harness_add_test_parameter(harness, "job", *chosen_job_id(named) ? named->job : NULL);
    harness_add_test_parameter(harness, "runtime", parameters_find(&named->job_settings, "Runtime"));
    harness_add_test_parameter(harness, "categories",
                               named->category && *named->category ? named->category : NULL);
    for (size_t i = 0; i < named->parameters.count; i++)
        if (has_value(&named->parameters.items[i]))
            harness_add_test_parameter(harness, named->parameters.items[i].key,
                                       named->parameters.items[i].value);
}

const char *dotnet_class_of_report(struct arena *arena, const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !strchr("/\\", name[-1]))
        name--;
    const char *end = strstr(name, "-report"), *start = end;
    if (!end)
        return NULL;
    while (start > name && start[-1] != '-')
        start--;
    const char *type = arena_copy_part(arena, start, (size_t)(end - start)), *dot = strrchr(type, '.');
    return is_upper(*(dot ? dot + 1 : type)) ? type : NULL;
}
