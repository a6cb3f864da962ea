#include "src/model/overlap.h"

#include <math.h>
#include <string.h>

#include "src/base/path.h"
#include "src/model/path_order.h"

struct measurements {
    const struct measurement **items;
    size_t count, capacity;
};

/* A run's measurements by the name of their test. */
struct test_index {
    const struct interner *tests;
    struct measurements *by_test;
};

static struct test_index index_tests(struct arena *arena, struct batch_run of)
{
    const struct test_index index = {&of.batch->tests,
                                     NEW(arena, struct measurements, of.batch->tests.keys.count)};
    for (size_t i = 0; i < of.run->results.measurements.count; i++) {
        const struct measurement *measurement = of.run->results.measurements.items[i];
        *PUSH(arena, &index.by_test[measurement->test]) = measurement;
    }
    return index;
}

static const char *test_name(struct batch_run of, uint32_t test)
{
    return of.batch->tests.keys.items[test].text;
}

/* NULL if the run lacks that series. */
static const struct measurement *find_series(const struct test_index *index, const char *test,
                                             const struct quantity *quantity)
{
    const int64_t number = interned(index->tests, test);
    for (size_t i = 0; number >= 0 && i < index->by_test[number].count; i++)
        if (text_equal(index->by_test[number].items[i]->quantity->metric, quantity->metric))
            return index->by_test[number].items[i];
    return NULL;
}

/* The indexed name that is `test`, or else the longest that `test` extends, as "sort threads=8" extends
 * "sort". Without one, `test` itself. */
static const char *name_before_extension(struct arena *arena, const struct test_index *index,
                                         const char *test)
{
    char *name = arena_copy(arena, test);
    for (size_t length = strlen(name); length; length--) {
        if (!strchr(" /-", name[length]))
            continue;
        name[length] = '\0';
        if (interned(index->tests, name) >= 0)
            return name;
    }
    return test;
}

static bool share_series(struct batch_run stored, struct batch_run fresh, bool allows_extension)
{
    struct arena arena = {0};
    const struct test_index index = index_tests(&arena, stored);
    bool shares = false;
    for (size_t i = 0; !shares && i < fresh.run->results.measurements.count; i++) {
        const struct measurement *measurement = fresh.run->results.measurements.items[i];
        const char *test = test_name(fresh, measurement->test);
        shares = find_series(&index, allows_extension ? name_before_extension(&arena, &index, test) : test,
                             measurement->quantity);
    }
    arena_release(&arena);
    return shares;
}

bool runs_share_series(struct batch_run a, struct batch_run b)
{
    return share_series(a, b, false);
}

bool runs_share_test(struct batch_run a, struct batch_run b)
{
    struct arena arena = {0};
    const struct test_index index = index_tests(&arena, a);
    bool shares = false;
    for (size_t i = 0; !shares && i < b.run->results.measurements.count; i++) {
        const int64_t test = interned(index.tests, test_name(b, b.run->results.measurements.items[i]->test));
        shares = test >= 0 && index.by_test[test].count;
    }
    arena_release(&arena);
    return shares;
}

struct results results_not_repeated(struct arena *arena, struct batch_run stored, struct batch_run fresh)
{
    const struct test_index index = index_tests(arena, fresh);
    const struct results *all = &stored.run->results;
    struct results kept = {0};
    bool *is_repeated = NEW(arena, bool, stored.batch->tests.keys.count);
    bool *is_kept = NEW(arena, bool, stored.batch->tests.keys.count);
    for (size_t i = 0; i < all->measurements.count; i++) {
        struct measurement *measurement = all->measurements.items[i];
        if (find_series(&index, test_name(stored, measurement->test), measurement->quantity)) {
            is_repeated[measurement->test] = true;
        } else {
            is_kept[measurement->test] = true;
            *PUSH(arena, &kept.measurements) = measurement;
        }
    }
    for (size_t i = 0; i < all->binaries.count; i++)
        if (is_kept[all->binaries.items[i].test] || !is_repeated[all->binaries.items[i].test])
            *PUSH(arena, &kept.binaries) = all->binaries.items[i];
    return kept;
}

static bool have_one_file_name(struct batch_run a, struct batch_run b)
{
    struct arena arena = {0};
    const bool are_equal =
        text_equal(a.batch->format, b.batch->format) &&
        text_equal(path_file_name(&arena, a.batch->source), path_file_name(&arena, b.batch->source));
    arena_release(&arena);
    return are_equal;
}

static enum direction direction_of(const struct quantity *stated)
{
    struct quantity quantity = *stated;
    quantity_guess(&quantity);
    return quantity.better;
}

/* Another file that leaves a direction open does not take it back; the same file does. */
static enum meaning compare_quantities(const struct quantity *stored, const struct quantity *fresh,
                                       bool is_same_file)
{
    if (stored->suite || fresh->suite)
        return MEANING_SAME;
    if (!text_equal(stored->unit, fresh->unit))
        return is_same_file || !*stored->unit ? MEANING_UPDATED : MEANING_DIFFERENT;
    const bool is_stated = is_same_file || fresh->better != BETTER_UNKNOWN;
    return is_stated && stored->better != fresh->better && direction_of(stored) != direction_of(fresh)
               ? MEANING_UPDATED
               : MEANING_SAME;
}

