/* The explorer's search for the changes of all machines, which goes on between keys. */
#pragma once

#include "ui/tui/explorer.h"

/* Begins or resumes the search, and returns it for the caller to say what is wanted. Every screen is
 * invalidated when the recent changes are known, and again when all are. */
struct inbox_search *explorer_search(struct explorer *explorer);

void explorer_resume_search(struct explorer *explorer); /* after a lock of the cache has paused it */

/* If the workspace is the cache, has the recent changes searched, and then sets `new_event_count`. */
void explorer_count_new_events(struct explorer *explorer);

void explorer_drop_changes(struct explorer *explorer); /* cancels the search, and drops its results */
