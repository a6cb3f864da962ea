/* Several histories on one row of stops and one scale, for one chart. */
#pragma once

#include "ui/views/history/statistics.h"

enum { MAX_LINES = 12 };

struct histories VEC_OF(struct history);

/* Of one machine, test and metric. */
bool histories_are_same(const struct history *a, const struct history *b);

struct scaling {
    bool is_normalised; /* each line is a percentage of its first value other than 0 */
    bool is_log;
};

struct line {
    const char *label;
    char sign[2]; /* a letter */
    const struct history *history;
    double *values;       /* for each stop: its median, normalised if so asked, or NAN */
    struct point *points; /* the same as they are plotted: logarithms, if so asked */
};

struct overlay {
    struct line *lines;
    size_t line_count;
    struct point_summary *summaries; /* named only; among several machines, the orders that any of them has */
    size_t point_count;
    struct scaling scaling;
    const char *unit;
    bool has_one_machine; /* the stops are then that machine's */
    bool has_mixed_units; /* and so is normalised, whatever was asked */
    size_t unplotted;     /* values that have no logarithm */
};

/* One to MAX_LINES histories, which are borrowed. */
struct overlay overlay_of(struct arena *arena, const struct histories *histories, struct scaling scaling);

/* The overlay's stop for one of the first history's. */
size_t overlay_point(const struct overlay *overlay, struct run_set run_set);

/* "A: sort/random", with each line's value at the stop unless that is NULL, and remarks on the scale. */
struct styled_line overlay_legend(struct arena *arena, const struct overlay *overlay, const size_t *stop);

/* A row for each stop with a value, and a column for each line. The overlay is borrowed; `only`
 * names a stop, or is NULL. */
struct table overlay_table(struct arena *arena, const struct overlay *overlay, const char *only);
