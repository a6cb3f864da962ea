/* The sides of one comparison, plotted on one axis. */
#pragma once

#include "src/model/run_set.h"
#include "ui/draw/spread.h"

struct sides {
    const struct metric *metric;
    struct spread items[1 + ROLE_COUNT]; /* oldest role first */
    size_t count;
    size_t first_role; /* 1 if the first item is the earlier orders, else 0 */
};

/* A side for each role that has a pick. Where current has too few samples to show how the test
 * varies, the centres of the `earlier` orders, with NAN in gaps, make a side too. */
struct sides sides_of(struct arena *arena, const struct metric *metric,
                      const struct run_set run_sets[ROLE_COUNT],
                      const struct measurement *const measurements[ROLE_COUNT], const double *earlier,
                      size_t earlier_count);

/* Covers the sides that are in the quantity's unit; see spreads_axis(). */
struct axis sides_axis(const struct sides *sides, bool whole);

/* A box plot for each side, under a histogram of that many rows, then the axis. Returns the next y. */
int32_t draw_sides(struct area area, int32_t y, const struct sides *sides, int32_t histogram_rows,
                   bool whole);
