/* A place in the explorer. It is given by names, and so outlasts a reload and travels in a bundle. */
#pragma once

#include "src/model/run_set.h"

/* A run set or a machine by name. */
struct mark {
    const char *machine, *label; /* the machine's name, and run_set_label() or NULL for the whole machine */
};

/* One run of a column of compared files. */
struct column_run {
    const char *column; /* the column's label */
    struct mark run;
};

/* The run set with exactly this label on the machine of this name; empty if there is none. */
struct run_set find_run_set(const struct machines *machines, const char *machine, const char *label);

/* A text is NULL, and a number 0, where the bookmark says nothing. */
struct bookmark {
    const char *tab;                  /* by its title */
    const char *machine;              /* of the report, and of `event` */
    const char *run_sets[ROLE_COUNT]; /* the labels of the roles that the user stated */
    const char *event;                /* the label of a point at which the cursor's event began or is noted */
    const char *test, *metric;        /* of the cursor's row; without `metric`, any row of the test */
    size_t is_test_open;              /* 1 if the Test screen stands above the tab */
    size_t is_against_baseline;       /* 1 if current is shown against the baseline */

    /* Of the Compare screen: */
    VEC(struct mark) marks; /* the columns, each with a label, if the user marked them */
    const char *parameter;  /* whose values are the columns */
    size_t order_count;     /* how many of the last orders are the columns */
    size_t reference_column, chosen_column;

    /* If files were compared: their runs, column by column. The labels above are then those of columns. */
    VEC(struct column_run) column_runs;
};

/* Whether the series is that of the bookmark's row. */
bool bookmark_names_series(const struct bookmark *bookmark, const char *test, const struct metric *metric);
