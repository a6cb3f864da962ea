#include "src/analysis/compare/pivot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "src/analysis/compare/parameter_name.h"
#include "src/base/intern.h"

enum { MAX_OCCURRENCES = 8 }; /* of a value in a name, that are tried one by one */

/* A test of the run. */
struct member {
    uint32_t test;
    const struct series *first, *end;
    struct test_parameters parameters;
    size_t column;       /* of its value; SIZE_MAX if it has none */
    VEC(uint32_t) stems; /* what its row might be called, the likeliest first */
};

struct members VEC_OF(struct member);

static int compare_members(const void *a, const void *b)
{
    return COMPARE(((const struct member *)a)->test, ((const struct member *)b)->test);
}

/* By id, which is the sequence of their files. */
static struct members members_of(struct arena *arena, const struct series_table *series_table,
                                 const struct test_parameters *parameters)
{
    struct members members = {0};
    for (size_t i = 0; i < series_table->series.count; i++) {
        const struct series *series = &series_table->series.items[i];
        if (!series->sides[0])
            continue;
        if (!members.count || members.items[members.count - 1].test != series->test_id)
            *PUSH(arena, &members) = (struct member){.test = series->test_id, .first = series};
        members.items[members.count - 1].end = series + 1;
    }
    sort_items(members.items, members.count, sizeof *members.items, compare_members);
    for (size_t i = 0, at = 0; i < members.count; i++)
        for (; at < parameters->count && parameters->items[at].test <= members.items[i].test; at++)
            if (parameters->items[at].test == members.items[i].test)
                *PUSH(arena, &members.items[i].parameters) = parameters->items[at];
    return members;
}

static const char *value_of(const struct member *member, const char *key)
{
    for (size_t i = 0; i < member->parameters.count; i++)
        if (text_equal(member->parameters.items[i].key, key))
            return member->parameters.items[i].value;
    return NULL;
}

static int compare_numbers(const void *a, const void *b)
{
    const char *left = *(const char *const *)a, *right = *(const char *const *)b;
    const int order = COMPARE(strtod(left, NULL), strtod(right, NULL));
    return order ? order : strcmp(left, right);
}

static void sort_if_numbers(struct texts *values)
{
    double number;
    for (size_t i = 0; i < values->count; i++)
        if (!number_parse(values->items[i], &number) || !isfinite(number))
            return;
    sort_items(values->items, values->count, sizeof *values->items, compare_numbers);
}

static int compare_parameter_axes(const void *a, const void *b)
{
    return compare_naturally(((const struct parameter_axis *)a)->key,
                             ((const struct parameter_axis *)b)->key);
}

struct parameter_axes parameter_axes_of(struct arena *arena, const struct series_table *series_table,
                                        const struct test_parameters *parameters)
{
    const struct members members = members_of(arena, series_table, parameters);
    struct interner keys = {0}, pairs = {0};
    struct parameter_axes all = {0}, varied = {0};
    for (size_t i = 0; i < members.count; i++)
        for (size_t j = 0; j < members.items[i].parameters.count; j++) {
            const struct test_parameter *parameter = &members.items[i].parameters.items[j];
            const uint32_t number = intern(arena, &keys, parameter->key);
            struct parameter_axis *parameter_axis =
                number < all.count ? &all.items[number] : PUSH(arena, &all);
            const size_t known = pairs.keys.count;
            parameter_axis->key = parameter->key;
            parameter_axis->tests++;
            if (intern(arena, &pairs, arena_printf(arena, "%u %s", number, parameter->value)) == known)
                *PUSH(arena, &parameter_axis->values) = parameter->value;
        }
    for (size_t i = 0; i < all.count; i++) {
        sort_if_numbers(&all.items[i].values);
        if (all.items[i].values.count > 1)
            *PUSH(arena, &varied) = all.items[i];
    }
    sort_items(varied.items, varied.count, sizeof *varied.items, compare_parameter_axes);
    return varied;
}

