#include "src/analysis/compare/pivot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "src/analysis/compare/parameter_name.h"
#include "src/base/intern.h"
#include "src/base/suggest.h"

enum { MAX_OCCURRENCES = 8 }; /* of a value in a name, that are tried one at a time */

struct pivot_test {
    uint32_t id;
    const struct series *first, *end; /* the range of its series in the table */
    struct test_parameters parameters;
    size_t column;           /* of the test's value on the axis; SIZE_MAX if it has none */
    VEC(uint32_t) row_names; /* the numbers of the names that its row could have, the likeliest first */
};

struct pivot_tests VEC_OF(struct pivot_test);

static int compare_test_ids(const void *a, const void *b)
{
    return COMPARE(((const struct pivot_test *)a)->id, ((const struct pivot_test *)b)->id);
}

/* The tests of the table's first run set, with their parameters. Sorted by id, which follows their files. */
static struct pivot_tests list_tests(struct arena *arena, const struct series_table *table,
                                     const struct test_parameters *parameters)
{
    struct pivot_tests tests = {0};
    for (size_t i = 0; i < table->series.count; i++) {
        const struct series *series = &table->series.items[i];
        if (!series->sides[0])
            continue;
        if (!tests.count || tests.items[tests.count - 1].id != series->test_id)
            *PUSH(arena, &tests) = (struct pivot_test){.id = series->test_id, .first = series};
        tests.items[tests.count - 1].end = series + 1;
    }
    sort_items(tests.items, tests.count, sizeof *tests.items, compare_test_ids);
    for (size_t i = 0, at = 0; i < tests.count; i++)
        for (; at < parameters->count && parameters->items[at].test <= tests.items[i].id; at++)
            if (parameters->items[at].test == tests.items[i].id)
                *PUSH(arena, &tests.items[i].parameters) = parameters->items[at];
    return tests;
}

static const char *parameter_value(const struct pivot_test *test, const char *key)
{
    for (size_t i = 0; i < test->parameters.count; i++)
        if (text_equal(test->parameters.items[i].key, key))
            return test->parameters.items[i].value;
    return NULL;
}

static int compare_numbers(const void *a, const void *b)
{
    const char *left = *(const char *const *)a, *right = *(const char *const *)b;
    const int sign = COMPARE(strtod(left, NULL), strtod(right, NULL));
    return sign ? sign : strcmp(left, right);
}

static void sort_if_numbers(struct texts *values)
{
    double number;
    for (size_t i = 0; i < values->count; i++)
        if (!number_parse(values->items[i], &number) || !isfinite(number))
            return;
    sort_items(values->items, values->count, sizeof *values->items, compare_numbers);
}

static int compare_axis_keys(const void *a, const void *b)
{
    const struct parameter_axis *left = a, *right = b;
    return compare_naturally(left->key, right->key);
}

struct parameter_axes list_parameter_axes(struct arena *arena, const struct series_table *table,
                                          const struct test_parameters *parameters)
{
    const struct pivot_tests tests = list_tests(arena, table, parameters);
    struct interner keys = {0}, pairs = {0};
    struct parameter_axes all = {0}, varied = {0};
    for (size_t i = 0; i < tests.count; i++)
        for (size_t j = 0; j < tests.items[i].parameters.count; j++) {
            const struct test_parameter *parameter = &tests.items[i].parameters.items[j];
            const uint32_t number = intern(arena, &keys, parameter->key);
            struct parameter_axis *axis = number < all.count ? &all.items[number] : PUSH(arena, &all);
            const size_t known = pairs.keys.count;
            axis->key = parameter->key;
            axis->tests++;
            if (intern(arena, &pairs, arena_printf(arena, "%u %s", number, parameter->value)) == known)
                *PUSH(arena, &axis->values) = parameter->value;
        }
    for (size_t i = 0; i < all.count; i++) {
        sort_if_numbers(&all.items[i].values);
        if (all.items[i].values.count > 1)
            *PUSH(arena, &varied) = all.items[i];
    }
    sort_items(varied.items, varied.count, sizeof *varied.items, compare_axis_keys);
    return varied;
}