enum meaning compare_meanings(struct batch_run stored, struct batch_run fresh)
{
    struct arena arena = {0};
    const struct test_index index = index_tests(&arena, stored);
    const bool is_same_file = have_one_file_name(stored, fresh);
    const struct measurement *last_old = NULL, *last_new = NULL;
    enum meaning meaning = MEANING_SAME;
    for (size_t i = 0; i < fresh.run->results.measurements.count; i++) {
        const struct measurement *new = fresh.run->results.measurements.items[i];
        const struct measurement *old = find_series(&index, test_name(fresh, new->test), new->quantity);
        if (!old || (last_old && old->quantity == last_old->quantity && new->quantity == last_new->quantity))
            continue;
        last_old = old;
        last_new = new;
        const enum meaning found = compare_quantities(old->quantity, new->quantity, is_same_file);
        meaning = GREATER(meaning, found);
    }
    arena_release(&arena);
    return meaning;
}

static uint64_t hash_pair(uint64_t hash, const char *a, const char *b)
{
    return hash_bytes(hash_bytes(hash, a, strlen(a)), b, strlen(b));
}

uint64_t meaning_digest(struct batch_run run)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < run.run->results.measurements.count; i++) {
        const struct measurement *measurement = run.run->results.measurements.items[i];
        const uint64_t series =
            hash_pair(0, test_name(run, measurement->test), measurement->quantity->metric);
        sum += hash_pair(series, measurement->quantity->unit, "");
    }
    return sum;
}

/* The values of a stored run, from which those of a fresh run are taken one by one. */
struct value_tally {
    struct arena *arena;
    struct interner keys;
    VEC(size_t) counts; /* by key */
    size_t left, taken, missing;
};

static size_t *count_of_value(struct value_tally *tally, uint64_t series, double value)
{
    uint64_t key[] = {series, 0};
    memcpy(&key[1], &value, sizeof value);
    const uint32_t number = intern_bytes(tally->arena, &tally->keys, key, sizeof key);
    return number < tally->counts.count ? &tally->counts.items[number] : PUSH(tally->arena, &tally->counts);
}

/* Minor metrics are derived by the reader, so they say nothing about the file. */
static void tally_values(struct value_tally *tally, const char *test, const struct measurement *measurement,
                         bool is_stored)
{
    if (measurement->quantity->standing == STANDING_MINOR)
        return;
    const uint64_t series = hash_pair(0, test, measurement->quantity->unit);
    for (size_t i = 0; i < measurement->samples.count; i++) {
        size_t *count = count_of_value(tally, series, measurement->samples.items[i]);
        if (is_stored) {
            ++*count;
            tally->left++;
        } else if (*count) {
            --*count;
            tally->left--;
            tally->taken++;
        } else {
            tally->missing++;
        }
    }
}

static bool measurements_equal(const struct measurement *a, const struct measurement *b)
{
    bool are_equal = a->status == b->status && a->statistic == b->statistic &&
                     a->samples.count == b->samples.count &&
                     (a->stddev == b->stddev || (isnan(a->stddev) && isnan(b->stddev)));
    for (size_t i = 0; are_equal && i < a->samples.count; i++)
        are_equal = a->samples.items[i] == b->samples.items[i];
    return are_equal;
}

/* A test must have kept or extended its name, and one equal value in another metric is a coincidence. */
static enum reading_relation relate_values(struct arena *arena, struct batch_run stored,
                                           struct batch_run fresh)
{
    const struct test_index index = index_tests(arena, stored);
    const struct results *olds = &stored.run->results, *news = &fresh.run->results;
    struct value_tally tally = {.arena = arena};
    for (size_t i = 0; i < olds->measurements.count; i++)
        tally_values(&tally, test_name(stored, olds->measurements.items[i]->test),
                     olds->measurements.items[i], true);
    bool is_part = stored.run->time == fresh.run->time, has_new_name = false;
    struct interner repeated = {0};          /* the stored series that `fresh` has too */
    size_t old_samples = 0, new_samples = 0; /* of those series */
    for (size_t i = 0; i < news->measurements.count; i++) {
        const struct measurement *new = news->measurements.items[i];
        const char *test = test_name(fresh, new->test);
        const struct measurement *old = find_series(&index, test, new->quantity);
        tally_values(&tally, name_before_extension(arena, &index, test), new, false);
        is_part = is_part && old && measurements_equal(old, new);
        has_new_name = has_new_name || !old;
        const size_t known = repeated.keys.count;
        const uintptr_t address = (uintptr_t)old;
        if (old && intern_bytes(arena, &repeated, &address, sizeof address) == known)
            old_samples += old->samples.count;
        new_samples += old ? new->samples.count : 0;
    }
    if (!tally.taken || (tally.taken == 1 && !share_series(stored, fresh, true)))
        return READING_UNRELATED;
    if (tally.missing)
        return tally.left ? READING_UNRELATED : READING_EXTENDED;
    if (is_part && compare_meanings(stored, fresh) == MEANING_SAME)
        return READING_PART;
    return has_new_name || new_samples >= old_samples ? READING_REVISED : READING_UNRELATED;
}

/* A reader may have learnt to read the time. */
static bool may_be_one_file(struct batch_run stored, struct batch_run fresh)
{
    return have_one_file_name(stored, fresh) &&
           (stored.run->time == fresh.run->time || stored.run->time == NO_TIME);
}

enum reading_relation relate_readings(struct batch_run stored, struct batch_run fresh)
{
    struct arena arena = {0};
    const enum reading_relation relation =
        may_be_one_file(stored, fresh) ? relate_values(&arena, stored, fresh) : READING_UNRELATED;
    arena_release(&arena);
    return relation;
}

bool run_is_correction(struct batch_run stored, struct batch_run fresh)
{
    const bool is_same_path = may_be_one_file(stored, fresh) && !text_equal(fresh.batch->source, "stdin") &&
                              paths_may_be_equal(stored.batch->source, fresh.batch->source);
    return (is_same_path && share_series(stored, fresh, true)) ||
           relate_readings(stored, fresh) != READING_UNRELATED;
}
