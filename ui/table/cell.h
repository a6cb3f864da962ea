/* One typed value of a table. It is sorted by its value, and spelled for whoever reads it. */
#pragma once

#include "src/base/number.h"
#include "ui/draw/canvas.h"

enum cell_kind {
    CELL_NONE,
    CELL_TEXT,
    CELL_COUNT,
    CELL_U64, /* an unsigned 64-bit count, or the exact difference of two */
    CELL_FLAG,
    CELL_TIME,
    CELL_VALUE,  /* a number in a base unit */
    CELL_CHANGE, /* a signed fraction, spelled as a percentage */
    CELL_SHARE,  /* an unsigned one */
    CELL_TREND,
};

/* Zeroed, it is "none". */
struct cell {
    enum cell_kind kind;
    uint8_t style;
    const char *text; /* for a value, its unit; for a share, what people see before it */
    int64_t
        integer;   /* for a text, a rank that sorts before the text does; for a value, whether it shows a + */
    double number; /* for a trend, the least fraction that its height stands for; for a tally, its sign */
    const double *trend; /* `integer` values */
};

/* Each gives "none" for NULL, NO_TIME or a number that is not finite. */
struct cell text_cell(const char *text);
struct cell ranked_cell(const char *text, int64_t rank);
struct cell count_cell(size_t count);
struct cell u64_cell(uint64_t count);
struct cell u64_difference_cell(uint64_t before, uint64_t after);
struct cell flag_cell(bool flag);
struct cell time_cell(int64_t time);
struct cell value_cell(double value, const char *unit);
struct cell value_difference_cell(double difference, const char *unit);
struct cell change_cell(double fraction);
struct cell share_cell(double fraction);
struct cell trend_cell(const double *values, size_t count, bool is_exact);

struct cell styled(struct cell cell, uint8_t style);

/* Scaled and rounded; "" for none. A trend is at most `width` cells wide. */
const char *cell_display(struct arena *arena, struct cell cell, int32_t width);

/* Base units and round-trip precision; "" for none. */
const char *cell_raw(struct arena *arena, struct cell cell);

/* Whether JSON quotes it, and whether it stands at the right of its column. */
bool cell_is_string(struct cell cell);
bool cell_is_flush_right(struct cell cell);

/* The form that cell_compare() takes. */
struct cell cell_for_sorting(struct cell cell);

/* For cells of one kind. */
int cell_compare(const struct cell *a, const struct cell *b);

const char *count_text(struct arena *arena, uint64_t count); /* "1,234,567" */
struct short_text percent_text(double fraction, bool with_sign);
