/* What a run that arrives has in common with a stored run. */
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

/* Whether they do so in one unit, so that their samples would be pooled at one order. */
bool runs_pool_samples(struct batch_run a, struct batch_run b);

/* Shortens a test's name to the next that it extends: "sort threads=8", "sort/big" and "sort-8" all extend
 * "sort". False if there is none. */
bool cut_name_extension(char *name);

/* The results of `stored` that `fresh` does not measure again, numbered as in `stored`. */
struct results results_not_repeated(struct arena *arena, struct batch_run stored, struct batch_run fresh);

/* A digest leaves out what the values mean. */
enum meaning {
    MEANING_SAME,
    MEANING_UPDATED,   /* the same samples, with a unit that was missing or another direction */
    MEANING_DIFFERENT, /* other measurements that happen to have the same numbers */
};

/* For runs with equal digests. LNT reports state no meaning, so they agree with any. */
enum meaning compare_meanings(struct batch_run stored, struct batch_run fresh);

/* Added to the digest of a run whose own digest is taken by one with MEANING_DIFFERENT. Stored in caches. */
uint64_t meaning_digest(struct batch_run run);

/* What the values show about two runs from files of one name and format. */
enum reading_relation {
    READING_UNRELATED,
    READING_PART,     /* all of `fresh` is in `stored`, under the same names */
    READING_EXTENDED, /* all values of `stored` are in `fresh`, which has more */
    READING_REVISED,  /* the values of `fresh` are in `stored`, but are named or described otherwise */
};

enum reading_relation relate_readings(struct batch_run stored, struct batch_run fresh);

/* Whether the values show that `fresh` is read from the file of `stored`, so that `stored` may go. A part may
 * be such a reading too, as when a summary row is left out. */
bool run_supersedes(struct batch_run stored, struct batch_run fresh);

/* Whether `fresh` is a new version of the file of `stored`, whatever became of its values. */
bool run_is_correction(struct batch_run stored, struct batch_run fresh);
