/* Statistics of spreads as tables: the sides of a comparison, or the stops of a history. */
#ifndef BENCHTOP_STATISTICS_H
#define BENCHTOP_STATISTICS_H

#include "src/model/series.h"
#include "ui/draw/chart.h"
#include "ui/draw/spread.h"
#include "ui/table/table.h"

/* The spreads are borrowed. */
struct table sides_table(struct arena *arena, const struct spread *sides, size_t count);

struct stop {
    struct spread spread; /* first, for the columns that both tables have; named by its label */
    struct pick pick;
    double change; /* of the centre, since the last stop that has one */
};

/* A history with the runs of each stop pooled and summarised. */
struct course {
    struct stop *stops;
    struct point *points; /* one for each stop */
    size_t count;
    const struct quantity *quantity;
};

struct course course_of(struct arena *arena, const struct history *history);

/* The stops that have a measurement. */
struct table course_table(struct arena *arena, const struct course *course);

/* "○ odd: r17, r5": the newest stops that were one lucky or unlucky run, if there are any. */
void add_odd_phrase(struct arena *arena, struct phrases *phrases, const struct course *course);

/* "sort/random", "Execution Time", "lower is better": the title of a history. */
struct phrases series_phrases(struct arena *arena, const char *test, const struct quantity *quantity);

/* Why there is no value to show, as "failed"; NULL if there is one. */
const char *spread_absence(const struct spread *spread);

/* For a chart; a gap where there is no value. */
struct point spread_point(const struct spread *spread);

#endif
