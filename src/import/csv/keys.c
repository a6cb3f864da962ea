#include "src/import/csv/keys.h"

#include "src/base/suggest.h"
#include "src/import/csv/key_rules.h"
#include "src/import/csv/labels.h"
#include "src/import/csv/runs.h"
#include "src/import/files/file.h"

enum { MAX_KEYS = 64, MAX_COUNTERS = 4 }; /* columns such as "trial" that make the `repetitions` */

static bool add_key(struct key_search *search, struct csv_column *column, struct diag *diag)
{
    column->use = USE_KEY;
    search->tests = csv_group_by(search->arena, search->table, search->tests, column);
    search->samples = csv_group_by(search->arena, search->table, search->samples, column);
    return ++search->key_count <= MAX_KEYS ||
           FAIL(diag, source_locate(search->table->source, column->at),
                "more than the limit of %d columns that tell a test's rows apart", MAX_KEYS);
}

/* Groups the rows by the dimension of their unit cell, so that ms and s go together but bytes apart. */
static struct row_groups group_by_dimension(struct arena *arena, const struct csv_table *table)
{
    const struct distinct_cells units = csv_distinct(arena, table, table->labels[LABEL_UNIT]);
    struct interner dimensions = {0};
    uint32_t *of_unit = NEW(arena, uint32_t, units.groups.count),
             *of_row = NEW(arena, uint32_t, table->row_count);
    for (uint32_t i = 0; i < units.groups.count; i++)
        of_unit[i] = intern(arena, &dimensions, unit_parse(arena, units.texts.keys.items[i].text).base);
    for (uint32_t row = 0; row < table->row_count; row++)
        of_row[row] = of_unit[units.groups.of_row[row]];
    return (struct row_groups){of_row, table->row_count, (uint32_t)dimensions.keys.count};
}

/* Fills in the search's groups and columns, and adds the keys that were found before or that --key names. */
static bool start_search(struct key_search *search, struct diag *diag)
{
    static const enum label identity[] = {LABEL_TEST, LABEL_MACHINE, LABEL_METRIC, LABEL_STATISTIC};
    struct csv_table *table = search->table;
    struct row_groups orders;
    if (!runs_group_by_order(search->arena, table, &orders, diag))
        return false;
    search->tests = group_by_dimension(search->arena, table);
    for (size_t i = 0; i < COUNT_OF(identity); i++)
        search->tests = csv_group_by(search->arena, table, search->tests, table->labels[identity[i]]);
    search->tests = runs_group_by_machine_parameters(search->arena, table, search->tests);
    search->samples = groups_intersect(search->arena, search->tests, orders);
    size_t counters = 0;
    FOR_EACH_COLUMN(column, table) {
        const bool is_numeric = column->use == USE_UNDECIDED && column->cells.numbers;
        if (!search->first_measured &&
            ((is_numeric && has_measured_title_or_unit(column)) || column == table->labels[LABEL_VALUE]))
            search->first_measured = column;
        search->last_numeric = is_numeric ? column : search->last_numeric;
        if (column->title.topic == TOPIC_REPETITION && !column->cells.fractions && counters++ < MAX_COUNTERS)
            search->repetitions = search->repetitions.count
                                      ? csv_group_by(search->arena, table, search->repetitions, column)
                                      : csv_distinct(search->arena, table, column).groups;
    }
    FOR_EACH_COLUMN(column, table)
        if ((column->use == USE_KEY || (column->use == USE_UNDECIDED &&
                                        title_is_among(&column->title, &table->source->options->keys))) &&
            !add_key(search, column, diag))
            return false;
    return true;
}

/* Whether the column is undecided, or a "hash" that may not be a binary's; never if --no-key names it. */
static bool could_be_key(const struct csv_table *table, const struct csv_column *column)
{
    return (column->use == USE_UNDECIDED || (column == table->labels[LABEL_HASH] && !csv_is_export(table) &&
                                             !(table->labels[LABEL_ORDER] && table->labels[LABEL_RUN]))) &&
           !title_is_among(&column->title, &table->source->options->non_keys);
}

