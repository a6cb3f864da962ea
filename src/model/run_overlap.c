#include "src/model/run_overlap.h"

#include <math.h>
#include <string.h>

#include "src/base/path.h"
#include "src/model/path_order.h"

struct measurements VEC_OF(const struct measurement *);

/* A run's measurements by the name of their test. */
struct test_index {
    const struct interner *tests;
    struct measurements *by_test;
};

static struct test_index index_tests(struct arena *arena, struct batch_run source)
{
    const struct test_index index = {&source.batch->tests,
                                     NEW(arena, struct measurements, source.batch->tests.keys.count)};
    for (size_t i = 0; i < source.run->results.measurements.count; i++) {
        const struct measurement *measurement = source.run->results.measurements.items[i];
        *PUSH(arena, &index.by_test[measurement->test]) = measurement;
    }
    return index;
}

static const char *test_name(struct batch_run source, uint32_t test)
{
    return source.batch->tests.keys.items[test].text;
}

/* The indexed run's measurement of this test and metric; NULL if it has none. A NULL metric matches any. */
static const struct measurement *find_series(const struct test_index *index, const char *test,
                                             const struct metric *metric)
{
    const int64_t number = intern_find(index->tests, test);
    for (size_t i = 0; number >= 0 && i < index->by_test[number].count; i++)
        if (!metric || text_equal(index->by_test[number].items[i]->metric->name, metric->name))
            return index->by_test[number].items[i];
    return NULL;
}

bool strip_last_name_part(char *name)
{
    size_t length = strlen(name);
    while (length && (!name[length] || !strchr(" /-", name[length])))
        length--;
    if (length)
        name[length] = '\0';
    return length;
}

/* The indexed name that is `test`, or else the longest that `test` extends. Without one, `test` itself. */
static const char *indexed_base_name(struct arena *arena, const struct test_index *index, const char *test)
{
    char *name = arena_copy(arena, test);
    while (intern_find(index->tests, name) < 0)
        if (!strip_last_name_part(name))
            return test;
    return name;
}

/* What two measurements must share. An extended series has the same metric, and a test such as "sort/big" in
 * `fresh` for "sort" in `stored`; see strip_last_name_part(). */
enum series_match { SAME_TEST, SAME_SERIES, SAME_SERIES_AND_UNIT, SAME_OR_EXTENDED_SERIES };

/* Whether any measurement of `fresh` has a counterpart in `stored`, by the criterion `match`. */
static bool has_counterpart(struct batch_run stored, struct batch_run fresh, enum series_match match)
{
    struct arena arena = {0};
    const struct test_index index = index_tests(&arena, stored);
    bool shares = false;
    for (size_t i = 0; !shares && i < fresh.run->results.measurements.count; i++) {
        const struct measurement *new = fresh.run->results.measurements.items[i];
        const char *test = test_name(fresh, new->test);
        test = match == SAME_OR_EXTENDED_SERIES ? indexed_base_name(&arena, &index, test) : test;
        const struct measurement *old = find_series(&index, test, match == SAME_TEST ? NULL : new->metric);
        shares = old && (match != SAME_SERIES_AND_UNIT || metric_is_from_lnt(old->metric) ||
                         metric_is_from_lnt(new->metric) || text_equal(old->metric->unit, new->metric->unit));
    }
    arena_release(&arena);
    return shares;
}

bool runs_share_series(struct batch_run a, struct batch_run b)
{
    return has_counterpart(a, b, SAME_SERIES);
}

bool runs_pool_samples(struct batch_run a, struct batch_run b)
{
    return has_counterpart(a, b, SAME_SERIES_AND_UNIT);
}

