/* Reads a machine's whole history and finds its changes, a small piece at a time. */
#pragma once

#include "db/read/history_scan.h"
#include "src/analysis/change_selection.h"

/* A zeroed search has no machine. A search must not move in memory once it has begun. */
struct change_search {
    const struct machine *machine;
    struct changes changes; /* empty until `is_done` */
    bool is_done;
    bool may_differ; /* from a whole search: see change_search_for_history() */

    struct arena arena;
    struct criteria criteria;
    struct series_table series_table;
    struct history_scan *scan;
    struct change_finder *finder;
    struct diag failure; /* of reading stored changes, for change_search_advance() to report */
};

/* Starts a search by the default rule, using only the threshold of `criteria`, and only `metrics` unless that
 * is empty. The search is done at once if the machine has columns or under two points, or if a bundle has
 * stored its changes. */
void change_search_begin(struct change_search *search, struct db *db, const struct machine *machine,
                         const struct criteria *criteria, struct texts metrics);

/* Reads a few runs, or searches a little. A failure, as for too many runs, ends it without changes. */
bool change_search_advance(struct change_search *search, struct diag *diag);
bool change_search_finish(struct change_search *search, struct diag *diag); /* does all the rest */

/* Begins and finishes a search for the changes of one history. Searches the whole metric if that is quick.
 * Otherwise searches the history alone, and sets `may_differ` unless its metric is exact. */
bool change_search_for_history(struct change_search *search, struct db *db, const struct history *history,
                               const struct criteria *criteria, struct diag *diag);

double change_search_progress(const struct change_search *search); /* 0 to 1 */

/* changes_of_series() and selected_events(), for what the search has found. */
struct changes change_search_series_changes(const struct change_search *search, const char *test,
                                            const struct metric *metric);
struct events change_search_events(struct arena *arena, const struct change_search *search,
                                   const struct selection *selection, bool with_minor);

void change_search_clear(struct change_search *search); /* frees and zeroes the search, done or not */
