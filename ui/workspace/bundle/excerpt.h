/* The part of one machine's history that goes into a bundle, so that it gives the sender's verdicts and
 * events. */
#pragma once

#include "src/model/selection.h"
#include "ui/workspace/change_search.h"
#include "ui/workspace/workspace.h"

enum point_use { LEFT_OUT, AS_HISTORY, CHOSEN };

/* An excerpt must not move in memory. */
struct excerpt {
    const struct machine *machine;
    enum point_use *uses;    /* for each of the machine's points */
    size_t last_chosen;      /* a point */
    struct run_list history; /* the runs of the points that serve as history */

    struct change_search search; /* has no machine if the bundle needs no stored changes */
    struct events events;        /* of the selected series */
};

/* Adds history to `chosen`, which are runs of one machine, oldest first: the points that verdicts and events
 * rest on, and the baseline. No point after the last chosen one is added. */
bool excerpt_choose(struct excerpt *excerpt, struct workspace *workspace, struct arena *arena,
                    struct run_list chosen, const struct selection *selection, struct diag *diag);

/* Stores the sender's changes in the redacted bundle, whose own machine is `copy`. Gives a notice if the
 * chosen orders have changes that the bundle cannot show. */
bool excerpt_store_changes(const struct excerpt *excerpt, struct workspace *workspace, struct db *bundle,
                           const struct machine *copy, struct diag *diag);

void excerpt_clear(struct excerpt *excerpt);

/* The same order or run on `copy`, a machine of a redacted bundle. Empty if either is absent. */
struct run_set run_set_in_bundle(const struct machine *copy, struct run_set run_set);
