/* Series as the analyses see them: side by side at a few run sets, or alone over a whole history. */
#pragma once

#include "src/model/measurement.h"
#include "src/model/run_set.h"
#include "src/model/sparse_centres.h"

struct series {
    const char *test;
    uint32_t test_id;
    const struct metric *metric; /* the metric of the first side */
    struct measurement **sides;  /* one for each run set of the table; NULL where the series is absent */
    double *centres;             /* `centre_count` of them, by series_table_run_index(); NAN in gaps */
    uint32_t paired_test_id;     /* the test's id on a side that names it otherwise, or 0 */
    struct centre_chunk *chunks; /* instead of `centres`, in a table of a whole history */
};

/* By test, metric and unit; 0 only for the same series, perhaps of two tables. */
int compare_series_names(const struct series *left, const struct series *right);

/* A series without values, with a copy of the metric. The texts are borrowed. */
const struct series *series_copy_names(struct arena *arena, const struct series *series);

/* Shards are runs of one order that share no series, such as the files of a project's benchmark programs.
 * They do not repeat each other, so they count as one run, and have the same index. */
struct table_run {
    const struct run_entry *run;
    size_t index; /* among a series' centres; SIZE_MAX if the run is left out */

    /* Whether each series has a value in this very run. NULL unless the run's order has several runs, and is
     * that of one of the first two run sets. */
    bool *has_series;
};

/* Every series that any of the run sets has measured. */
struct series_table {
    const struct run_set *run_sets;
    size_t run_set_count;
    VEC(struct series) series;
    struct run_range recent; /* a window of runs that ends with the first run set */

    /* Each run of `recent`, and then the other runs that comparisons need. Empty for a whole history. */
    VEC(struct table_run) runs;
    size_t centre_count, recent_centre_count; /* the recent centres come first, oldest first */

    /* For each run set: how its test names differ from the first's, as in "GOMAXPROCS 4 → 8", or NULL. */
    const char **name_differences;
};

/* The run's index among a series' centres; SIZE_MAX if the table lacks the run. */
size_t series_table_run_index(const struct series_table *table, const struct run_entry *run);

/* How many of the recent centres are older than the run set, which must not be newer than the first. */
size_t series_table_centres_before(const struct series_table *table, struct run_set run_set);

/* False if the run is excluded and none of the run sets uses it. Its centres are then gaps. */
bool series_table_uses_run(const struct series_table *table, const struct run_entry *run);

/* Whether the series has a value in the run; false if the table lacks the run. Outside the orders of the
 * first two run sets, a value in any shard that shares the run's index counts too. */
bool series_is_in_run(const struct series_table *table, const struct series *series,
                      const struct run_entry *run);

struct metric_group VEC_OF(size_t); /* indexes of a table's series, rising */

struct metric_groups VEC_OF(struct metric_group);

/* Groups the series that are not exact by the name of their metric. A group shares the noise of a run. */
struct metric_groups series_table_metric_groups(struct arena *arena, const struct series_table *table);

/* One series over all runs of a machine. */
struct history {
    const struct machine *machine;
    const char *test;
    const struct metric *metric;
    struct measurement **runs; /* one for each of the machine's runs; NULL where the series is absent */
};

/* The series' recent centres, one for each point, as its sparkline shows them. Sets `count`. */
const double *series_trend(struct arena *arena, const struct series_table *table, const struct series *series,
                           size_t *count);

/* Pools those of the run set's measurements that are in the history's unit; NULL if there are none. */
const struct measurement *history_measurement(struct arena *arena, const struct history *history,
                                              struct run_set run_set);

/* How closely two tests belong together by name, as "401.bzip2 (max)" does with "401.bzip2", and
 * "sort/random" with "sort/sorted". Closer names score higher, and unrelated names 0. */
size_t name_similarity(const char *a, const char *b);
