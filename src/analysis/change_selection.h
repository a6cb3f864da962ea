/* Chooses among a machine's changes: those of one series, or those that the user has selected. */
#pragma once

#include "src/analysis/events.h"
#include "src/model/selection.h"

/* The changes of one series, oldest first. They are borrowed from `all`, in which they must lie together. */
struct changes changes_of_series(const struct changes *all, const char *test, const struct metric *metric);

/* Groups the changes of the selected series into events. Muted tests, and minor metrics while the selection
 * names no metric, count only `with_minor`. */
struct events selected_events(struct arena *arena, const struct machine *machine, const struct changes *all,
                              const struct selection *selection, bool with_minor);
