/* Box plots of the measurements that are compared, on one axis. */
#pragma once

#include "src/model/run_set.h"
#include "ui/draw/spread.h"

enum { MAX_BOXES = 1 + ROLE_COUNT, MIN_SHAPE_SAMPLES = 5 /* for a histogram */ };
enum { BOX_NAME_WIDTH = 9 }; /* the cells left of the plots */

struct box_plots {
    const struct metric *metric;
    struct spread items[MAX_BOXES]; /* the earlier orders, if any; baseline, previous, current */
    size_t count;
    size_t first_role;          /* the index of the first role's item: 1 after "earlier", else 0 */
    bool is_against_baseline;   /* baseline, and not previous, is the reference */
    enum role roles[MAX_BOXES]; /* of the items; ROLE_COUNT for "earlier" */
    double reference, limit; /* an uncut axis covers `reference` ± this fraction of it; 0 for no such need */
};

void box_plots_add(struct box_plots *boxes, enum role role, struct spread spread);

/* A box for each role that has a run set. If current has under 5 samples, the last 30 `earlier` centres (NAN
 * in gaps) make a box too, provided that 3 or more have a value. */
struct box_plots box_plots_of(struct arena *arena, const struct metric *metric,
                              const struct run_set run_sets[ROLE_COUNT],
                              const struct measurement *const measurements[ROLE_COUNT], const double *earlier,
                              size_t earlier_count);

/* The colour of a box's role. */
uint16_t box_style(const struct box_plots *boxes, size_t index);

/* Whether the box is current or the reference. */
bool box_is_compared(const struct box_plots *boxes, size_t index);

/* Whether the box has a value in the metric's unit. */
bool box_has_plot(const struct box_plots *boxes, size_t index);

/* Boxes that lie so far apart that one axis would hide their shapes get an axis each, side by side. */
struct box_axes {
    struct axis items[MAX_BOXES]; /* rising; at least one */
    size_t count;
    size_t of_box[MAX_BOXES]; /* the index of each box's axis */
};

/* With `shows_outliers`, there is one axis, which reaches every sample. */
struct box_axes box_plots_axes(const struct box_plots *boxes, bool shows_outliers);

/* Draws each box with its figures, then the axis, and returns the next y. With `histogram_rows`, a box of 5
 * samples or more lies under its histogram; if that has one row, then only a compared box. Where the area has
 * too few rows below `y`, current and the reference come first, then the axis, the earlier orders and the
 * other role. */
int32_t draw_box_plots(struct area area, int32_t y, const struct box_plots *boxes, int32_t histogram_rows,
                       bool shows_outliers);
