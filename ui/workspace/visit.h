/* Which events were new when the explorer opened the cache, and which it has shown since. Files and bundles
 * have no visits: nothing in them counts as new. */
#pragma once

#include "src/analysis/inbox/inbox.h"
#include "ui/workspace/workspace.h"

/* Zeroed, it has not been read yet. */
struct visit {
    struct arena arena;
    struct seen_events before, now; /* `now` also has those of this visit */
    size_t stored_count;            /* of `now` */
    enum { VISIT_UNREAD, VISIT_TRACKED, VISIT_UNTRACKED } state;
};

/* The events that were seen before this visit; NULL if the workspace keeps no such record. */
const struct seen_events *visit_seen_before(struct visit *visit, const struct workspace *workspace);

/* Records the groups as seen. If the cache is read-only or locked, that is left for the next call. */
void visit_record(struct visit *visit, const struct workspace *workspace, const struct event_groups *groups);

void visit_clear(struct visit *visit);