bool runs_share_test(struct batch_run a, struct batch_run b)
{
    return has_counterpart(a, b, SAME_TEST);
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
        if (find_series(&index, test_name(stored, measurement->test), measurement->metric)) {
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

static bool have_same_file_name_and_format(struct batch_run a, struct batch_run b)
{
    struct arena arena = {0};
    const bool are_equal =
        text_equal(a.batch->format, b.batch->format) &&
        text_equal(path_file_name(&arena, a.batch->source), path_file_name(&arena, b.batch->source));
    arena_release(&arena);
    return are_equal;
}

static struct metric with_guesses(const struct metric *stated)
{
    struct metric metric = *stated;
    metric_guess_unknowns(&metric);
    return metric;
}

/* compare_meanings() for one series. Directions are compared after guessing. If `fresh` states none, that
 * counts as a new direction only if `is_same_file`. */
static enum meaning compare_metric_meanings(const struct metric *stored, const struct metric *fresh,
                                            bool is_same_file)
{
    if (metric_is_from_lnt(stored) || metric_is_from_lnt(fresh))
        return MEANING_SAME;
    if (!text_equal(stored->unit, fresh->unit))
        return *stored->unit ? MEANING_DIFFERENT : MEANING_UPDATED;
    const bool is_stated = is_same_file || fresh->better != BETTER_UNKNOWN;
    if (!is_stated || stored->better == fresh->better)
        return MEANING_SAME;
    return with_guesses(stored).better == with_guesses(fresh).better ? MEANING_SAME : MEANING_UPDATED;
}

enum meaning compare_meanings(struct batch_run stored, struct batch_run fresh)
{
    struct arena arena = {0};
    const struct test_index index = index_tests(&arena, stored);
    const bool is_same_file = have_same_file_name_and_format(stored, fresh);
    const struct measurement *last_old = NULL, *last_new = NULL;
    enum meaning meaning = MEANING_SAME;
    for (size_t i = 0; i < fresh.run->results.measurements.count; i++) {
        const struct measurement *new = fresh.run->results.measurements.items[i];
        const struct measurement *old = find_series(&index, test_name(fresh, new->test), new->metric);
        if (!old || (last_old && old->metric == last_old->metric && new->metric == last_new->metric))
            continue;
        last_old = old;
        last_new = new;
        const enum meaning found = compare_metric_meanings(old->metric, new->metric, is_same_file);
        meaning = MAX(meaning, found);
    }
    arena_release(&arena);
    return meaning;
}

static uint64_t hash_pair(uint64_t hash, const char *a, const char *b)
{
    return hash_string(hash_string(hash, a), b);
}

uint64_t meaning_digest(struct batch_run source)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < source.run->results.measurements.count; i++) {
        const struct measurement *measurement = source.run->results.measurements.items[i];
        const uint64_t series = hash_pair(0, test_name(source, measurement->test), measurement->metric->name);
        sum += hash_pair(series, measurement->metric->unit, "");
    }
    return sum;
}

/* A multiset of a stored run's values, against which a fresh run's values are matched one by one. */
struct value_tally {
    struct arena *arena;
    bool ignores_names; /* a value may have moved to another metric, or to a test with an extended name */
    struct interner keys;
    VEC(size_t) counts;               /* by key */
    size_t matched, unmatched, added; /* unmatched: only in the stored run; added: only in the fresh run */
    bool has_unlikely_match;          /* a value matched that would hardly recur by chance */
    struct interner tests;            /* the stored tests that have a matched value */
};

/* The counter for this value in this series; a new counter starts at 0. */
static size_t *value_counter(struct value_tally *tally, uint64_t series, double value)
{
    uint64_t key[] = {series, 0};
    memcpy(&key[1], &value, sizeof value);
    const uint32_t number = intern_bytes(tally->arena, &tally->keys, key, sizeof key);
    return number < tally->counts.count ? &tally->counts.items[number] : PUSH(tally->arena, &tally->counts);
}

/* Whether the value could be equal by chance: 0, an exact value, whole bytes, or a whole count below 100. */
static bool may_recur(const struct metric *stated, double value)
{
    const struct metric metric = with_guesses(stated);
    const bool is_small_count =
        !*metric.unit && fabs(value) < 100 && !has_word(metric.name, "time|latency|mean|median");
    return value == 0 || metric.exactness == EXACT ||
           (value == trunc(value) && (is_small_count || text_equal(metric.unit, "B")));
}

/* Adds the samples of a stored measurement, or matches those of a fresh one. Minor metrics are skipped: the
 * reader derives them, so they say nothing about the file. */
static void tally_values(struct value_tally *tally, const char *test, const struct measurement *measurement,
                         bool is_stored)
{
    const struct metric *metric = measurement->metric;
    if (metric->importance == IMPORTANCE_MINOR)
        return;
    const uint64_t series =
        hash_pair(hash_pair(0, test, metric->unit), tally->ignores_names ? "" : metric->name, "");
    for (size_t i = 0; i < measurement->samples.count; i++) {
        const double value = measurement->samples.items[i];
        size_t *count = value_counter(tally, series, value);
        if (is_stored) {
            ++*count;
            tally->unmatched++;
        } else if (*count) {
            --*count;
            tally->unmatched--;
            tally->matched++;
            tally->has_unlikely_match = tally->has_unlikely_match || !may_recur(metric, value);
            intern(tally->arena, &tally->tests, test);
        } else {
            tally->added++;
        }
    }
}

