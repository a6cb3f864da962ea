/* Reads a machine's whole history and finds its changes, a small piece at a time. */
#pragma once

#include "db/read/history_scan.h"
#include "src/analysis/changes.h"

/* Zeroed, it is of nothing. It must not move once it has begun. */
struct survey {
    const struct machine *machine;
    struct changes changes; /* once it is done */
    bool is_done;

    struct arena arena;
    struct criteria criteria;
    struct series_table series_table;
    struct history_scan *history_scan;
    struct change_finder *change_finder;
};

/* Only the threshold of the criteria counts. `metrics`, if it has any, are the only ones that are read. */
void survey_begin(struct survey *survey, struct db *db, const struct machine *machine,
                  const struct criteria *criteria, struct texts metrics);

/* Reads a few runs, or does a piece of the search. A failure leaves it done, without changes. */
bool survey_advance(struct survey *survey, struct diag *diag);
bool survey_finish(struct survey *survey, struct diag *diag);

double survey_progress(const struct survey *survey); /* 0 to 1 */

/* Those of one series, in sequence; borrowed. */
struct changes survey_changes_of(const struct survey *survey, const char *test, const struct metric *metric);

void survey_clear(struct survey *survey);
