#include "src/import/lnt/metric_alias.h"

#include <string.h>

static const char *field_for(const struct quantity *quantity)
{
    if (quantity->better != BETTER_LOWER)
        return quantity->better == BETTER_HIGHER ? "score" : NULL;
    if (text_equal(quantity->unit, "s"))
        return has_word(quantity->metric, "compile") ? "compile_time" : "execution_time";
    if (text_equal(quantity->unit, "B"))
        return has_word(quantity->metric, "size") && quantity->exactness == EXACT ? "code_size" : "mem_bytes";

    /* Whoever calls a bare number by one of LNT's names means LNT's unit. */
    static const char *const names[] = {"compile_time", "execution_time", "mem_bytes", "code_size"};
    const int32_t namesake = *quantity->unit ? -1 : find_word(quantity->metric, names, COUNT_OF(names));
    return namesake < 0 ? NULL : names[namesake];
}

/* The field's namesake comes first, then what leads the report. Names settle the rest, so that the
 * choice is the same in every cache. */
static int compare_claims(const struct quantity *a, const struct quantity *b, const char *field)
{
    static const int32_t ranks[STANDING_COUNT] = {[STANDING_USUAL] = 1, [STANDING_MINOR] = 2};
    int order = COMPARE(!text_equal(a->metric, field), !text_equal(b->metric, field));
    order = order ? order : COMPARE(ranks[a->standing], ranks[b->standing]);
    order = order ? order : strcmp(a->metric, b->metric);
    return order ? order : strcmp(a->unit, b->unit);
}

struct stand_in stand_in_choose(struct arena *arena, const struct machine *machine,
                                const struct quantity *quantity)
{
    struct stand_in stand_in = {field_for(quantity), "", *quantity};
    if (!stand_in.field)
        return stand_in;
    const bool shows_unit = *quantity->unit && text_equal(stand_in.field, "score");
    for (size_t i = 0; i < machine->quantity_count && !*stand_in.suffix; i++) {
        const struct quantity *rival = &machine->quantities[i];
        if ((text_equal(field_for(rival), stand_in.field) || text_equal(rival->metric, stand_in.field)) &&
            compare_claims(rival, quantity, stand_in.field) < 0)
            stand_in.suffix = arena_printf(arena, " [%s%s%s]", quantity->metric, shows_unit ? ", " : "",
                                           shows_unit ? quantity->unit : "");
    }
    return stand_in;
}

cJSON *stand_ins_write(const struct stand_ins *stand_ins)
{
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < stand_ins->count; i++) {
        const struct stand_in *stand_in = &stand_ins->items[i];
        const struct quantity *quantity = &stand_in->quantity;
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "field", stand_in->field);
        cJSON_AddStringToObject(item, "suffix", stand_in->suffix);
        cJSON_AddStringToObject(item, "metric", quantity->metric);
        cJSON_AddStringToObject(item, "unit", quantity->unit);
        cJSON_AddBoolToObject(item, "exact", quantity->exactness == EXACT);
        if (standing_names[quantity->standing])
            cJSON_AddStringToObject(item, "standing", standing_names[quantity->standing]);
        cJSON_AddItemToArray(list, item);
    }
    return list;
}

bool stand_ins_read(const struct source *source, struct arena *arena, const cJSON *list,
                    struct stand_ins *stand_ins, struct diag *diag)
{
    for (const cJSON *item = cJSON_IsArray(list) ? list->child : list; item; item = item->next) {
        const char *field = json_string(item, "field"), *suffix = json_string(item, "suffix"),
                   *metric = json_string(item, "metric"), *unit = json_string(item, "unit"),
                   *standing = json_string(item, "standing");
        if (item == list || !field || !suffix || !metric || !unit)
            return json_expected(source, item, "a list of objects with a field, suffix, metric and unit",
                                 diag);
        const int32_t rank = standing ? find_word(standing, standing_names, STANDING_COUNT) : -1;
        const struct quantity quantity = {
            .metric = arena_copy(arena, metric),
            .unit = arena_copy(arena, unit),
            .better = text_equal(field, "score") ? BETTER_HIGHER : BETTER_LOWER,
            .exactness = cJSON_IsTrue(json_member(item, "exact")) ? EXACT : MEASURED,
            .standing = rank < 0 ? STANDING_USUAL : (enum standing)rank,
        };
        *PUSH(arena, stand_ins) =
            (struct stand_in){arena_copy(arena, field), arena_copy(arena, suffix), quantity};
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
