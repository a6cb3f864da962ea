/* Box plots of the measurements that are compared, on one axis. */
#pragma once

#include "src/model/run_set.h"
#include "ui/draw/spread.h"

struct box_plots {
    const struct metric *metric;
    struct spread items[1 + ROLE_COUNT]; /* oldest role first */
    size_t count;
    size_t first_role; /* 1 if the first item is the earlier orders, else 0 */
};

/* A box for each role that has a run set. If current has too few samples to show how the test varies, the
 * centres of the `earlier` orders, with NAN in gaps, make a box too. */
struct box_plots box_plots_of(struct arena *arena, const struct metric *metric,
                              const struct run_set run_sets[ROLE_COUNT],
                              const struct measurement *const measurements[ROLE_COUNT], const double *earlier,
                              size_t earlier_count);

/* An axis for the boxes that are in the metric's unit; see axis_for_spreads(). */
struct axis box_plots_axis(const struct box_plots *boxes, bool shows_outliers);

/* Draws each box, under a histogram if it has enough samples, and then the axis. Returns the next y. */
int32_t draw_box_plots(struct area area, int32_t y, const struct box_plots *boxes, int32_t histogram_rows,
                       bool shows_outliers);
