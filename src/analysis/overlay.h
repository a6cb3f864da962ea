/* Several histories on the same points and the same scale, for one chart. */
#pragma once

#include "src/analysis/spread.h"
#include "src/model/series.h"

enum { MAX_OVERLAY_LINES = 12 };

struct histories VEC_OF(struct history);

/* Whether both are of the same machine, test and metric. */
bool histories_are_same(const struct history *a, const struct history *b);

struct overlay_line {
    const char *label;
    char sign[2]; /* the letter that marks the line: "A", "B"… */
    const struct history *history;
    double *values;             /* for each point: the centre, normalised if so asked, or NAN */
    struct value_range *ranges; /* for each point, normalised if so asked */
};

struct overlay {
    struct overlay_line *lines;
    size_t line_count;
    const char **labels; /* of the points; for several machines, of all orders that any of them has */
    size_t point_count;
    const char *unit;
    bool is_normalised;   /* each line is a percentage of its first value other than 0 */
    bool has_one_machine; /* the points are then that machine's */
    bool has_mixed_units; /* the lines are then normalised, whatever was asked */
};

/* Takes 1 to MAX_OVERLAY_LINES histories, which are borrowed. */
struct overlay overlay_of(struct arena *arena, const struct histories *histories, bool is_normalised);

/* The index among the overlay's points of a point of one of its histories. */
size_t overlay_point_index(const struct overlay *overlay, struct run_set run_set);
