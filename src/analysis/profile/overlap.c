#include "src/analysis/profile/overlap.h"

#include "src/analysis/profile/sample_overlap.h"
#include "src/base/intern.h"
#include "src/model/profile/counters.h"

/* Sums over counters and over each kind of value: of one profile's counts, or of two profiles' overlaps. */
struct sums {
    double counters, values[VALUE_KIND_COUNT];
};

/* The base profile, ready for lookups, and the overlaps so far. The base's keys have the lowest numbers. A
 * signature is a function's name, hash, and numbers of counters and of value sites (see counters.h). */
struct index {
    struct arena *arena;
    struct interner names, signatures, values;
    VEC(double *) counters; /* by signature; added up where a text file repeats a function */
    VEC(double) value_counts;
    struct sums base_sums, test_sums, overlaps;
};

static struct sums sum_counts(const struct profile *profile)
{
    struct sums sums = {0};
    for (size_t f = 0; f < profile->functions.count; f++) {
        const struct function *function = &profile->functions.items[f];
        sums.counters += (double)function->count;
        for (enum value_kind kind = 0; kind < VALUE_KIND_COUNT; kind++) {
            const struct value_sites sites = counters_sites(function->counters, kind);
            for (size_t s = 0; s < sites.count; s++)
                for (size_t i = 0; i < sites.items[s].count; i++)
                    sums.values[kind] += (double)sites.items[s].values[i].count;
        }
    }
    return sums;
}

/* The number of the function's signature. Two functions match only if their signatures are equal. */
static uint32_t intern_signature(struct index *index, uint32_t name, const struct function *function)
{
    uint64_t key[3 + VALUE_KIND_COUNT] = {name, function->hash, function->counters->count};
    for (enum value_kind kind = 0; kind < VALUE_KIND_COUNT; kind++)
        key[3 + kind] = counters_sites(function->counters, kind).count;
    return intern_bytes(index->arena, &index->signatures, key, sizeof key);
}

static uint32_t intern_value(struct index *index, uint32_t signature, enum value_kind kind, size_t site,
                             uint64_t value)
{
    const uint64_t key[] = {signature, kind, site, value};
    return intern_bytes(index->arena, &index->values, key, sizeof key);
}

static void add_base_function(struct index *index, const struct function *function)
{
    const struct counters *counters = function->counters;
    const uint32_t name = intern(index->arena, &index->names, function->name);
    const uint32_t signature = intern_signature(index, name, function);
    if (signature == index->counters.count)
        *PUSH(index->arena, &index->counters) = NEW(index->arena, double, counters->count);
    for (size_t i = 0; i < counters->count; i++)
        index->counters.items[signature][i] += (double)counters->counts[i];
    for (enum value_kind kind = 0; kind < VALUE_KIND_COUNT; kind++) {
        const struct value_sites sites = counters_sites(counters, kind);
        for (size_t s = 0; s < sites.count; s++)
            for (size_t i = 0; i < sites.items[s].count; i++) {
                const struct site_value *value = &sites.items[s].values[i];
                const uint32_t key = intern_value(index, signature, kind, s, value->value);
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

/* Adds the overlap of each counter and value of a test function with the base function of its signature. */
static void add_overlaps(struct index *index, uint32_t signature, const struct counters *test)
{
    for (size_t i = 0; i < test->count; i++)
        index->overlaps.counters +=
            lesser_share(index->counters.items[signature][i], index->base_sums.counters, test->counts[i],
                         index->test_sums.counters);
    for (enum value_kind kind = 0; kind < VALUE_KIND_COUNT; kind++) {
        const struct value_sites sites = counters_sites(test, kind);
        for (size_t s = 0; s < sites.count; s++)
            for (size_t i = 0; i < sites.items[s].count; i++) {
                const struct site_value *value = &sites.items[s].values[i];
                const uint32_t key = intern_value(index, signature, kind, s, value->value);
                if (key < index->value_counts.count)
                    index->overlaps.values[kind] +=
                        lesser_share(index->value_counts.items[key], index->base_sums.values[kind],
                                     value->count, index->test_sums.values[kind]);
            }
    }
}

/* The overlap of one kind of value; NAN if neither profile has any such value. */
static double value_overlap(const struct index *index, enum value_kind kind)
{
    const double total = index->base_sums.values[kind] + index->test_sums.values[kind];
    return total > 0 ? index->overlaps.values[kind] : NAN;
}

static struct overlap counter_overlap(struct arena *arena, const struct profile *base,
                                      const struct profile *test)
{
    struct index index = {.arena = arena, .base_sums = sum_counts(base), .test_sums = sum_counts(test)};
    if (index.base_sums.counters == 0 || index.test_sums.counters == 0)
        return NO_OVERLAP;
    for (size_t i = 0; i < base->functions.count; i++)
        add_base_function(&index, &base->functions.items[i]);

    const size_t base_names = index.names.keys.count;
    struct overlap overlap = {.sample_overlap = NAN};
    for (size_t i = 0; i < test->functions.count; i++) {
        const struct function *function = &test->functions.items[i];
        if (!function->count)
            continue;
        const uint32_t name = intern(arena, &index.names, function->name),
                       signature = intern_signature(&index, name, function);
        if (signature < index.counters.count)
            add_overlaps(&index, signature, function->counters);
        else if (name < base_names)
            overlap.mismatch += function->share;
        else
            overlap.only_in_test += function->share;
    }
    overlap.overlap = index.overlaps.counters;
    overlap.calls = value_overlap(&index, VALUE_CALL);
    overlap.memory_sizes = value_overlap(&index, VALUE_MEMORY_SIZE);
    overlap.vtables = value_overlap(&index, VALUE_VTABLE);
    return overlap;
}

/* For profiles that have only shares: the sum, over the functions' names, of the lesser share. */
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
            return NO_OVERLAP;
    }
    struct overlap overlap = NO_OVERLAP;
    overlap.overlap = 0;
    for (size_t i = 0; i < names.keys.count; i++)
        overlap.overlap += fmin(shares[0][i], shares[1][i]);
    return overlap;
}

static bool is_sample_profile(const struct profile *profile)
{
    return profile->kind == PROFILE_SAMPLE || profile->kind == PROFILE_CS_SAMPLE;
}

static bool has_only_shares(const struct profile *profile)
{
    return profile->kind >= PROFILE_STACKS;
}

struct overlap profile_overlap(const struct profile *base, const struct profile *test)
{
    if (base->has_stated_summary || test->has_stated_summary)
        return NO_OVERLAP;
    if (is_sample_profile(base) && is_sample_profile(test))
        return sample_overlap(base, test);
    struct arena arena = {0};
    struct overlap overlap = NO_OVERLAP;
    if (has_only_shares(base) && has_only_shares(test))
        overlap = share_overlap(&arena, base, test);
    else if (base->kind == test->kind) /* each kind of instrumentation places its counters differently */
        overlap = counter_overlap(&arena, base, test);
    arena_release(&arena);
    return overlap;
}
