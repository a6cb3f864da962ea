#include "src/analysis/profile/overlap.h"

#include <math.h>

#include "src/analysis/profile/sample_overlap.h"
#include "src/base/intern.h"
#include "src/model/profile/counters.h"

static const struct overlap no_overlap = {NAN, NAN, NAN, NAN, NAN, NAN, NAN};

/* The sums of one profile, or the overlaps of two. */
struct figures {
    double counters, values[VALUE_KIND_COUNT];
};

/* The base, ready to be looked up. A key is the base's if its number is below that of its vector. */
struct index {
    struct arena *arena;
    struct interner names, shapes, values;
    size_t name_count;
    VEC(double *) records; /* the counts of each shape; added up, where a text file repeats one */
    VEC(double) value_counts;
    struct figures base_sums, test_sums;
};

static struct figures sums_of(const struct profile *profile)
{
    struct figures sums = {0};
    for (size_t f = 0; f < profile->functions.count; f++) {
        const struct function *function = &profile->functions.items[f];
        sums.counters += (double)function->count;
        for (enum value_kind kind = 0; kind < VALUE_KIND_COUNT; kind++) {
            const struct sites sites = sites_of(function->counters, kind);
            for (size_t s = 0; s < sites.count; s++)
                for (size_t i = 0; i < sites.items[s].count; i++)
                    sums.values[kind] += (double)sites.items[s].values[i].count;
        }
    }
    return sums;
}

/* Functions match when they agree in all of this. */
static uint32_t shape_of(struct index *index, uint32_t name, const struct function *function)
{
    uint64_t key[3 + VALUE_KIND_COUNT] = {name, function->hash, function->counters->count};
    for (enum value_kind kind = 0; kind < VALUE_KIND_COUNT; kind++)
        key[3 + kind] = sites_of(function->counters, kind).count;
    return intern_bytes(index->arena, &index->shapes, key, sizeof key);
}

static uint32_t value_key(struct index *index, uint32_t shape, enum value_kind kind, size_t site,
                          uint64_t value)
{
    const uint64_t key[] = {shape, kind, site, value};
    return intern_bytes(index->arena, &index->values, key, sizeof key);
}

static void index_function(struct index *index, const struct function *function)
{
    const struct counters *counters = function->counters;
    const uint32_t shape = shape_of(index, intern(index->arena, &index->names, function->name), function);
    index->name_count = index->names.keys.count;
    if (shape == index->records.count)
        *PUSH(index->arena, &index->records) = NEW(index->arena, double, counters->count);
    for (size_t i = 0; i < counters->count; i++)
        index->records.items[shape][i] += (double)counters->counts[i];
    for (enum value_kind kind = 0; kind < VALUE_KIND_COUNT; kind++) {
        const struct sites sites = sites_of(counters, kind);
        for (size_t s = 0; s < sites.count; s++)
            for (size_t i = 0; i < sites.items[s].count; i++) {
                const struct site_value *value = &sites.items[s].values[i];
                const uint32_t key = value_key(index, shape, kind, s, value->value);
                if (key == index->value_counts.count)
                    *PUSH(index->arena, &index->value_counts) = 0;
                index->value_counts.items[key] += (double)value->count;
            }
    }
}

static double lesser_share(double base, double base_sum, uint64_t test, double test_sum)
{
    return base > 0 && test ? fmin(base / base_sum, (double)test / test_sum) : 0;
}

static void add_match(struct index *index, uint32_t shape, const struct counters *test,
                      struct figures *overlaps)
{
    for (size_t i = 0; i < test->count; i++)
        overlaps->counters += lesser_share(index->records.items[shape][i], index->base_sums.counters,
                                           test->counts[i], index->test_sums.counters);
    for (enum value_kind kind = 0; kind < VALUE_KIND_COUNT; kind++) {
        const struct sites sites = sites_of(test, kind);
        for (size_t s = 0; s < sites.count; s++)
            for (size_t i = 0; i < sites.items[s].count; i++) {
                const struct site_value *value = &sites.items[s].values[i];
                const uint32_t key = value_key(index, shape, kind, s, value->value);
                if (key < index->value_counts.count)
                    overlaps->values[kind] +=
                        lesser_share(index->value_counts.items[key], index->base_sums.values[kind],
                                     value->count, index->test_sums.values[kind]);
            }
    }
}