const struct parameter_axis *parameter_axes_find(const struct parameter_axes *parameter_axes,
                                                 const char *name, struct diag *diag)
{
    const struct parameter_axis *found = NULL;
    size_t prefixed = 0;
    for (size_t i = 0; i < parameter_axes->count; i++) {
        if (text_equal(parameter_axes->items[i].key, name))
            return &parameter_axes->items[i];
        if (strncasecmp(parameter_axes->items[i].key, name, strlen(name)) == 0 && !prefixed++)
            found = &parameter_axes->items[i];
    }
    if (prefixed == 1)
        return found;
    struct arena arena = {0};
    struct texts keys = {0};
    for (size_t i = 0; i < parameter_axes->count; i++)
        *PUSH(&arena, &keys) = parameter_axes->items[i].key;
    diag_set(diag, NOWHERE, "its tests do not differ in a parameter \"%s\"%s%s", name,
             keys.count ? ", but in " : ", nor in any other", texts_join(&arena, &keys, ", "));
    arena_release(&arena);
    return NULL;
}

/* Whether `key` has one value in each column, and not the same in all: as g++ goes with gcc. */
static bool goes_along(struct arena *arena, const struct members *members, size_t columns, const char *key)
{
    const char **values = NEW(arena, const char *, columns), *first = NULL;
    bool varies = false;
    for (const struct member *member = members->items; member < members->items + members->count; member++) {
        const char *value = member->column < columns ? value_of(member, key) : NULL;
        if (!value)
            continue;
        if (values[member->column] && !text_equal(values[member->column], value))
            return false;
        values[member->column] = value;
        first = first ? first : value;
        varies = varies || !text_equal(first, value);
    }
    return varies;
}

/* Every stem that any test proposes, and how many do. */
struct ballot {
    struct arena *arena;
    struct interner stems;
    VEC(size_t) votes;
};

static void propose(struct ballot *ballot, struct member *member, const char *stem)
{
    const uint32_t number = intern(ballot->arena, &ballot->stems, stem);
    for (size_t i = 0; i < member->stems.count; i++)
        if (member->stems.items[i] == number)
            return;
    *PUSH(ballot->arena, &member->stems) = number;
    ++*(number < ballot->votes.count ? &ballot->votes.items[number] : PUSH(ballot->arena, &ballot->votes));
}

/* A flag that is off is not in the name, whose zeros are then those of other parameters. */
static void propose_stems(struct ballot *ballot, struct member *member, const char *key,
                          const struct texts *companions)
{
    struct arena *arena = ballot->arena;
    const char *name = member->first->test, *value = value_of(member, key);
    const char *stem = stem_without_key(arena, name, key, value);
    if (stem) {
        propose(ballot, member, stem);
        return;
    }
    if (text_equal(value, "0"))
        propose(ballot, member, name);
    for (size_t i = 0; i < companions->count; i++) {
        const char *own = value_of(member, companions->items[i]);
        stem = own ? stem_without_value(arena, name, own, EVERY_OCCURRENCE) : NULL;
        name = stem ? stem : name;
    }
    stem = stem_without_value(arena, name, value, EVERY_OCCURRENCE);
    propose(ballot, member, stem ? stem : name);
    for (size_t i = 0; i < MAX_OCCURRENCES && (stem = stem_without_value(arena, name, value, i)); i++)
        propose(ballot, member, stem);
}

/* In "sum 2 2" only the other tests can tell which 2 is the parameter's. */
static const char *elected_stem(const struct ballot *ballot, const struct member *member)
{
    uint32_t best = member->stems.items[0];
    for (size_t i = 1; i < member->stems.count; i++)
        if (ballot->votes.items[member->stems.items[i]] >= MAX(ballot->votes.items[best], 2))
            best = member->stems.items[i];
    return ballot->stems.keys.items[best].text;
}

