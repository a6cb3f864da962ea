/* Statistics of spreads as tables: the sides of a comparison, or the stops of a history. */
#pragma once

#include "src/model/series.h"
#include "ui/draw/chart.h"
#include "ui/draw/spread.h"
#include "ui/table/table.h"

/* The spreads are borrowed. */
struct table sides_table(struct arena *arena, const struct spread *sides, size_t count);

struct point_summary {
    struct spread spread; /* first, for the columns that both tables have; named by its label */
    struct run_set run_set;
    double change; /* of the centre, since the last stop that has one */
};

/* A history with the runs of each stop pooled and summarised. */
struct history_summary {
    struct point_summary *summaries;
    struct point *points; /* one for each stop */
    size_t count;
    const struct metric *metric;
};

struct history_summary history_summary_of(struct arena *arena, const struct history *history);

/* The stops that have a measurement. */
struct table history_summary_table(struct arena *arena, const struct history_summary *history_summary);

/* "○ odd: r17, r5": the newest stops that were one lucky or unlucky run, if there are any. */
void add_odd_run_text(struct arena *arena, struct styled_line *styled_line,
                      const struct history_summary *history_summary);

/* "sort/random", "Execution Time", "lower is better": the title of a history. */
struct styled_line series_line(struct arena *arena, const char *test, const struct metric *metric);

/* Why there is no value to show, as "failed"; NULL if there is one. */
const char *spread_absence(const struct spread *spread);

/* For a chart; a gap where there is no value. */
struct point spread_point(const struct spread *spread);
