/* One typed value of a table, which sorts by value and is formatted for people or for programs. */
#pragma once

#include "src/base/number.h"
#include "ui/draw/canvas.h"

enum cell_kind {
    CELL_NONE,
    CELL_TEXT,
    CELL_COUNT, /* a signed integer, shown without commas */
    CELL_U64,   /* an unsigned 64-bit count, or the exact difference of two */
    CELL_FLAG,  /* yes or no */
    CELL_TIME,
    CELL_VALUE,  /* a number in a base unit */
    CELL_CHANGE, /* a signed fraction, spelled as a percentage */
    CELL_SHARE,  /* likewise, but without a + */
    CELL_TREND,  /* a sparkline */
};

/* A zeroed cell is "none": a missing value. */
struct cell {
    enum cell_kind kind;
    uint16_t style;         /* of a trend, only for its changed points */
    uint8_t changed_points; /* of a trend: how many of its last values belong to the change */
    bool is_coarse;   /* a value or change with a digit less, which noise would hide; a time as its day */
    const char *text; /* of a value, its unit; of a change or a share, a prefix for people */
    int64_t integer;  /* of a text, a rank that sorts before the text; of a value, whether it shows a +; of a
                         change, whether it is in percentage points */
    double number;    /* of a trend, the smallest fraction that its height spans; of a CELL_U64, the sign */
    const double *trend; /* `integer` values */
};

/* Each constructor gives "none" for NULL, NO_TIME or a number that is not finite. */
struct cell text_cell(const char *text);
struct cell ranked_cell(const char *text, int64_t rank); /* sorts by `rank`, and then by `text` */
struct cell count_cell(size_t count);
struct cell u64_cell(uint64_t count);
struct cell u64_difference_cell(uint64_t before, uint64_t after); /* after - before, with its sign */
struct cell flag_cell(bool flag);
struct cell time_cell(int64_t time);
struct cell day_cell(struct cell time); /* the same, but people get only its day */
struct cell value_cell(double value, const char *unit);
struct cell value_difference_cell(double difference, const char *unit); /* shows a + if positive */
struct cell change_cell(double fraction);                               /* 0.05 is "+5.0%" */
struct cell change_from_cell(double reference,
                             double fraction);      /* a factor only if the reference is positive */
struct cell share_cell(double fraction);            /* 0.05 is "5.0%" */
struct cell share_difference_cell(double fraction); /* 0.05 is "+5.0 pt" */
struct cell trend_cell(const double *values, size_t count, bool is_exact); /* exact: a finer scale */

struct cell styled_cell(struct cell cell, uint16_t style);

/* The text for people, scaled and rounded; "" for none. A trend is at most `width` cells wide. */
const char *cell_display(struct arena *arena, struct cell cell, int32_t width);

/* The text for programs, in base units or per cent, with round-trip precision; "" for none or a trend. */
const char *cell_raw(struct arena *arena, struct cell cell);

bool cell_is_string(struct cell cell); /* whether JSON quotes its text */
bool cell_is_right_aligned(struct cell cell);

/* Compares two results of cell_sort_key() that are of the same kind. Texts compare naturally: a2 < a10. */
int cell_compare(const struct cell *a, const struct cell *b);
struct cell cell_sort_key(struct cell cell); /* the cell itself, or for a trend its relative change */

const char *count_text(struct arena *arena, uint64_t count); /* "1,234,567" */
