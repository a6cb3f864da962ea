#include "ui/views/metric_column.h"

#include "src/analysis/compare/comparison.h"

enum { MAX_METRICS = 8 }; /* nobody tells more apart by their units */

struct metric_count {
    const struct metric *metric;
    size_t rows;
};

static bool units_tell_metrics(const struct table *table)
{
    struct metric_count counts[MAX_METRICS];
    size_t count = 0, most_rows = 0;
    for (size_t i = 0; i < table->rows.count; i++) {
        const struct metric *metric = ((const struct comparison_row *)table->rows.items[i])->series->metric;
        size_t at = 0;
        while (at < count && !text_equal(counts[at].metric->unit, metric->unit))
            at++;
        if (at == MAX_METRICS || !*metric->unit ||
            (at < count && !text_equal(counts[at].metric->name, metric->name)))
            return false;
        if (at == count)
            counts[count++] = (struct metric_count){metric, 0};
        counts[at].rows++;
        most_rows = MAX(most_rows, counts[at].rows);
    }
    return count > 1 && 3 * most_rows >= 2 * table->rows.count;
}

void hide_metric_told_by_units(struct arena *arena, struct table *table)
{
    if (!units_tell_metrics(table))
        return;
    struct column *columns = table_copy_columns(arena, table);
    columns[table_column(table, "metric_title") - columns].is_implied = true;
}
