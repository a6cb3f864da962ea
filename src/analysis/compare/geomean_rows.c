#include "src/analysis/compare/geomean_rows.h"

#include <math.h>

#include "src/analysis/tally.h"
#include "src/base/intern.h"

static double metric_geomean_change(const struct tally *tally, const struct metric *metric)
{
    for (size_t i = 0; i < tally->geomeans.count; i++)
        if (text_equal(tally->geomeans.items[i].metric->name, metric->name))
            return geomean_change(&tally->geomeans.items[i]);
    return NAN;
}

struct geomean_rows geomeans_by_metric(struct arena *arena, const struct comparison *comparison,
                                       const void *const *rows, size_t count)
{
    struct tally *tallies = NEW(arena, struct tally, comparison->column_count);
    struct interner metrics = {0};
    struct geomean_rows geomeans = {0};
    for (size_t i = 0; i < count; i++) {
        const struct comparison_row *row = rows[i];
        if (!row->is_promoted && intern(arena, &metrics, row->series->metric->name) == geomeans.count)
            *PUSH(arena, &geomeans) =
                (struct geomean_row){.row.comparison = comparison, .metric = row->series->metric};
        for (size_t column = 0; !row->series->metric->is_muted && column < comparison->column_count; column++)
            tally_add(arena, &tallies[column], row->series->metric, row_judgement(row, column));
    }
    for (size_t i = 0; i < geomeans.count; i++) {
        double *means = NEW(arena, double, comparison->column_count);
        for (size_t column = 0; column < comparison->column_count; column++)
            means[column] = metric_geomean_change(&tallies[column], geomeans.items[i].metric);
        geomeans.items[i].changes = means;
    }
    return geomeans;
}