const struct parameter_axis *parameter_axes_find(const struct parameter_axes *axes, const char *name,
                                                 struct diag *diag)
{
    const struct parameter_axis *found = NULL;
    size_t prefixed = 0;
    for (size_t i = 0; i < axes->count; i++) {
        if (text_equal(axes->items[i].key, name))
            return &axes->items[i];
        if (strncasecmp(axes->items[i].key, name, strlen(name)) == 0 && !prefixed++)
            found = &axes->items[i];
    }
    if (prefixed == 1)
        return found;
    struct arena arena = {0};
    struct texts keys = {0};
    for (size_t i = 0; i < axes->count; i++)
        *PUSH(&arena, &keys) = axes->items[i].key;
    const char *question = did_you_mean(&arena, name, &keys, NULL);
    diag_set(diag, NOWHERE, "its tests do not differ in a parameter \"%s\"%s%s", name,
             question     ? "; "
             : keys.count ? ", but in "
                          : ", nor in any other",
             question ? question : texts_join(&arena, &keys, ", "));
    arena_release(&arena);
    return NULL;
}

/* Whether the parameter `key` has one value in each column, and not the same in all: as g++ goes with gcc. */
static bool depends_on_column(struct arena *arena, const struct pivot_tests *tests, size_t columns,
                              const char *key)
{
    const char **values = NEW(arena, const char *, columns), *first = NULL;
    bool varies = false;
    for (const struct pivot_test *test = tests->items; test < tests->items + tests->count; test++) {
        const char *value = test->column < columns ? parameter_value(test, key) : NULL;
        if (!value)
            continue;
        if (values[test->column] && !text_equal(values[test->column], value))
            return false;
        values[test->column] = value;
        first = first ? first : value;
        varies = varies || !text_equal(first, value);
    }
    return varies;
}

/* Every name that the row of any test could have, and for each name, how many tests could have it. */
struct votes {
    struct arena *arena;
    struct interner names;
    VEC(size_t) counts;
};

static void vote_once(struct votes *votes, struct pivot_test *test, const char *row_name)
{
    const uint32_t number = intern(votes->arena, &votes->names, row_name);
    for (size_t i = 0; i < test->row_names.count; i++)
        if (test->row_names.items[i] == number)
            return;
    *PUSH(votes->arena, &test->row_names) = number;
    ++*(number < votes->counts.count ? &votes->counts.items[number] : PUSH(votes->arena, &votes->counts));
}

/* Votes for the test's name without the parameter `key`. If the name lacks the key, votes for each way of
 * starring out its value and those of `dependent_keys`; for a 0, a flag that is off, also the whole name. */
static void vote_for_row_names(struct votes *votes, struct pivot_test *test, const char *key,
                               const struct texts *dependent_keys)
{
    struct arena *arena = votes->arena;
    const char *name = test->first->test, *value = parameter_value(test, key);
    const char *shorter = name_without_parameter(arena, name, key, value);
    if (shorter) {
        vote_once(votes, test, shorter);
        return;
    }
    if (text_equal(value, "0"))
        vote_once(votes, test, name);
    for (size_t i = 0; i < dependent_keys->count; i++) {
        const char *dependent = parameter_value(test, dependent_keys->items[i]);
        shorter = dependent ? name_without_value(arena, name, dependent, EVERY_OCCURRENCE) : NULL;
        name = shorter ? shorter : name;
    }
    shorter = name_without_value(arena, name, value, EVERY_OCCURRENCE);
    vote_once(votes, test, shorter ? shorter : name);
    for (size_t i = 0; i < MAX_OCCURRENCES && (shorter = name_without_value(arena, name, value, i)); i++)
        vote_once(votes, test, shorter);
}

/* The test's row name with most votes: in "sum 2 2", only other tests can tell which 2 is the parameter. */
static const char *choose_row_name(const struct votes *votes, const struct pivot_test *test)
{
    uint32_t best = test->row_names.items[0];
    for (size_t i = 1; i < test->row_names.count; i++)
        if (votes->counts.items[test->row_names.items[i]] >= MAX(votes->counts.items[best], 2))
            best = test->row_names.items[i];
    return votes->names.keys.items[best].text;
}

