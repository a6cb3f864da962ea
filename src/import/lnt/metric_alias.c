#include "src/import/lnt/metric_alias.h"

#include <string.h>

/* The nts field for a metric: "score" if higher is better; a time or size if lower is; else NULL. */
static const char *nts_field_for(const struct metric *metric)
{
    if (metric->better != BETTER_LOWER)
        return metric->better == BETTER_HIGHER ? "score" : NULL;
    if (text_equal(metric->unit, "s"))
        return has_word(metric->name, "compile") ? "compile_time" : "execution_time";
    if (text_equal(metric->unit, "B"))
        return has_word(metric->name, "size") && metric->exactness == EXACT ? "code_size" : "mem_bytes";

    /* A metric that has no unit but one of LNT's names is taken to be in LNT's unit. */
    static const char *const names[] = {"compile_time", "execution_time", "mem_bytes", "code_size"};
    const int32_t same_name = *metric->unit ? -1 : find_word(metric->name, names, COUNT_OF(names));
    return same_name < 0 ? NULL : names[same_name];
}

/* Negative if `a` rather than `b` gets `field` without a suffix: the metric of that name, then the more
 * important. Names and then units break ties, so that the choice is the same in every cache. */
static int compare_precedence(const struct metric *a, const struct metric *b, const char *field)
{
    static const int32_t ranks[IMPORTANCE_COUNT] = {[IMPORTANCE_NORMAL] = 1, [IMPORTANCE_MINOR] = 2};
    int sign = COMPARE(!text_equal(a->name, field), !text_equal(b->name, field));
    sign = sign ? sign : COMPARE(ranks[a->importance], ranks[b->importance]);
    sign = sign ? sign : strcmp(a->name, b->name);
    return sign ? sign : strcmp(a->unit, b->unit);
}

struct metric_alias metric_alias_choose(struct arena *arena, const struct machine *machine,
                                        const struct metric *metric)
{
    struct metric_alias alias = {nts_field_for(metric), "", *metric};
    if (!alias.field)
        return alias;
    const bool shows_unit = *metric->unit && text_equal(alias.field, "score");
    for (size_t i = 0; i < machine->metric_count && !*alias.suffix; i++) {
        const struct metric *other = &machine->metrics[i];
        if ((text_equal(nts_field_for(other), alias.field) || text_equal(other->name, alias.field)) &&
            compare_precedence(other, metric, alias.field) < 0)
            alias.suffix = arena_printf(arena, " [%s%s%s]", metric->name, shows_unit ? ", " : "",
                                        shows_unit ? metric->unit : "");
    }
    return alias;
}

cJSON *metric_aliases_to_json(const struct metric_aliases *aliases)
{
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < aliases->count; i++) {
        const struct metric_alias *alias = &aliases->items[i];
        const struct metric *metric = &alias->metric;
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "field", alias->field);
        cJSON_AddStringToObject(item, "suffix", alias->suffix);
        cJSON_AddStringToObject(item, "metric", metric->name);
        cJSON_AddStringToObject(item, "unit", metric->unit);
        cJSON_AddBoolToObject(item, "exact", metric->exactness == EXACT);
        if (importance_names[metric->importance])
            cJSON_AddStringToObject(item, "standing", importance_names[metric->importance]);
        cJSON_AddItemToArray(list, item);
    }
    return list;
}

bool metric_aliases_read(const struct source *source, struct arena *arena, const cJSON *list,
                         struct metric_aliases *aliases, struct diag *diag)
{
    for (const cJSON *item = cJSON_IsArray(list) ? list->child : list; item; item = item->next) {
        const char *field = json_string(item, "field"), *suffix = json_string(item, "suffix"),
                   *name = json_string(item, "metric"), *unit = json_string(item, "unit"),
                   *importance = json_string(item, "standing");
        if (item == list || !field || !suffix || !name || !unit)
            return json_fail_expected(source, item, "a list of objects with a field, suffix, metric and unit",
                                      diag);
        const int32_t rank = importance ? find_word(importance, importance_names, IMPORTANCE_COUNT) : -1;
        const struct metric metric = {
            .name = arena_copy(arena, name),
            .unit = arena_copy(arena, unit),
            .better = text_equal(field, "score") ? BETTER_HIGHER : BETTER_LOWER,
            .exactness = cJSON_IsTrue(json_member(item, "exact")) ? EXACT : MEASURED,
            .importance = rank < 0 ? IMPORTANCE_NORMAL : (enum importance)rank,
        };
        *PUSH(arena, aliases) =
            (struct metric_alias){arena_copy(arena, field), arena_copy(arena, suffix), metric};
    }
    return true;
}

const struct metric_alias *metric_alias_find(const struct metric_aliases *aliases, const char *test,
                                             const char *field)
{
    const struct metric_alias *found = NULL;
    for (size_t i = 0; i < aliases->count; i++) {
        const struct metric_alias *alias = &aliases->items[i];
        if (text_equal(alias->field, field) && ends_with(test, alias->suffix) &&
            strlen(test) > strlen(alias->suffix) && (!found || strlen(alias->suffix) > strlen(found->suffix)))
            found = alias;
    }
    return found;
}
