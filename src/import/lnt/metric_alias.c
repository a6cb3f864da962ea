#include "src/import/lnt/metric_alias.h"

#include <string.h>

static const char *field_for(const struct metric *metric)
{
    if (metric->better != BETTER_LOWER)
        return metric->better == BETTER_HIGHER ? "score" : NULL;
    if (text_equal(metric->unit, "s"))
        return has_word(metric->name, "compile") ? "compile_time" : "execution_time";
    if (text_equal(metric->unit, "B"))
        return has_word(metric->name, "size") && metric->exactness == EXACT ? "code_size" : "mem_bytes";

    /* Whoever calls a bare number by one of LNT's names means LNT's unit. */
    static const char *const names[] = {"compile_time", "execution_time", "mem_bytes", "code_size"};
    const int32_t namesake = *metric->unit ? -1 : find_word(metric->name, names, COUNT_OF(names));
    return namesake < 0 ? NULL : names[namesake];
}

/* The field's namesake comes first, then what leads the report. Names settle the rest, so that the
 * choice is the same in every cache. */
static int compare_claims(const struct metric *a, const struct metric *b, const char *field)
{
    static const int32_t ranks[IMPORTANCE_COUNT] = {[IMPORTANCE_USUAL] = 1, [IMPORTANCE_MINOR] = 2};
    int order = COMPARE(!text_equal(a->name, field), !text_equal(b->name, field));
    order = order ? order : COMPARE(ranks[a->importance], ranks[b->importance]);
    order = order ? order : strcmp(a->name, b->name);
    return order ? order : strcmp(a->unit, b->unit);
}

struct stand_in stand_in_choose(struct arena *arena, const struct machine *machine,
                                const struct metric *metric)
{
    struct stand_in stand_in = {field_for(metric), "", *metric};
    if (!stand_in.field)
        return stand_in;
    const bool shows_unit = *metric->unit && text_equal(stand_in.field, "score");
    for (size_t i = 0; i < machine->metric_count && !*stand_in.suffix; i++) {
        const struct metric *rival = &machine->metrics[i];
        if ((text_equal(field_for(rival), stand_in.field) || text_equal(rival->name, stand_in.field)) &&
            compare_claims(rival, metric, stand_in.field) < 0)
            stand_in.suffix = arena_printf(arena, " [%s%s%s]", metric->name, shows_unit ? ", " : "",
                                           shows_unit ? metric->unit : "");
    }
    return stand_in;
}

cJSON *stand_ins_write(const struct stand_ins *stand_ins)
{
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < stand_ins->count; i++) {
        const struct stand_in *stand_in = &stand_ins->items[i];
        const struct metric *metric = &stand_in->metric;
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "field", stand_in->field);
        cJSON_AddStringToObject(item, "suffix", stand_in->suffix);
        cJSON_AddStringToObject(item, "metric", metric->name);
        cJSON_AddStringToObject(item, "unit", metric->unit);
        cJSON_AddBoolToObject(item, "exact", metric->exactness == EXACT);
        if (importance_names[metric->importance])
            cJSON_AddStringToObject(item, "standing", importance_names[metric->importance]);
        cJSON_AddItemToArray(list, item);
    }
    return list;
}

bool stand_ins_read(const struct source *source, struct arena *arena, const cJSON *list,
                    struct stand_ins *stand_ins, struct diag *diag)
{
    for (const cJSON *item = cJSON_IsArray(list) ? list->child : list; item; item = item->next) {
        const char *field = json_string(item, "field"), *suffix = json_string(item, "suffix"),
                   *metric_name = json_string(item, "metric"), *unit = json_string(item, "unit"),
                   *importance = json_string(item, "standing");
        if (item == list || !field || !suffix || !metric_name || !unit)
            return json_expected(source, item, "a list of objects with a field, suffix, metric and unit",
                                 diag);
        const int32_t rank = importance ? find_word(importance, importance_names, IMPORTANCE_COUNT) : -1;
        const struct metric metric = {
            .name = arena_copy(arena, metric_name),
            .unit = arena_copy(arena, unit),
            .better = text_equal(field, "score") ? BETTER_HIGHER : BETTER_LOWER,
            .exactness = cJSON_IsTrue(json_member(item, "exact")) ? EXACT : MEASURED,
            .importance = rank < 0 ? IMPORTANCE_USUAL : (enum importance)rank,
        };
        *PUSH(arena, stand_ins) =
            (struct stand_in){arena_copy(arena, field), arena_copy(arena, suffix), metric};
    }
    return true;
}

const struct stand_in *stand_in_find(const struct stand_ins *stand_ins, const char *test, const char *field)
{
    const struct stand_in *found = NULL;
    for (size_t i = 0; i < stand_ins->count; i++) {
        const struct stand_in *stand_in = &stand_ins->items[i];
        if (text_equal(stand_in->field, field) && ends_with(test, stand_in->suffix) &&
            strlen(test) > strlen(stand_in->suffix) &&
            (!found || strlen(stand_in->suffix) > strlen(found->suffix)))
            found = stand_in;
    }
    return found;
}
