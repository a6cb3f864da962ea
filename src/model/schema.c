#include "src/model/schema.h"

static const struct metric_definition nts_metrics[] = {
    {.metric = "compile_time", .title = "Compile Time", .unit = "s"},
    {.metric = "execution_time", .title = "Execution Time", .unit = "s", .follows_binary = true},
    {.metric = "score", .title = "Score", .unit = "", .bigger_is_better = true, .follows_binary = true},
    {.metric = "mem_bytes", .title = "Memory Usage", .unit = "B"},
    {.metric = "code_size", .title = "Code Size", .unit = "B"},
};

static const struct metric_definition compile_metrics[] = {
    {.metric = "user_time", .title = "User Time", .unit = "s"},
    {.metric = "sys_time", .title = "System Time", .unit = "s"},
    {.metric = "wall_time", .title = "Wall Time", .unit = "s"},
    {.metric = "size_bytes", .title = "Executable Size", .unit = "B"},
    {.metric = "mem_bytes", .title = "Memory Usage", .unit = "B"},
};

static const struct schema built_in[] = {
    {.suite = "nts", .definitions = nts_metrics, .count = COUNT_OF(nts_metrics)},
    {.suite = "compile", .definitions = compile_metrics, .count = COUNT_OF(compile_metrics)},
};

/* The imported schemas, then the built-in ones, then NULL. */
static const struct schema *schema_at(const struct schemas *schemas, size_t index)
{
    if (index < schemas->count)
        return &schemas->items[index];
    return index - schemas->count < COUNT_OF(built_in) ? &built_in[index - schemas->count] : NULL;
}

static const struct metric_definition *find_definition(const struct schema *schema, const char *metric)
{
    for (size_t i = 0; schema && i < schema->count; i++)
        if (text_equal(schema->definitions[i].metric, metric))
            return &schema->definitions[i];
    return NULL;
}

const struct metric_definition *schemas_find(const struct schemas *schemas, const char *metric)
{
    const struct metric_definition *found = NULL;
    for (size_t i = 0; !found && schema_at(schemas, i); i++)
        found = find_definition(schema_at(schemas, i), metric);
    return found;
}

static const struct schema *find_schema(const struct schemas *schemas, const char *suite)
{
    const struct schema *schema;
    for (size_t i = 0; (schema = schema_at(schemas, i)); i++)
        if (text_equal(schema->suite, suite))
            break;
    return schema;
}

static size_t count_defined(const struct schema *schema, const struct metric *metrics, size_t count)
{
    size_t defined = 0;
    for (size_t i = 0; i < count; i++)
        defined += find_definition(schema, metrics[i].name) != NULL;
    return defined;
}

/* The schema that defines the most of these metrics. A tie goes to nts or compile, so that importing another
 * suite's schema does not change how existing runs are read. */
static const struct schema *likeliest_schema(const struct schemas *schemas, const struct metric *metrics,
                                             size_t count)
{
    const struct schema *best = NULL;
    size_t most = 0;
    for (size_t i = 0; i < COUNT_OF(built_in) + schemas->count; i++) {
        const struct schema *schema = i < COUNT_OF(built_in) ? find_schema(schemas, built_in[i].suite)
                                                             : &schemas->items[i - COUNT_OF(built_in)];
        const size_t defined = count_defined(schema, metrics, count);
        if (defined > most) {
            best = schema;
            most = defined;
        }
    }
    return best;
}

/* Sets the title, `follows_binary` and an unknown direction; for LNT's metrics, the unit and `is_label`. */
static void apply_definition(const struct metric_definition *definition, struct arena *arena,
                             struct metric *metric)
{
    metric->title = definition->title;
    metric->follows_binary = definition->follows_binary;
    /* A table's "score" in milliseconds is not the score that LNT knows. */
    if (metric->better == BETTER_UNKNOWN && (metric_is_from_lnt(metric) || !*metric->unit))
        metric->better = definition->bigger_is_better ? BETTER_HIGHER : BETTER_LOWER;
    if (!metric_is_from_lnt(metric)) /* a CSV column called compile_time need not be in seconds */
        return;
    const struct unit unit = unit_parse(arena, definition->unit);
    metric->unit = unit.base;
    metric->scale = unit.scale;
    metric->is_label = definition->is_label;
}

void schemas_complete_metrics(const struct schemas *schemas, struct arena *arena, struct metric *metrics,
                              size_t count)
{
    const struct schema *likeliest = likeliest_schema(schemas, metrics, count);
    metrics_share_directions(metrics, count);
    for (size_t i = 0; i < count; i++) {
        struct metric *metric = &metrics[i];
        const bool names_suite = metric_is_from_lnt(metric) && *metric->suite;
        const struct schema *schema = names_suite ? find_schema(schemas, metric->suite) : likeliest;
        const struct metric_definition *definition = find_definition(schema, metric->name);
        if (!definition)
            definition = schemas_find(&(struct schemas){0}, metric->name);
        if (!definition && !names_suite)
            definition = schemas_find(schemas, metric->name);
        metric->title = metric->name;
        metric->scale = UNSCALED;
        if (definition)
            apply_definition(definition, arena, metric);
        metric->is_direction_stated = metric->better != BETTER_UNKNOWN;
        metric_guess_unknowns(metric);
    }
}
