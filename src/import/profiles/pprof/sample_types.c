#include "src/import/profiles/pprof/sample_types.h"

#include <math.h>

#include "src/base/text.h"
#include "src/base/units.h"

static bool has_unit(const struct sample_types *types, size_t type, const char *unit)
{
    return type < types->count && is_one_of(types->items[type].written.unit, unit);
}

/* The type that counts the events which `type` measures: "contentions" for "delay", "alloc_objects" for
 * "alloc_space" and for itself, or "samples" for any. `types->count` if there is none. */
static size_t find_counter(const struct sample_types *types, size_t type)
{
    const bool is_count =
        has_unit(types, type, "count") && !ends_with(types->items[type].written.name, "_event");
    if (!is_count && type && has_unit(types, type - 1, "count"))
        return type - 1;
    if (is_count && type + 1 < types->count && !has_unit(types, type + 1, "count"))
        return type;
    size_t counter = 0;
    while (counter < types->count && !is_one_of(types->items[counter].written.name, "samples|sample"))
        counter++;
    return counter;
}

static enum sampling find_sampling(const struct sample_types *types, size_t type)
{
    const struct sample_type *own = &types->items[type];
    if (types->period && is_one_of(types->period_type.unit, "bytes") &&
        has_unit(types, own->counter + 1, "bytes"))
        return SAMPLING_HEAP;
    if (own->counter < types->count)
        return SAMPLING_COUNTED;
    const bool has_period = types->period && text_equal(own->written.name, types->period_type.name) &&
                            text_equal(own->written.unit, types->period_type.unit);
    return has_period ? SAMPLING_PERIODIC : SAMPLING_UNKNOWN;
}

/* The type's name, with its position after it if an earlier type has that name too. */
static const char *unique_name(const struct sample_types *types, size_t type, struct arena *arena)
{
    const char *name = types->items[type].written.name;
    bool is_taken = !*name;
    for (size_t i = 0; i < type; i++)
        is_taken |= is_one_of(name, types->items[i].written.name);
    return is_taken ? arena_printf(arena, "%s#%zu", name, type + 1) : arena_copy(arena, name);
}

void sample_types_add_metrics(struct sample_types *types, struct arena *arena, struct stack_builder *builder)
{
    for (size_t i = 0; i < types->count; i++) {
        struct sample_type *type = &types->items[i];
        const struct unit unit = unit_parse(arena, type->written.unit);
        const bool is_scaled = unit.known && unit.scale.multiplier == 1 && is_one_of(unit.base, "s|B");
        type->counter = find_counter(types, i);
        type->sampling = find_sampling(types, i);
        stack_add_metric(
            builder, (struct profile){.name = unique_name(types, i, arena),
                                      .unit = is_scaled ? unit.base : NULL,
                                      .decimals = is_scaled ? (int32_t)lround(log10(unit.scale.divisor)) : 0,
                                      .is_exact = type->sampling == SAMPLING_HEAP && types->period == 1});
    }
}

/* An object is sampled with the chance p = 1 - exp(-size / period), and then counts 1 / p times. The estimate
 * varies as much as objects * p / (1 - p) plain samples would, so that large objects add no error. */
static uint64_t heap_samples(uint64_t objects, uint64_t bytes, uint64_t period, uint64_t count)
{
    const double size = (double)bytes / (double)MAX(objects, 1);
    const double samples = fmax(round((double)objects * expm1(size / (double)period)), 1);
    return samples < (double)count ? (uint64_t)samples : count;
}

struct stack_weight sample_types_weigh(const struct sample_types *types, size_t type, const uint64_t *values)
{
    const struct sample_type *own = &types->items[type];
    const uint64_t count = values[type], *counter = &values[own->counter];
    if (own->sampling == SAMPLING_HEAP)
        return (struct stack_weight){count, heap_samples(counter[0], counter[1], types->period, count)};
    if (own->sampling == SAMPLING_PERIODIC)
        return (struct stack_weight){count, MAX(count / types->period, 1)};
    return (struct stack_weight){count, own->sampling == SAMPLING_COUNTED ? *counter : 0};
}
