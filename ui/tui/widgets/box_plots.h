/* Box plots of the measurements that are compared, on one axis. */
#pragma once

#include "src/model/run_set.h"
#include "ui/draw/spread.h"

struct box_plots {
    const struct metric *metric;
    struct spread items[1 + ROLE_COUNT]; /* the earlier orders, if any; baseline, previous, current */
    size_t count;
    size_t first_role; /* the index of the first role's item: 1 after "earlier", else 0 */
};

/* A box for each role that has a run set. If current has under 5 samples, the last 30 `earlier` centres (NAN
 * in gaps) make a box too, provided that 3 or more have a value. */
struct box_plots box_plots_of(struct arena *arena, const struct metric *metric,
                              const struct run_set run_sets[ROLE_COUNT],
                              const struct measurement *const measurements[ROLE_COUNT], const double *earlier,
                              size_t earlier_count);

/* An axis for the boxes that are in the metric's unit; see axis_for_spreads(). */
struct axis box_plots_axis(const struct box_plots *boxes, bool shows_outliers);

/* Draws each box with its figures, under a histogram from 5 samples on, then the axis. Returns the next y. */
int32_t draw_box_plots(struct area area, int32_t y, const struct box_plots *boxes, int32_t histogram_rows,
                       bool shows_outliers);
