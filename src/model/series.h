/* Series as the analyses see them: side by side at a few picks, or alone over all of history. */
#pragma once

#include "src/model/measurement.h"
#include "src/model/run_set.h"

struct series {
    const char *test;
    uint32_t test_id;
    const struct metric *metric; /* that of its first side */
    struct measurement **sides;  /* one for each pick of the lineup; NULL where it is absent */
    double *centres;             /* one for each run of the lineup, the recent ones first; NAN in gaps */
    uint32_t paired_test_id;     /* another name that a side has for the test, or 0 */
};

/* Every series that any of the picks has measured. */
struct series_table {
    const struct run_set *run_sets;
    size_t run_set_count;
    VEC(struct series) series;
    struct run_range recent;              /* a window of runs that ends with the first pick */
    VEC(const struct run_entry *) others; /* runs outside it that comparisons need */

    /* For each pick: how its tests' names differ from the first pick's, as in "GOMAXPROCS 4 → 8", or NULL. */
    const char **name_differences;
};

size_t series_table_run_count(const struct series_table *series_table);

/* The run's index among a series' centres; SIZE_MAX if the lineup lacks it. */
size_t series_table_run_index(const struct series_table *series_table, const struct run_entry *run);

/* Indexes of a lineup's series, in its sequence. */
struct metric_group VEC_OF(size_t);

struct metric_groups VEC_OF(struct metric_group);

/* The measured series of each metric: those that share the noise of a run. */
struct metric_groups series_table_metric_groups(struct arena *arena, const struct series_table *series_table);

struct history {
    const struct machine *machine;
    const char *test;
    const struct metric *metric;
    struct measurement **runs; /* one for each of the machine's runs; NULL where it is absent */
};

/* The series' recent centres with the runs of each stop pooled: its sparkline. */
const double *series_trend(struct arena *arena, const struct series_table *series_table,
                           const struct series *series, size_t *count);

/* The pooled measurement at a pick; NULL if there is none in the history's unit. */
const struct measurement *history_at(struct arena *arena, const struct history *history,
                                     struct run_set run_set);

/* Whether two tests belong together by name, as "401.bzip2 (max)" does with "401.bzip2" and
 * "sort/random" with "sort/sorted". Closer relatives score higher, strangers 0. */
size_t name_similarity(const char *a, const char *b);
