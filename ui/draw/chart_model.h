/* What a line chart shows, in base units: its axes, lines, band, marks and labels. */
#pragma once

#include "ui/draw/axis.h"

struct chart_point {
    double x, y;    /* a `y` of NAN is a gap, which the line crosses, in dots if it is wide */
    uint16_t style; /* of the stretch that leads to this point; 0 for the line's own */
};

/* A dotted line and faint points give way to the others in a cell that they share. */
enum stroke { STROKE_SOLID, STROKE_POINTS, STROKE_DOTTED, STROKE_FAINT_POINTS };

struct chart_line {
    VEC(struct chart_point) points; /* from left to right */
    uint16_t style;
    enum stroke stroke;

    /* One cell wide, or NULL. Stands at the line's end and, where colours do not tell the lines apart, along
     * the line. */
    const char *sign;
};

/* A range of values from one x to another. */
struct chart_range {
    double from, to, low, high;
    uint16_t style;
};

enum mark_place {
    MARK_AT_VALUE,   /* beyond the y axis, an arrow takes the place of the sign; for NAN, the lowest row */
    MARK_ON_AXIS,    /* moves a little to the left if a later mark has its cell */
    MARK_ALONG_AXIS, /* the sign repeated, behind the marks on the axis */
    MARK_RULE,       /* the sign in every row, behind the lines */
};

struct chart_mark {
    enum mark_place place;
    double x, y; /* for MARK_ALONG_AXIS, `y` is the x up to which the sign is repeated */
    const char *sign;
    uint16_t style;
    const char *text; /* may be NULL; stands beside a rule, an arrow or, given room, a sign on the axis */
};

struct chart_label {
    double x;
    const char *text;
    uint16_t style; /* 0 for a faint label under a tick; else the label is a caption, and has no tick */
};

struct chart_labels VEC_OF(struct chart_label);

struct chart {
    struct axis x, y;                 /* neither may be empty; `y` is widened to round values */
    VEC(struct chart_line) lines;     /* later lines cover earlier ones */
    VEC(struct chart_range) band;     /* its edges are dotted, behind the lines */
    VEC(struct chart_range) whiskers; /* each a vertical stroke at its `from` */
    VEC(struct chart_mark) marks;
    struct chart_labels labels; /* of the x axis, most wanted first; without any, it gets round numbers */
    bool has_cursor, hides_y_labels;
    struct chart_point cursor;
};

/* The x axis for `count` evenly spaced points, whose x are `first`, `first` + 1 and so on. */
struct axis axis_of_points(size_t first, size_t count);

uint16_t series_style(size_t index); /* the colour of a line that has no role */

struct chart_line *chart_add_line(struct arena *arena, struct chart *chart, uint16_t style, const char *sign);
void chart_add_point(struct arena *arena, struct chart_line *line, double x, double y);
void chart_add_mark(struct arena *arena, struct chart *chart, struct chart_mark mark);
