/* A machine's orders and runs: its table of contents, without any samples. */
#pragma once

#include "src/model/commit.h"
#include "src/model/note.h"

/* A stored run, without its results. */
struct run_entry {
    int64_t id;   /* in the cache; rises with the order of import */
    int64_t time; /* or NO_TIME */
    const char *source, *format;
    int64_t test_count, sample_count;
    const struct order *order;
    uint32_t number;  /* among its order's runs, from 1: the N of ORDER#N */
    int64_t digest;   /* see run_digest() */
    bool is_excluded; /* by a setting: the run is a gap, unless it is selected alone */

    const struct paired_run *paired;  /* NULL unless the run is one side of saved pairs; see paired_run.h */
    const struct order *stored_order; /* in a bundle's column or in `earlier`, its own order; else NULL */
};

struct run_list VEC_OF(const struct run_entry *);

struct order {
    int64_t id; /* in the cache; rises with the order of import */
    const char *label;
    int64_t time;           /* of its earliest run, or NO_TIME */
    struct run_entry *runs; /* at least one, in order of import */
    size_t run_count;
    const struct machine *machine;
    const struct commit *commit; /* as git or the runs' files describe it; may be NULL */
    const char *stored_label;    /* as notes and profiles name it; NULL for a column with no single order */
};

/* What a machine's orders are sorted by. */
enum order_basis { BY_NUMBER, BY_RUN_TIME, BY_IMPORT, BY_ANCESTRY, BY_COMMIT_DATE, ORDER_BASIS_COUNT };

/* What the settings say about one test that they name. */
struct test_override {
    const char *test;
    const char *new_name;         /* NULL unless an alias renames the test */
    const struct metric *metrics; /* numbered like the machine's */
};

struct machine {
    int64_t id;
    const char *name;
    struct order *orders; /* at least one, oldest first */
    size_t order_count;
    enum order_basis basis;
    bool has_columns;       /* its orders are the columns of `compare`, in sequence, and not a history */
    struct run_entry *runs; /* the runs of all orders, in the same sequence */
    size_t run_count;
    struct metric *metrics;
    int64_t *metric_ids; /* the cache's id for each metric, rising */
    size_t metric_count;
    const char **metric_owners; /* if `has_columns`, the machine that each metric is from; else NULL */

    /* If `has_columns`: the cached runs before the first column, oldest first, as evidence of noise only. */
    struct order earlier;

    /* If `has_columns`: a machine of a later column that could not be paired with any other; else NULL. */
    const char *unpaired_machine;

    /* From machine_apply_settings(): */
    const struct metric *stated_metrics;      /* `metrics`, before any setting */
    VEC(struct test_override) test_overrides; /* by test */
    const struct order *pinned_baseline;      /* NULL unless a setting pins the baseline */
    const char *baseline_name;                /* that the setting gives the pinned order */
    struct notes notes;

    const struct profile_file_entries *profile_files; /* of all machines; may be NULL */
};

struct machines VEC_OF(struct machine *);

/* The format of the runs that `run` saves; see paired_run.h. */
#define PAIRS_FORMAT "pairs"

/* Whether the machine has only saved pairs. Such a machine is a list of comparisons, and not a history. */
bool machine_has_only_pairs(const struct machine *machine);

bool machine_is_history(const struct machine *machine); /* has neither columns nor only saved pairs */

/* Whether the label is surely a git hash, even if it is all digits. Only SYCL's format makes that sure. */
bool label_is_commit(const char *label, const char *format);

/* Sorts the orders, which need only their ids, labels, runs and commits, and fills in the other members of
 * orders and runs. Orders sort by their commits' ancestry, or by number if all labels are numbers or
 * versions, or else by commit date, run time or import. The text of a hash never decides. */
void machine_sort_orders(struct machine *machine, struct arena *arena);

int64_t order_commit_time(const struct order *order); /* NO_TIME if it is unknown */

/* The time of the order's commit if that is known, or else of its earliest run; NO_TIME if neither is. */
int64_t order_date(const struct order *order);

const char *machine_basis_name(const struct machine *machine); /* what the orders are sorted by, in words */
