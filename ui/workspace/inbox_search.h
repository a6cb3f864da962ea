/* Searches several machines for an inbox, a small piece at a time: first the recent changes of each, and then
 * the older ones as far as they are wanted. */
#pragma once

#include "src/analysis/inbox/inbox.h"
#include "ui/workspace/change_search.h"

struct machine_search {
    struct change_search lasting;
    size_t wanted_from; /* the first point whose changes are wanted; SIZE_MAX for none */
    enum { PROVISIONAL_UNWANTED, PROVISIONAL_WANTED, PROVISIONAL_READ } provisional;
};

/* A zeroed search has no machines. */
struct inbox_search {
    struct arena arena;
    struct inbox_machines machines;  /* with the changes found so far, which stay valid until the end */
    struct machine_search *searches; /* one for each of `machines` */
    bool has_failed;                 /* some work failed or was cancelled, so changes may be missing */
};

/* Prepares the search, with nothing wanted yet. The other arguments are those of change_search_begin(). */
void inbox_search_begin(struct inbox_search *search, struct db *db, const struct machines *machines,
                        const struct criteria *criteria, struct texts metrics);

/* These add to what is wanted. inbox_search_want_since() asks for the lasting changes of all machines, and
 * inbox_search_want_recent() for the provisional ones and the recent windows of those that are not retired.
 */
void inbox_search_want_since(struct inbox_search *search, const struct since *since);
void inbox_search_want_recent(struct inbox_search *search);

/* Asks for all lasting changes of one machine, and returns those found so far. */
const struct changes *inbox_search_want_machine(struct inbox_search *search, const struct machine *machine);

bool inbox_search_has_work(const struct inbox_search *search);
bool inbox_search_has_recent_work(const struct inbox_search *search); /* other than on older changes */
double inbox_search_progress(const struct inbox_search *search);      /* 0 to 1 */

bool inbox_search_reads_next(
    const struct inbox_search *search); /* whether its next piece of work may use the database */

/* Does a piece of the work, of which there must be some. After a failure, the other work remains. */
bool inbox_search_advance(struct inbox_search *search, struct diag *diag);
bool inbox_search_finish(struct inbox_search *search, struct diag *diag);

void inbox_search_clear(struct inbox_search *search);

/* Given one order on each machine that has it, sets `starts` to the orders at which its event began: that
 * order on the machines that the event hit, and the next order of those that skipped it and joined. May be
 * empty. */
bool find_event_starts(struct db *db, struct arena *arena, const struct machines *machines,
                       const struct run_sets *orders, struct run_sets *starts, struct diag *diag);