static double if_profiled(const struct index *index, const struct figures *overlaps, enum value_kind kind)
{
    return index->base_sums.values[kind] + index->test_sums.values[kind] > 0 ? overlaps->values[kind] : NAN;
}

static struct overlap counter_overlap(struct arena *arena, const struct profile *base,
                                      const struct profile *test)
{
    struct index index = {.arena = arena, .base_sums = sums_of(base), .test_sums = sums_of(test)};
    if (index.base_sums.counters == 0 || index.test_sums.counters == 0)
        return no_overlap;
    for (size_t i = 0; i < base->functions.count; i++)
        index_function(&index, &base->functions.items[i]);

    struct figures overlaps = {0};
    double mismatch = 0, only_in_test = 0;
    for (size_t i = 0; i < test->functions.count; i++) {
        const struct function *function = &test->functions.items[i];
        if (!function->count)
            continue;
        const uint32_t name = intern(arena, &index.names, function->name),
                       shape = shape_of(&index, name, function);
        if (shape < index.records.count)
            add_match(&index, shape, function->counters, &overlaps);
        else if (name < index.name_count)
            mismatch += function->share;
        else
            only_in_test += function->share;
    }
    return (struct overlap){.overlap = overlaps.counters,
                            .mismatch = mismatch,
                            .only_in_test = only_in_test,
                            .calls = if_profiled(&index, &overlaps, VALUE_CALL),
                            .memory_sizes = if_profiled(&index, &overlaps, VALUE_MEMORY_SIZE),
                            .vtables = if_profiled(&index, &overlaps, VALUE_VTABLE),
                            .sample_overlap = NAN};
}

/* The sum over names of the lesser share. */
static struct overlap share_overlap(struct arena *arena, const struct profile *base,
                                    const struct profile *test)
{
    const struct profile *sides[] = {base, test};
    struct interner names = {0};
    double *shares[2];
    for (size_t side = 0; side < 2; side++) {
        bool has_shares = false;
        shares[side] = NEW(arena, double, base->functions.count + test->functions.count);
        for (size_t i = 0; i < sides[side]->functions.count; i++) {
            const struct function *function = &sides[side]->functions.items[i];
            if (function->share > 0) {
                shares[side][intern(arena, &names, function->name)] += function->share;
                has_shares = true;
            }
        }
        if (!has_shares)
            return no_overlap;
    }
    struct overlap overlap = no_overlap;
    overlap.overlap = 0;
    for (size_t i = 0; i < names.keys.count; i++)
        overlap.overlap += fmin(shares[0][i], shares[1][i]);
    return overlap;
}

static bool has_bodies(const struct profile *profile)
{
    return profile->kind == PROFILE_SAMPLE || profile->kind == PROFILE_CS_SAMPLE;
}

static bool has_only_shares(const struct profile *profile)
{
    return profile->kind == PROFILE_STACKS || profile->kind == PROFILE_INSTRUCTIONS;
}

struct overlap overlap_of(const struct profile *base, const struct profile *test)
{
    if (base->is_stated || test->is_stated)
        return no_overlap;
    if (has_bodies(base) && has_bodies(test))
        return sample_overlap(base, test);
    struct arena arena = {0};
    struct overlap overlap = no_overlap;
    if (has_only_shares(base) && has_only_shares(test))
        overlap = share_overlap(&arena, base, test);
    else if (base->kind == test->kind) /* each kind of instrumentation places its counters differently */
        overlap = counter_overlap(&arena, base, test);
    arena_release(&arena);
    return overlap;
}