static bool fail_unclear(const struct csv_table *table, const struct csv_column *column, struct diag *diag)
{
    const char *word = shell_quote(table->arena, column->title.text);
    return FAIL(
        diag, source_locate(table->source, column->at),
        "the column \"%.60s\" differs between the rows of one test; say --key %s if it is a parameter, or "
        "--no-key %s if those rows are repeats",
        column->title.text, word, word);
}

/* Makes the column a key, a run parameter, or the table's order or time label; a "hash" then stops being the
 * hash label. Does nothing for NOT_KEY, and fails for UNCLEAR. */
static bool apply_decision(struct key_search *search, struct csv_column *column, enum key_decision decision,
                           struct diag *diag)
{
    struct csv_table *table = search->table;
    if (decision == UNCLEAR)
        return fail_unclear(table, column, diag);
    if (decision != NOT_KEY && column == table->labels[LABEL_HASH])
        label_set(table, LABEL_HASH, NULL);
    if (decision == ORDER_COLUMN || decision == TIME_COLUMN)
        label_set(table, decision == ORDER_COLUMN ? LABEL_ORDER : LABEL_TIME, column);
    if (decision == CONSTANT_PARAMETER)
        column->use = USE_RUN_PARAMETER;
    return decision != KEY || add_key(search, column, diag);
}

/* Decides the possible keys for which key_is_decided_early() gives `is_early`. Stops and sets `found_label`
 * if a column turns out to hold the orders or times, since all groups then change. */
static bool decide_columns(struct key_search *search, bool is_early, bool *found_label, struct diag *diag)
{
    struct csv_table *table = search->table;
    FOR_EACH_COLUMN(column, table) {
        if (*found_label || !could_be_key(table, column) || key_is_decided_early(search, column) != is_early)
            continue;
        struct arena scratch = {0};
        const enum key_decision decision = key_decide(search, column, &scratch);
        arena_release(&scratch);
        if (!apply_decision(search, column, decision, diag))
            return false;
        *found_label = decision == ORDER_COLUMN || decision == TIME_COLUMN;
    }
    return true;
}

/* Whether a search is needed: keys are stated, or a column other than the only measurement is undecided. */
static bool has_possible_key(const struct csv_table *table)
{
    size_t candidates = 0, measured = 0;
    FOR_EACH_COLUMN(column, table) {
        candidates += could_be_key(table, column);
        measured +=
            could_be_key(table, column) && column->title.topic == TOPIC_MEASURED && column->cells.numbers;
    }
    return candidates > MIN(measured, 1) || table->source->options->keys.count > 0;
}

/* Fails if --key names no column. Members of a folder are exempt, as their columns may differ. */
static bool check_stated_keys(const struct csv_table *table, struct diag *diag)
{
    const struct source *source = table->source;
    const struct texts *keys = &source->options->keys;
    for (size_t i = 0; i < keys->count && !(source->file && source->file->is_member); i++) {
        struct texts titles = {0};
        bool is_found = false;
        FOR_EACH_COLUMN(column, table) {
            is_found = is_found || title_is_among(&column->title, &(struct texts){&keys->items[i], 1, 1});
            *PUSH(table->arena, &titles) = column->title.text;
        }
        if (!is_found)
            return FAIL(diag, source_locate(source, table->columns.items->at),
                        "--key names \"%.60s\", but the table has no such column; %s", keys->items[i],
                        suggest_or_list(table->arena, keys->items[i], &titles));
    }
    return true;
}

bool keys_choose(struct csv_table *table, struct diag *diag)
{
    FOR_EACH_COLUMN(column, table)
        if (column->use == USE_UNDECIDED &&
            title_is_among(&column->title, &table->source->options->machine_by))
            column->use = USE_RUN_PARAMETER;
    bool ok = check_stated_keys(table, diag);
    for (bool must_search = has_possible_key(table); ok && must_search;) {
        struct arena arena = {0};
        struct key_search search = {.table = table, .arena = &arena};
        must_search = false;
        ok = start_search(&search, diag) && decide_columns(&search, true, &must_search, diag) &&
             decide_columns(&search, false, &must_search, diag);
        arena_release(&arena);
    }
    return ok;
}
