#include "src/import/csv/statistic_rows.h"

#include <string.h>

#include "src/import/csv/metrics.h"
#include "src/import/csv/statistics.h"

bool names_statistics(const struct csv_table *table, const struct csv_column *column)
{
    return column == table->labels[LABEL_METRIC] ||
           (column->use == USE_KEY &&
            has_word(column->title.words, "stat|statistic|aggregate|metric|measure"));
}

/* Marks the rows whose cell names a statistic of another row of the same test. */
static void mark_statistics(struct arena *arena, const struct csv_table *table,
                            const struct csv_column *column, bool *is_dropped)
{
    const struct distinct_cells cells = csv_distinct(arena, table, column);
    struct title *titles = NEW(arena, struct title, cells.groups.count);
    const struct title **addresses = NEW(arena, const struct title *, cells.groups.count);
    for (uint32_t i = 0; i < cells.groups.count; i++) {
        titles[i] = title_parse(arena, cells.texts.keys.items[i].text);
        addresses[i] = &titles[i];
    }
    const int32_t *owners = statistics_find_owners(arena, addresses, cells.groups.count);
    const struct group_members tests =
        groups_members(arena, csv_distinct(arena, table, table->labels[LABEL_TEST]).groups);
    uint32_t *last_test = NEW(arena, uint32_t, cells.groups.count); /* the last test with each cell, plus 1 */
    for (uint32_t test = 0; tests.starts[test] < table->row_count; test++) {
        for (uint32_t i = tests.starts[test]; i < tests.starts[test + 1]; i++)
            last_test[cells.groups.of_row[tests.rows[i]]] = test + 1;
        for (uint32_t i = tests.starts[test]; i < tests.starts[test + 1]; i++) {
            const uint32_t cell = cells.groups.of_row[tests.rows[i]];
            if (owners[cell] >= 0 && titles[cell].aggregate != WORD_EXTREME &&
                last_test[owners[cell]] == test + 1)
                is_dropped[tests.rows[i]] = true;
        }
    }
}

/* Marks a test such as "sort_stddev" beside a much larger "sort_mean". A benchmark of a function that
 * computes a deviation would be the slower of the two. */
static void mark_deviations(struct arena *arena, const struct csv_table *table, bool *is_dropped)
{
    const struct distinct_cells names = csv_distinct(arena, table, table->labels[LABEL_TEST]);
    const struct csv_column *values = table->columns.items;
    while (values->use != USE_VALUES)
        values++;
    struct group_members members = {0};
    for (uint32_t name = 0; name < names.groups.count; name++) {
        const char *text = names.texts.keys.items[name].text, *suffix = strrchr(text, '_');
        if (!suffix || !is_one_of(suffix, "_stddev|_stdev|_std|_cv"))
            continue;
        const int64_t mean =
            interned(&names.texts, arena_printf(arena, "%.*s_mean", (int)(suffix - text), text));
        members = members.rows ? members : groups_members(arena, names.groups);
        if (mean < 0 || !(2 * cell_number(arena, table, members.rows[members.starts[name]], values) <
                          cell_number(arena, table, members.rows[members.starts[mean]], values)))
            continue;
        for (uint32_t i = members.starts[name]; i < members.starts[name + 1]; i++)
            is_dropped[members.rows[i]] = true;
    }
}

void statistic_rows_drop(struct csv_table *table)
{
    if (csv_is_export(table))
        return;
    struct arena scratch = {0};
    bool *is_dropped = NEW(&scratch, bool, table->row_count);
    FOR_EACH_COLUMN(column, table)
        if (names_statistics(table, column))
            mark_statistics(&scratch, table, column, is_dropped);
    mark_deviations(&scratch, table, is_dropped);
    csv_drop_rows(table, is_dropped, "deviations, bounds or counts");
    arena_release(&scratch);
}
