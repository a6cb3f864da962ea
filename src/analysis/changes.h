/* Finds the lasting steps and drifts in all histories of a machine, a little at a time. */
#pragma once

#include "src/analysis/change.h"
#include "src/analysis/rules/rule.h"

/* Prepares a search of the table, which needs no run sets. Its series have `chunks`, and its `recent` runs
 * are the machine's from `first_point` on. The table must outlive the finder, which lives in the arena until
 * change_finder_end(). */
struct change_finder *change_finder_begin(struct arena *arena, const struct series_table *table,
                                          size_t first_point, const struct criteria *criteria);

/* Does about one series' worth of work. Returns false once all work is done. */
bool change_finder_advance(struct change_finder *finder);

double change_finder_progress(const struct change_finder *finder); /* 0 to 1 */

/* Returns the changes so far, each series' oldest first, without `recovery`. Frees the working memory. */
struct changes change_finder_end(struct change_finder *finder);

/* Frees the working memory without reading the table, whose machine may be gone. Safe to call after
 * change_finder_end(). */
void change_finder_cancel(struct change_finder *finder);

/* The changes of one series, without help from the others. The same as a whole search finds if the metric is
 * exact or has few tests; otherwise only the visible steps are sure to be the same. */
struct changes changes_of_lone_history(struct arena *arena, const struct history *history,
                                       const struct criteria *criteria);
