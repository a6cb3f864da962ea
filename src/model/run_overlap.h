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

/* Whether an order would pool their samples: both have a series in one unit, or either has it from LNT. */
bool runs_pool_samples(struct batch_run a, struct batch_run b);

/* Shortens a test's name to the next name that it extends: "sort threads=8", "sort/big" and "sort-8" all
 * become "sort". False if the name has only one part. */
bool strip_last_name_part(char *name);

/* The measurements of `stored` whose series `fresh` lacks, and the binaries' hashes, except those of tests
 * that lose all of their measurements. Tests keep the numbers that they have in `stored`. */
struct results results_not_repeated(struct arena *arena, struct batch_run stored, struct batch_run fresh);

/* How the units and directions of two runs compare. run_digest() leaves those out. */
enum meaning {
    MEANING_SAME,
    MEANING_UPDATED,   /* the same samples, with a unit that was missing or a new direction */
    MEANING_DIFFERENT, /* other measurements that happen to have the same numbers */
};

/* The worst case among the shared series. LNT reports state no units or directions, so they always agree. */
enum meaning compare_meanings(struct batch_run stored, struct batch_run fresh);

/* A digest of the names and units of the run's series. If a run of MEANING_DIFFERENT already has this run's
 * run_digest(), the cache stores the sum of both digests instead, so this one must never change either. */
uint64_t meaning_digest(struct batch_run source);

/* How the values of two runs overlap. Runs are unrelated unless their files have the same name and format,
 * and their times agree or `stored` has none. */
enum run_overlap {
    RUN_UNRELATED,
    RUN_SUBSET,   /* all of `fresh` is in `stored`, under the same names */
    RUN_SUPERSET, /* all values of `stored` are in `fresh`, which has more */
    RUN_REVISED,  /* the values of `fresh` are in `stored`, but are named or described otherwise */
};

enum run_overlap classify_run_overlap(struct batch_run stored, struct batch_run fresh);

/* Whether the values prove that `fresh` is the file of `stored` read again, so that `stored` may be removed.
 * True for RUN_SUPERSET and RUN_REVISED, and for some subsets, as when a summary row is now left out. */
bool run_supersedes(struct batch_run stored, struct batch_run fresh);

/* A looser run_supersedes(): also true, whatever the values, if path, format and time agree and the runs
 * share a series, whose test may have an extended name in `fresh`. Standard input counts as no path. */
bool run_is_correction(struct batch_run stored, struct batch_run fresh);