static struct ballot hold_ballot(struct arena *arena, struct members *members,
                                 const struct parameter_axes *parameter_axes,
                                 const struct parameter_axis *parameter_axis)
{
    struct interner columns = {0};
    for (size_t i = 0; i < parameter_axis->values.count; i++)
        intern(arena, &columns, parameter_axis->values.items[i]);
    for (size_t i = 0; i < members->count; i++) {
        const char *value = value_of(&members->items[i], parameter_axis->key);
        members->items[i].column = value ? intern(arena, &columns, value) : SIZE_MAX;
    }
    struct texts companions = {0};
    for (size_t i = 0; i < parameter_axes->count; i++)
        if (!text_equal(parameter_axes->items[i].key, parameter_axis->key) &&
            parameter_axes->items[i].tests == parameter_axis->tests &&
            goes_along(arena, members, parameter_axis->values.count, parameter_axes->items[i].key))
            *PUSH(arena, &companions) = parameter_axes->items[i].key;
    struct ballot ballot = {.arena = arena};
    for (size_t i = 0; i < members->count; i++)
        if (members->items[i].column < parameter_axis->values.count)
            propose_stems(&ballot, &members->items[i], parameter_axis->key, &companions);
    return ballot;
}

struct turning {
    struct arena *arena;
    struct series_table series_table;
    struct interner tests, series;
};

/* False if another test has that place already. Tests of one binary differ all the same, so no hash stays. */
static bool place_side(struct turning *turning, const char *stem, const struct series *source, size_t column)
{
    struct arena *arena = turning->arena;
    struct series_table *series_table = &turning->series_table;
    const uint32_t test = intern(arena, &turning->tests, stem);
    const uint32_t number =
        intern(arena, &turning->series, arena_printf(arena, "%u %s", test, source->metric->name));
    if (number == series_table->series.count)
        *PUSH(arena, &series_table->series) =
            (struct series){stem, test, source->metric,
                            .sides = NEW(arena, struct measurement *, series_table->run_set_count)};
    struct measurement **side = &series_table->series.items[number].sides[column];
    if (*side)
        return false;
    *side = memcpy(NEW(arena, struct measurement, 1), source->sides[0], sizeof **side);
    (*side)->test = source->test_id;
    (*side)->hash = NULL;
    return true;
}

static int compare_stems(const void *a, const void *b)
{
    const struct series *left = a, *right = b;
    const int order = compare_naturally(left->test, right->test);
    return order ? order : compare_naturally(left->metric->name, right->metric->name);
}

struct series_table pivot_series_table(struct arena *arena, const struct series_table *series_table,
                                       const struct test_parameters *parameters,
                                       const struct parameter_axis *parameter_axis)
{
    const size_t count = parameter_axis->values.count;
    const struct run_entry *run = run_set_runs(series_table->run_sets[0]).first;
    struct run_set *run_sets = NEW(arena, struct run_set, count);
    for (size_t i = 0; i < count; i++)
        run_sets[i] = series_table->run_sets[0];
    struct members members = members_of(arena, series_table, parameters);
    const struct parameter_axes parameter_axes = parameter_axes_of(arena, series_table, parameters);
    const struct ballot ballot = hold_ballot(arena, &members, &parameter_axes, parameter_axis);
    struct turning turning = {
        arena, .series_table = {.run_sets = run_sets, .run_set_count = count, .recent = {run, run}}};
    for (size_t i = 0; i < members.count; i++) {
        const struct member *member = &members.items[i];
        for (const struct series *series = member->first; member->stems.count && series < member->end;
             series++)
            if (series->sides[0] &&
                !place_side(&turning, elected_stem(&ballot, member), series, member->column))
                place_side(&turning, series->test, series, member->column);
    }
    sort_items(turning.series_table.series.items, turning.series_table.series.count, sizeof(struct series),
               compare_stems);
    return turning.series_table;
}
