/* Reads a machine's whole history and finds its changes, a small piece at a time. */
#pragma once

#include "db/read/history_scan.h"
#include "src/analysis/changes.h"

/* Zeroed, it is of nothing. It must not move once it has begun. */
struct change_search {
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
void change_search_begin(struct change_search *change_search, struct db *db, const struct machine *machine,
                         const struct criteria *criteria, struct texts metrics);

/* Reads a few runs, or does a piece of the search. A failure leaves it done, without changes. */
bool change_search_advance(struct change_search *change_search, struct diag *diag);
bool change_search_finish(struct change_search *change_search, struct diag *diag);

double change_search_progress(const struct change_search *change_search); /* 0 to 1 */

/* Those of one series, in sequence; borrowed. */
struct changes change_search_changes_of(const struct change_search *change_search, const char *test,
                                        const struct metric *metric);

void change_search_clear(struct change_search *change_search);
