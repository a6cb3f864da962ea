/* The rows of a paired comparison while it is measured: observations in, judgements out. */
#pragma once

#include "src/base/intern.h"
#include "src/measure/paired_comparison.h"

/* The caller sets the first three members, zeroes the rest, and releases `scratch` in the end. */
struct paired_rows {
    struct arena *arena; /* of the comparison */
    const struct paired_options *options;
    struct paired_comparison *comparison;

    struct arena scratch;
    VEC(struct row_state) states;  /* one for each row */
    struct interner series, tests; /* of the rows; of all that the first executions reported */
    struct interner metric_keys;
    VEC(const struct metric *) metrics; /* one copy for each key */
    struct failure_count failures;      /* of whole executions */
};

/* Gives a row to each selected series that has none. */
void paired_rows_discover(struct paired_rows *rows, enum pair_side side,
                          const struct observations *observations);

/* Sets one side of the open rows. NULL stands for an execution that failed. */
void paired_rows_observe(struct paired_rows *rows, enum pair_side side,
                         const struct observations *observations);

/* Counts the observed pair's failures, where `has_failed` is of each side's whole execution. */
void paired_rows_count_failures(struct paired_rows *rows, const bool has_failed[SIDE_COUNT]);

/* Sets the comparison's `failures`. A test whose failures last has a verdict of its own instead. */
void paired_rows_judge_failures(struct paired_rows *rows);

/* Ends an unrecorded pair. Returns whether each row is either measured on both sides or closed. */
bool paired_rows_end_warm_up(struct paired_rows *rows);

/* Fixes the number of tested rows, after the last unrecorded pair. */
void paired_rows_begin_tests(struct paired_rows *rows);

/* Adds the observed pair to each open row that has both of its values. */
void paired_rows_end_pair(struct paired_rows *rows);

/* Gives each open row the verdict of its sides, after one of them kept failing. An old side that cannot run
 * at all says nothing of its tests, so those stay unsure and are not called fixed. */
void paired_rows_close_failed(struct paired_rows *rows);

/* The tests for which another pair is wanted, each once. Unsure failures want every selected test. */
struct texts paired_rows_open_tests(struct arena *arena, const struct paired_rows *rows);
