#include "src/import/csv/test_names.h"

#include <math.h>
#include <string.h>

struct named_key {
    const struct csv_column *column;
    const char *name;
};

struct keys VEC_OF(struct named_key);

/* A key's name in a test's name: "Param: n" of JMH gives "n", and "Batch size (KiB)" gives "batch_size". */
static const char *key_name(struct arena *arena, const struct title *title)
{
    const char *name = title->name + (starts_with(title->name, "param: ") ? strlen("param: ") : 0);
    char *key = arena_copy(arena, name);
    for (char *space = key; (space = strchr(space, ' '));)
        *space = '_';
    return key;
}

static int compare_names_then_columns(const void *a, const void *b)
{
    const struct named_key *left = a, *right = b;
    const int sign = compare_naturally(left->name, right->name);
    return sign ? sign : COMPARE(left->column, right->column);
}

/* The key columns by name, so that a file's order of columns does not change its tests' names. */
static struct keys sorted_keys(const struct csv_table *table)
{
    struct keys keys = {0};
    FOR_EACH_COLUMN(column, table)
        if (column->use == USE_KEY)
            *PUSH(table->arena, &keys) = (struct named_key){column, key_name(table->arena, &column->title)};
    sort_items(keys.items, keys.count, sizeof *keys.items, compare_names_then_columns);
    return keys;
}

/* A key's cell, with a number in one spelling: "1,000" and "1000.0" give "1000", and "0,5" gives "0.5". */
static const char *key_value(const struct csv_table *table, uint32_t row, const struct csv_column *column)
{
    const char *text = csv_name(table, row, column);
    struct value value = value_read(table->arena, &table->dialect, text);
    if (value.kind == VALUE_AMBIGUOUS && ends_with(text, "000")) /* nobody writes a parameter of 1 as 1,000 */
        value =
            value_read(table->arena, &(struct dialect){.decimal_mark = strchr(text, ',') ? '.' : ','}, text);
    if (value.kind != VALUE_NUMBER || *value.unit || !is_digit(text[strlen(text) - 1]) ||
        !isnan(value.deviation))
        return text;
    if (value.number == floor(value.number) && fabs(value.number) < 1e15 && !column->cells.texts)
        return arena_printf(table->arena, "%.0f", value.number);
    char *copy = arena_copy(table->arena, text), *comma = strchr(copy, ',');
    if (comma && !strchr(copy, '.') && !column->cells.texts)
        *comma = '.';
    return copy;
}

/* "NAME KEY=VALUE ...", without empty keys. "" if the name cell is empty; "benchmark" if there is no column
 * of names and the row has no key. */
static const char *row_test_name(const struct csv_table *table, const struct keys *keys, uint32_t row)
{
    const char *name = csv_name(table, row, table->labels[LABEL_TEST]);
    if (table->labels[LABEL_TEST] && (!*name || !keys->count))
        return name;
    struct texts parts = {0};
    if (*name)
        *PUSH(table->arena, &parts) = name;
    for (size_t i = 0; i < keys->count; i++)
        if (*csv_text(table, row, keys->items[i].column))
            *PUSH(table->arena, &parts) = arena_printf(table->arena, "%s=%s", keys->items[i].name,
                                                       key_value(table, row, keys->items[i].column));
    return parts.count ? texts_join(table->arena, &parts, " ") : "benchmark";
}

/* Records each test's keys in one run of each machine, as the cache keeps them for each machine. */
static void add_test_parameters(const struct csv_table *table, const struct keys *keys,
                                const struct row_tests *tests, const struct row_runs *runs)
{
    struct arena *arena = table->arena;
    const struct row_groups pairs = csv_group_by(arena, table, tests->groups, table->labels[LABEL_MACHINE]);
    bool *is_done = NEW(arena, bool, pairs.count);
    for (uint32_t row = 0; row < table->row_count; row++) {
        const uint32_t test = tests->numbers[tests->groups.of_row[row]];
        struct run *run = runs->runs[runs->groups.of_row[row] * runs->per_group];
        for (size_t i = 0; test != NO_TEST && !is_done[pairs.of_row[row]] && i < keys->count; i++)
            if (*csv_text(table, row, keys->items[i].column))
                *PUSH(arena, &run->test_parameters) = (struct test_parameter){
                    test, keys->items[i].name, key_value(table, row, keys->items[i].column)};
        is_done[pairs.of_row[row]] = true;
    }
}

/* Adds a test for each group of rows with equal name and keys; merges groups that get the same name. */
static struct row_tests number_tests(const struct csv_table *table, const struct keys *keys,
                                     struct row_groups spellings)
{
    struct arena *arena = table->arena;
    uint32_t *of_row = NEW(arena, uint32_t, table->row_count),
             *numbers = NEW(arena, uint32_t, spellings.count);
    uint32_t *of_spelling = NEW(arena, uint32_t, spellings.count), count = 0,
             nameless = 0; /* these three hold a group's number plus 1, or 0 */
    uint32_t *of_number = NEW(arena, uint32_t, table->sink->batch.tests.keys.count + spellings.count);
    for (uint32_t row = 0; row < table->row_count; row++) {
        uint32_t *group = &of_spelling[spellings.of_row[row]];
        if (!*group) {
            const char *name = row_test_name(table, keys, row);
            const uint32_t number = *name ? sink_intern_test(table->sink, name) : NO_TEST;
            uint32_t *known = *name ? &of_number[number] : &nameless;
            *group = *known = *known ? *known : ++count;
            numbers[*group - 1] = number;
        }
        of_row[row] = *group - 1;
    }
    return (struct row_tests){{of_row, table->row_count, count}, numbers};
}

struct row_tests tests_create(const struct csv_table *table, const struct row_runs *runs)
{
    const struct keys keys = sorted_keys(table);
    struct row_groups spellings = csv_distinct(table->arena, table, table->labels[LABEL_TEST]).groups;
    for (size_t i = 0; i < keys.count; i++)
        spellings = csv_group_by(table->arena, table, spellings, keys.items[i].column);
    const struct row_tests tests = number_tests(table, &keys, spellings);
    if (keys.count)
        add_test_parameters(table, &keys, &tests, runs);
    return tests;
}