/* Sets each test's column, and collects the votes of the tests that have one. */
static struct votes collect_votes(struct arena *arena, struct pivot_tests *tests,
                                  const struct parameter_axes *axes, const struct parameter_axis *axis)
{
    struct interner columns = {0};
    for (size_t i = 0; i < axis->values.count; i++)
        intern(arena, &columns, axis->values.items[i]);
    for (size_t i = 0; i < tests->count; i++) {
        const char *value = parameter_value(&tests->items[i], axis->key);
        tests->items[i].column = value ? intern(arena, &columns, value) : SIZE_MAX;
    }
    struct texts dependent_keys = {0};
    for (size_t i = 0; i < axes->count; i++)
        if (!text_equal(axes->items[i].key, axis->key) && axes->items[i].tests == axis->tests &&
            depends_on_column(arena, tests, axis->values.count, axes->items[i].key))
            *PUSH(arena, &dependent_keys) = axes->items[i].key;
    struct votes votes = {.arena = arena};
    for (size_t i = 0; i < tests->count; i++)
        if (tests->items[i].column < axis->values.count)
            vote_for_row_names(&votes, &tests->items[i], axis->key, &dependent_keys);
    return votes;
}

struct pivot {
    struct arena *arena;
    struct series_table table;
    struct interner tests, series; /* number the row names, and the table's series */
};

/* Copies the measurement of `source` into a column of the row, which is added if new. Returns false if
 * another test is there already. The copy has no hash, since tests of one binary differ all the same. */
static bool add_side(struct pivot *pivot, const char *row_name, const struct series *source, size_t column)
{
    struct arena *arena = pivot->arena;
    struct series_table *table = &pivot->table;
    const uint32_t test = intern(arena, &pivot->tests, row_name);
    const uint32_t row =
        intern(arena, &pivot->series, arena_printf(arena, "%u %s", test, source->metric->name));
    if (row == table->series.count)
        *PUSH(arena, &table->series) = (struct series){
            row_name, test, source->metric, .sides = NEW(arena, struct measurement *, table->run_set_count)};
    struct measurement **side = &table->series.items[row].sides[column];
    if (*side)
        return false;
    *side = memcpy(NEW(arena, struct measurement, 1), source->sides[0], sizeof **side);
    (*side)->test = source->test_id;
    (*side)->hash = NULL;
    return true;
}

static int compare_by_test_and_metric(const void *a, const void *b)
{
    const struct series *left = a, *right = b;
    const int sign = compare_naturally(left->test, right->test);
    return sign ? sign : compare_naturally(left->metric->name, right->metric->name);
}

struct series_table pivot_series_table(struct arena *arena, const struct series_table *table,
                                       const struct test_parameters *parameters,
                                       const struct parameter_axis *axis)
{
    const size_t count = axis->values.count;
    const struct run_entry *run = run_set_runs(table->run_sets[0]).first;
    struct run_set *run_sets = NEW(arena, struct run_set, count);
    for (size_t i = 0; i < count; i++)
        run_sets[i] = table->run_sets[0];
    struct pivot_tests tests = list_tests(arena, table, parameters);
    const struct parameter_axes axes = list_parameter_axes(arena, table, parameters);
    const struct votes votes = collect_votes(arena, &tests, &axes, axis);
    struct pivot pivot = {arena, .table = {run_sets, count, .recent = {run, run}}};
    for (const struct pivot_test *test = tests.items; test < tests.items + tests.count; test++)
        for (const struct series *series = test->first; test->row_names.count && series < test->end; series++)
            if (series->sides[0] && !add_side(&pivot, choose_row_name(&votes, test), series, test->column))
                add_side(&pivot, series->test, series, test->column);
    struct series *rows = pivot.table.series.items;
    sort_items(rows, pivot.table.series.count, sizeof *rows, compare_by_test_and_metric);
    return pivot.table;
}
