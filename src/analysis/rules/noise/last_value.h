/* A test that previous lacks, or that failed there, is judged against its last value before previous.
 * Otherwise a slowdown that coincides with a gap would pass every gate. */
#pragma once

#include "src/analysis/rules/noise/run_window.h"

/* A judgement that was `added` or `fixed` until it got a last value. */
struct reopened_judgement {
    struct judgement *judgement, original;
    size_t earlier_values; /* how many the series has in the window, before previous */
};

struct reopened_judgements VEC_OF(struct reopened_judgement);

/* Reopens a series' judgement if it is `added` or `fixed` and the window has a last value: clears its `why`,
 * and sets its `last_run`, values and change. Both values are then medians. The list grows in `scratch`. */
void reopen_with_last_value(struct arena *scratch, const struct column_pair *pair,
                            const struct run_window *window, size_t series_index,
                            struct reopened_judgements *reopened);

/* The reference of a reopened judgement, as a measurement of one sample. */
const struct measurement *last_value_measurement(struct arena *arena, const struct series *series,
                                                 const struct judgement *judgement);

/* Once all have verdicts: keeps those that are regressed or likely, and those of `added` tests with enough
 * earlier values to tell their noise. The other judgements become `added` or `fixed` again. */
void close_reopened_judgements(struct arena *arena, const struct reopened_judgements *reopened);
