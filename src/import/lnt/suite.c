#include "src/import/lnt/suite.h"

#include <string.h>

#define LABEL(name)                        \
    {                                      \
        .metric = (name), .is_label = true \
    }

/* Only the names that a report may use; a LABEL is a status or hash. src/model/schema.c has the meanings. */
static const struct metric_definition nts_fields[] = {
    {.metric = "compile_time"}, {.metric = "execution_time"},
    {.metric = "score"},        {.metric = "mem_bytes"},
    {.metric = "code_size"},    LABEL("compile_status"),
    LABEL("execution_status"),  LABEL("hash"),
};

static const struct metric_definition compile_fields[] = {
    {.metric = "user_time"}, {.metric = "sys_time"}, {.metric = "wall_time"}, {.metric = "size_bytes"},
    {.metric = "mem_bytes"}, LABEL("user_status"),   LABEL("sys_status"),     LABEL("wall_status"),
    LABEL("size_status"),    LABEL("mem_status"),
};

static const struct schema built_in[] = {
    {.suite = "nts", .definitions = nts_fields, .count = COUNT_OF(nts_fields)},
    {.suite = "compile", .definitions = compile_fields, .count = COUNT_OF(compile_fields)},
};

static const struct metric_definition *find_field(const struct schema *suite, const char *name)
{
    for (size_t i = 0; i < suite->count; i++)
        if (text_equal(suite->definitions[i].metric, name))
            return &suite->definitions[i];
    return NULL;
}

/* The imported suite of this name, else the built-in, or NULL. A server's own nts may have more metrics. */
static const struct schema *find_suite(const struct schemas *schemas, const char *name)
{
    for (size_t i = 0; i < schemas->count; i++)
        if (text_equal(schemas->items[i].suite, name))
            return &schemas->items[i];
    for (size_t i = 0; i < COUNT_OF(built_in); i++)
        if (text_equal(built_in[i].suite, name))
            return &built_in[i];
    return NULL;
}

bool lnt_suite_accepts(struct arena *arena, const struct schema *suite, const struct metric *metric,
                       struct scale *scale)
{
    *scale = metric->scale;
    if (!suite)
        return metric_is_from_lnt(metric);
    const struct metric_definition *field = find_field(suite, metric->name);
    if (!field || field->is_label)
        return field && metric->is_label;
    field = field->unit ? field : schemas_find(&(struct schemas){0}, field->metric);
    const struct unit unit = unit_parse(arena, field->unit);
    *scale = unit.scale;
    return text_equal(unit.base, metric->unit) &&
           metric->better != (field->bigger_is_better ? BETTER_LOWER : BETTER_HIGHER);
}

static bool accepts_all(struct arena *arena, const struct schema *suite, const struct metric_list *metrics)
{
    struct scale unused;
    for (size_t i = 0; i < metrics->count; i++)
        if (!lnt_suite_accepts(arena, suite, metrics->items[i], &unused))
            return false;
    return true;
}

const struct schema *lnt_suite_choose(struct arena *arena, const struct schemas *schemas,
                                      const struct metric_list *metrics, const char **name)
{
    const char *stated = metrics->count ? metrics->items[0]->suite : NULL;
    *name = stated && *stated ? stated : NULL;
    for (size_t i = 0; i < COUNT_OF(built_in) + schemas->count; i++) {
        const struct schema *suite = i < COUNT_OF(built_in) ? find_suite(schemas, built_in[i].suite)
                                                            : &schemas->items[i - COUNT_OF(built_in)];
        if ((!*name || text_equal(*name, suite->suite)) && accepts_all(arena, suite, metrics)) {
            *name = suite->suite;
            return suite;
        }
    }
    if (accepts_all(arena, NULL, metrics))
        return NULL;
    *name = "nts";
    return &built_in[0];
}

bool lnt_suite_is_built_in(const struct schema *suite)
{
    return find_suite(&(struct schemas){0}, suite->suite) != NULL;
}

bool lnt_suite_has_hash(const struct schema *suite)
{
    return !suite || find_field(suite, "hash");
}

const char *lnt_order_fields(const struct schema *suite)
{
    return suite && suite->order_fields && *suite->order_fields ? suite->order_fields
                                                                : "llvm_project_revision";
}

const char *lnt_status_field(struct arena *arena, const struct schema *suite, const char *metric)
{
    const bool has_ending = ends_with(metric, "_time") || ends_with(metric, "_bytes");
    const int stem = (int)(has_ending ? (size_t)(strrchr(metric, '_') - metric) : strlen(metric));
    const char *candidates[] = {arena_printf(arena, "%.*s_status", stem, metric),
                                arena_printf(arena, "%s_status", metric)};
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (!suite || find_field(suite, candidates[i]))
            return candidates[i];
    return NULL;
}