/* Matches the samples of `fresh` against those of `stored`; struct value_tally explains `ignores_names`. */
static struct value_tally tally_runs(struct arena *arena, struct batch_run stored, struct batch_run fresh,
                                     bool ignores_names)
{
    const struct test_index index = index_tests(arena, stored);
    const struct results *before = &stored.run->results, *after = &fresh.run->results;
    struct value_tally tally = {.arena = arena, .ignores_names = ignores_names};
    for (size_t i = 0; i < before->measurements.count; i++)
        tally_values(&tally, test_name(stored, before->measurements.items[i]->test),
                     before->measurements.items[i], true);
    for (size_t i = 0; i < after->measurements.count; i++) {
        const char *test = test_name(fresh, after->measurements.items[i]->test);
        tally_values(&tally, ignores_names ? indexed_base_name(arena, &index, test) : test,
                     after->measurements.items[i], false);
    }
    return tally;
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

/* Whether `fresh` has one or more measurements of `stored` and no others, with equal time and meaning. */
static bool is_subset(struct arena *arena, struct batch_run stored, struct batch_run fresh)
{
    const struct test_index index = index_tests(arena, stored);
    const struct results *after = &fresh.run->results;
    bool is_contained = after->measurements.count && stored.run->time == fresh.run->time;
    for (size_t i = 0; is_contained && i < after->measurements.count; i++) {
        const struct measurement *new = after->measurements.items[i];
        const struct measurement *old = find_series(&index, test_name(fresh, new->test), new->metric);
        is_contained = old && measurements_equal(old, new);
    }
    return is_contained && compare_meanings(stored, fresh) == MEANING_SAME;
}

/* Whether `fresh` has only series of `stored`, and fewer samples of them, as a shorter rerun does. */
static bool has_only_fewer_samples(struct arena *arena, struct batch_run stored, struct batch_run fresh)
{
    const struct test_index index = index_tests(arena, stored);
    struct interner seen = {0};
    size_t old_samples = 0, new_samples = 0;
    for (size_t i = 0; i < fresh.run->results.measurements.count; i++) {
        const struct measurement *new = fresh.run->results.measurements.items[i];
        const struct measurement *old = find_series(&index, test_name(fresh, new->test), new->metric);
        if (!old)
            return false;
        const size_t known = seen.keys.count;
        const uintptr_t address = (uintptr_t)old;
        if (intern_bytes(arena, &seen, &address, sizeof address) == known)
            old_samples += old->samples.count;
        new_samples += new->samples.count;
    }
    return new_samples < old_samples;
}

/* Whether `fresh` lacks, or has another status for, a measurement of `stored` that has no values to tally. */
static bool drops_status(struct arena *arena, struct batch_run stored, struct batch_run fresh)
{
    const struct test_index index = index_tests(arena, fresh);
    for (size_t i = 0; i < stored.run->results.measurements.count; i++) {
        const struct measurement *old = stored.run->results.measurements.items[i];
        const struct measurement *new = find_series(&index, test_name(stored, old->test), old->metric);
        if (!old->samples.count && (!new || new->status != old->status))
            return true;
    }
    return false;
}

/* Never RUN_SUBSET. The runs are related if `fresh` keeps every value and status of `stored` in its series.
 * Otherwise results would be dropped or renamed, so the runs must agree beyond chance: in a value unlikely to
 * recur, in half of the tests, and in several values unless they share a series. Even then, a `fresh` that
 * both adds and loses values, or is only a shorter rerun, is unrelated. */
static enum run_overlap classify_by_values(struct arena *arena, struct batch_run stored,
                                           struct batch_run fresh)
{
    const struct value_tally by_name = tally_runs(arena, stored, fresh, false);
    if (by_name.matched && !by_name.unmatched && !drops_status(arena, stored, fresh))
        return by_name.added ? RUN_SUPERSET : RUN_REVISED;
    const struct value_tally loose = tally_runs(arena, stored, fresh, true);
    if (!loose.has_unlikely_match || 2 * loose.tests.keys.count < stored.batch->tests.keys.count ||
        (loose.matched == 1 && !has_counterpart(stored, fresh, SAME_OR_EXTENDED_SERIES)))
        return RUN_UNRELATED;
    if (loose.added)
        return loose.unmatched ? RUN_UNRELATED : RUN_SUPERSET;
    return has_only_fewer_samples(arena, stored, fresh) ? RUN_UNRELATED : RUN_REVISED;
}

/* Whether name, format and time agree. The stored run may lack a time that an older reader missed. */
static bool may_be_same_file(struct batch_run stored, struct batch_run fresh)
{
    return have_same_file_name_and_format(stored, fresh) &&
           (stored.run->time == fresh.run->time || stored.run->time == NO_TIME);
}

enum run_overlap classify_run_overlap(struct batch_run stored, struct batch_run fresh)
{
    struct arena arena = {0};
    enum run_overlap relation = RUN_UNRELATED;
    if (may_be_same_file(stored, fresh))
        relation = is_subset(&arena, stored, fresh) ? RUN_SUBSET : classify_by_values(&arena, stored, fresh);
    arena_release(&arena);
    return relation;
}

bool run_supersedes(struct batch_run stored, struct batch_run fresh)
{
    struct arena arena = {0};
    const bool supersedes =
        may_be_same_file(stored, fresh) && classify_by_values(&arena, stored, fresh) != RUN_UNRELATED;
    arena_release(&arena);
    return supersedes;
}

bool run_is_correction(struct batch_run stored, struct batch_run fresh)
{
    const bool is_same_path = may_be_same_file(stored, fresh) && !text_equal(fresh.batch->source, "stdin") &&
                              paths_may_be_equal(stored.batch->source, fresh.batch->source);
    return (is_same_path && has_counterpart(stored, fresh, SAME_OR_EXTENDED_SERIES)) ||
           run_supersedes(stored, fresh);
}
