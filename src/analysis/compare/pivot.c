#include "src/analysis/compare/pivot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "src/base/intern.h"
#include "src/analysis/compare/parameter_name.h"

enum { MOST_OCCURRENCES = 8 }; /* of a value in a name, that are tried one by one */

/* A test of the run. */
struct member {
    uint32_t test;
    const struct series *first, *end;
    struct test_parameters parameters;
    size_t column;       /* of its value; SIZE_MAX if it has none */
    VEC(uint32_t) stems; /* what its row might be called, the likeliest first */
};

struct members {
    struct member *items;
    size_t count, capacity;
};

static int compare_members(const void *a, const void *b)
{
    return COMPARE(((const struct member *)a)->test, ((const struct member *)b)->test);
}

/* By id, which is the sequence of their files. */
static struct members members_of(struct arena *arena, const struct lineup *lineup,
                                 const struct test_parameters *parameters)
{
    struct members members = {0};
    for (size_t i = 0; i < lineup->series.count; i++) {
        const struct series *series = &lineup->series.items[i];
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

static int compare_facets(const void *a, const void *b)
{
    return compare_naturally(((const struct facet *)a)->key, ((const struct facet *)b)->key);
}

struct facets facets_of(struct arena *arena, const struct lineup *lineup,
                        const struct test_parameters *parameters)
{
    const struct members members = members_of(arena, lineup, parameters);
    struct interner keys = {0}, pairs = {0};
    struct facets all = {0}, varied = {0};
    for (size_t i = 0; i < members.count; i++)
        for (size_t j = 0; j < members.items[i].parameters.count; j++) {
            const struct test_parameter *parameter = &members.items[i].parameters.items[j];
            const uint32_t number = intern(arena, &keys, parameter->key);
            struct facet *facet = number < all.count ? &all.items[number] : PUSH(arena, &all);
            const size_t known = pairs.keys.count;
            facet->key = parameter->key;
            facet->tests++;
            if (intern(arena, &pairs, arena_printf(arena, "%u %s", number, parameter->value)) == known)
                *PUSH(arena, &facet->values) = parameter->value;
        }
    for (size_t i = 0; i < all.count; i++) {
        sort_if_numbers(&all.items[i].values);
        if (all.items[i].values.count > 1)
            *PUSH(arena, &varied) = all.items[i];
    }
    sort_items(varied.items, varied.count, sizeof *varied.items, compare_facets);
    return varied;
}

const struct facet *facets_find(const struct facets *facets, const char *name, struct diag *diag)
{
    const struct facet *found = NULL;
    size_t prefixed = 0;
    for (size_t i = 0; i < facets->count; i++) {
        if (text_equal(facets->items[i].key, name))
            return &facets->items[i];
        if (strncasecmp(facets->items[i].key, name, strlen(name)) == 0 && !prefixed++)
            found = &facets->items[i];
    }
    if (prefixed == 1)
        return found;
    struct arena arena = {0};
    struct texts keys = {0};
    for (size_t i = 0; i < facets->count; i++)
        *PUSH(&arena, &keys) = facets->items[i].key;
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
    for (size_t i = 0; i < MOST_OCCURRENCES && (stem = stem_without_value(arena, name, value, i)); i++)
        propose(ballot, member, stem);
}

/* In "sum 2 2" only the other tests can tell which 2 is the parameter's. */
static const char *elected_stem(const struct ballot *ballot, const struct member *member)
{
    uint32_t best = member->stems.items[0];
    for (size_t i = 1; i < member->stems.count; i++)
        if (ballot->votes.items[member->stems.items[i]] >= GREATER(ballot->votes.items[best], 2))
            best = member->stems.items[i];
    return ballot->stems.keys.items[best].text;
}

static struct ballot hold_ballot(struct arena *arena, struct members *members, const struct facets *facets,
                                 const struct facet *facet)
{
    struct interner columns = {0};
    for (size_t i = 0; i < facet->values.count; i++)
        intern(arena, &columns, facet->values.items[i]);
    for (size_t i = 0; i < members->count; i++) {
        const char *value = value_of(&members->items[i], facet->key);
        members->items[i].column = value ? intern(arena, &columns, value) : SIZE_MAX;
    }
    struct texts companions = {0};
    for (size_t i = 0; i < facets->count; i++)
        if (!text_equal(facets->items[i].key, facet->key) && facets->items[i].tests == facet->tests &&
            goes_along(arena, members, facet->values.count, facets->items[i].key))
            *PUSH(arena, &companions) = facets->items[i].key;
    struct ballot ballot = {.arena = arena};
    for (size_t i = 0; i < members->count; i++)
        if (members->items[i].column < facet->values.count)
            propose_stems(&ballot, &members->items[i], facet->key, &companions);
    return ballot;
}

struct turning {
    struct arena *arena;
    struct lineup lineup;
    struct interner tests, series;
};

/* False if another test has that place already. Tests of one binary differ all the same, so no hash stays. */
static bool place_side(struct turning *turning, const char *stem, const struct series *source, size_t column)
{
    struct arena *arena = turning->arena;
    struct lineup *lineup = &turning->lineup;
    const uint32_t test = intern(arena, &turning->tests, stem);
    const uint32_t number =
        intern(arena, &turning->series, arena_printf(arena, "%u %s", test, source->quantity->metric));
    if (number == lineup->series.count)
        *PUSH(arena, &lineup->series) = (struct series){
            stem, test, source->quantity, .sides = NEW(arena, struct measurement *, lineup->pick_count)};
    struct measurement **side = &lineup->series.items[number].sides[column];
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
    return order ? order : compare_naturally(left->quantity->metric, right->quantity->metric);
}

struct lineup pivot_lineup(struct arena *arena, const struct lineup *lineup,
                           const struct test_parameters *parameters, const struct facet *facet)
{
    const size_t count = facet->values.count;
    const struct run_entry *run = pick_runs(lineup->picks[0]).first;
    struct pick *picks = NEW(arena, struct pick, count);
    for (size_t i = 0; i < count; i++)
        picks[i] = lineup->picks[0];
    struct members members = members_of(arena, lineup, parameters);
    const struct facets facets = facets_of(arena, lineup, parameters);
    const struct ballot ballot = hold_ballot(arena, &members, &facets, facet);
    struct turning turning = {arena, .lineup = {.picks = picks, .pick_count = count, .recent = {run, run}}};
    for (size_t i = 0; i < members.count; i++) {
        const struct member *member = &members.items[i];
        for (const struct series *series = member->first; member->stems.count && series < member->end;
             series++)
            if (series->sides[0] &&
                !place_side(&turning, elected_stem(&ballot, member), series, member->column))
                place_side(&turning, series->test, series, member->column);
    }
    sort_items(turning.lineup.series.items, turning.lineup.series.count, sizeof(struct series),
               compare_stems);
    return turning.lineup;
}
