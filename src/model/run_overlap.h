/* What a run that is being imported (`fresh`) has in common with a run in the cache (`stored`). */
#pragma once

#include "src/model/batch.h"

/* A run, with the batch that names its tests and its file. */
struct batch_run {
    const struct batch *batch;
    const struct run *run;
};

bool runs_share_test(struct batch_run a, struct batch_run b);

/* Whether both measure one metric of one test. */
bool runs_share_series(struct batch_run a, struct batch_run b);

/* Whether both measure one series in the same unit, so that their samples would be pooled at one order. */
bool runs_pool_samples(struct batch_run a, struct batch_run b);

/* Shortens a test's name to the next name that it extends: "sort threads=8", "sort/big" and "sort-8" all
 * become "sort". False if the name has only one part. */
bool strip_last_name_part(char *name);

/* The results of `stored` that `fresh` does not measure again, numbered as in `stored`. */
struct results results_not_repeated(struct arena *arena, struct batch_run stored, struct batch_run fresh);

/* How the units and directions of two runs compare. run_digest() leaves those out. */
enum meaning {
    MEANING_SAME,
    MEANING_UPDATED,   /* the same samples, with a unit that was missing or a new direction */
    MEANING_DIFFERENT, /* other measurements that happen to have the same numbers */
};

/* For runs with equal digests. LNT reports state no units or directions, so they agree with any run. */
enum meaning compare_meanings(struct batch_run stored, struct batch_run fresh);

/* A digest of the run's series and units. It is added to a run_digest() that a run with MEANING_DIFFERENT has
 * already taken. Caches store the sum. */
uint64_t meaning_digest(struct batch_run source);

/* How the values of two runs overlap, if they come from files of the same name and format. */
enum run_overlap {
    RUN_UNRELATED,
    RUN_SUBSET,   /* all of `fresh` is in `stored`, under the same names */
    RUN_SUPERSET, /* all values of `stored` are in `fresh`, which has more */
    RUN_REVISED,  /* the values of `fresh` are in `stored`, but are named or described otherwise */
};

enum run_overlap classify_run_overlap(struct batch_run stored, struct batch_run fresh);

/* Whether the values show that `fresh` was read from the same file as `stored`, so that `stored` may be
 * removed. That can also hold for a subset, as when a summary row is left out. */
bool run_supersedes(struct batch_run stored, struct batch_run fresh);

/* Whether `fresh` is a new version of the file of `stored`, whatever became of its values. */
bool run_is_correction(struct batch_run stored, struct batch_run fresh);
