/* What all forms of `perf stat` share. A report is the output of one `perf stat`; a file may have several. */
#pragma once

#include "src/import/harnesses/harness.h"

struct perf_counter {
    const char *event, *unit; /* `unit` is "" for a count */
    double value;             /* NAN if the event was not counted */
    double relative_error; /* the standard error of the mean of repeats, as a fraction; NAN if not stated */
    bool is_multiplexed;   /* counted for a part of the time, and scaled up by perf */
    const char *at;        /* in the source */
};

struct perf_report {
    const char *command; /* NULL if the form does not name it */
    bool is_repeated;    /* the values are means */
    double runs;         /* of a repeated command; 0 if not stated */
    VEC(struct perf_counter) counters;
    VEC(double) elapsed; /* seconds for each run, from --table */
    const char *at;
};

struct perf_reports VEC_OF(struct perf_report);

#define PERF_ELAPSED "time elapsed" /* as an event; so are "user" and "sys" */

#define PERF_NOT_TOTALS                                                                                  \
    "these counts are split by interval, CPU, thread or cgroup; run `perf stat` without -I, -A, -G and " \
    "--per-*, for totals"

/* The text after "<not counted>" or "<not supported>", if `text` starts with either; else NULL. */
const char *perf_after_missing_count(const char *text);

bool perf_is_unit(struct arena *arena, const char *word);

/* Adds the reports as one run. Single runs of one command are samples of one test. Fails without reports. */
bool perf_add_reports(struct harness *harness, const struct perf_reports *reports);
