/* Reads a machine's history and finds its changes, a small piece at a time: first those of its recent window,
 * and then the older ones. */
#pragma once

#include "db/read/history_scan.h"
#include "src/analysis/change_selection.h"
#include "src/analysis/recent_window.h"

/* The search of the window, or of the whole history. */
struct search_pass {
    struct arena arena;
    struct series_table series_table;
    struct history_scan *scan; /* NULL between passes */
    struct change_finder *finder;
};

/* A zeroed search has no machine. A search must not move in memory once it has begun. */
struct change_search {
    const struct machine *machine;
    struct changes changes; /* earlier values stay valid until the search is cleared */
    size_t known_from; /* `changes` has all that begin at this point or later; 0 once the search is over */
    bool may_differ;   /* from a whole search: see change_search_for_history() */

    struct arena arena;
    struct db *db;
    struct criteria criteria;
    struct texts metrics;
    bool is_stored; /* a bundle has the result */
    struct recent_window window;
    struct search_pass pass;
};

/* Starts a search by the default rule, using only the threshold of `criteria`, and only `metrics` unless that
 * is empty. The search is over at once if the machine has columns, or under two points. */
void change_search_begin(struct change_search *search, struct db *db, const struct machine *machine,
                         const struct criteria *criteria, struct texts metrics);

/* Reads a few runs, or searches a little. A failure, as for too many runs, ends the search. */
bool change_search_advance(struct change_search *search, struct diag *diag);
bool change_search_finish(struct change_search *search, struct diag *diag); /* does all the rest */

/* Begins and finishes a search for the changes of one history. Searches the whole metric if that is quick.
 * Otherwise searches the history alone, and sets `may_differ` unless its metric is exact. */
bool change_search_for_history(struct change_search *search, struct db *db, const struct history *history,
                               const struct criteria *criteria, struct diag *diag);

double change_search_progress(const struct change_search *search); /* of the current pass: 0 to 1 */

void change_search_clear(struct change_search *search); /* frees and zeroes the search, over or not */
