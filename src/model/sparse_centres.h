/* The centres of one series over a whole history, in memory that grows with their number and not with the
 * machine's runs: tests come and go. */
#pragma once

#include "src/model/machine.h"

/* The centres in consecutive runs. A series has a list of chunks, oldest first; NULL is the empty list. */
struct centre_chunk {
    struct centre_chunk *next;
    uint32_t first_run, run_count; /* `first_run` is an index of the machine's runs */
    double centres[];              /* NAN in gaps */
};

/* Sets the centre in a run, which must not be newer than any run that was set before. */
void sparse_centres_set(struct arena *arena, struct centre_chunk **chunks, uint32_t run, double centre);

/* The points of a machine's history at which a series has a value, oldest first, and those values. */
struct point_values {
    uint32_t *points;
    double *values; /* the median of the centres of the point's runs */
    size_t count;
};

struct point_values sparse_centres_by_point(struct arena *arena, const struct machine *machine,
                                            const struct centre_chunk *chunks);
