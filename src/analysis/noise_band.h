/* The band of values around a history's levels that count as noise, and where the history left that band. */
#pragma once

#include "src/analysis/change.h"
#include "src/analysis/history_summary.h"

/* A verdict, and the two points of the history that it compares. */
struct judged_points {
    const struct judgement *judgement; /* NULL if there is no verdict */
    size_t reference, current;
};

struct noise_band {
    struct value_range *ranges; /* for each point: the band's edges, around the level as centre; or NAN */
    double limit; /* the farthest value in the direction of the change that the verdict calls unchanged, or
                     NAN */
    double width; /* from the other levels to their upper edge, as a fraction; NAN if there is no band */
};

/* From the start of the reference's level up to current, the edge that faces current is exactly the verdict's
 * limit, and the other edge mirrors it about the level. If the reference is off its level, that holds only
 * from the reference on. Elsewhere, the band reaches 2.4 standard deviations of the noise, which comes from
 * the verdict or else from the history. `changes` are the series', oldest first. */
struct noise_band noise_band_of(struct arena *arena, const struct history_summary *summary,
                                const struct changes *changes, struct judged_points judged);

/* The first point of the level that `point` lies on: where the last change up to `point` ended, or else 0. */
size_t level_start(const struct changes *changes, size_t point);

/* As level_start(), without a search for changes: the first of the `count` centres (NAN in gaps) after the
 * last two in a row that lie more than two limits to one side of the verdict's reference. */
size_t reference_level_start(const double *centres, size_t count, const struct judgement *judgement);

/* The point at which what the verdict reports began; SIZE_MAX unless it reports a change or a failure. */
size_t change_onset(const struct history_summary *summary, const struct changes *changes,
                    struct judged_points judged);
