/* Which runs stand on each side of a comparison. */
#ifndef BENCHTOP_PICK_H
#define BENCHTOP_PICK_H

#include "src/base/diag.h"
#include "src/model/machine.h"

enum role { CURRENT, PREVIOUS, BASELINE, ROLE_COUNT };
extern const char *const role_names[ROLE_COUNT];

/* Zeroed, it picks nothing. */
struct pick {
    const struct order *order;
    uint32_t run; /* its number within the order; 0 pools them all */
};

struct run_range {
    const struct run_entry *first, *end;
};

struct run_range pick_runs(struct pick pick);
struct run_range machine_earlier_runs(const struct machine *machine);
bool pick_holds(struct pick pick, const struct run_entry *run);
bool pick_is_excluded(struct pick pick); /* all of its runs are */

/* It holds the run, and that is not excluded unless all of them are. */
bool pick_counts(struct pick pick, const struct run_entry *run);

bool picks_equal(struct pick a, struct pick b);

/* ORDER or ORDER#N; NULL for no pick. */
const char *pick_label(struct arena *arena, struct pick pick);

/* The label that notes and profiles know it by; NULL for a column that has none. */
const char *noted_order(struct pick pick);

/* A machine's history as a row of stops: its orders, or the runs of its only order. */
size_t machine_stop_count(const struct machine *machine);
struct pick machine_stop(const struct machine *machine, size_t index);
size_t pick_stop(struct pick pick);

enum match { MATCH_NONE, MATCH_AMBIGUOUS, MATCH_PREFIX, MATCH_EXACT };

/* Reads ORDER or ORDER#N, where ORDER may be a unique prefix, or the pinned baseline's name. Explains any
 * match below a prefix. */
enum match pick_parse(const struct machine *machine, const char *text, struct pick *pick, struct diag *diag);

/* That is not excluded, or else the oldest. */
struct pick newest_stop(const struct machine *machine);

/* Fills the empty roles: current is the newest stop, previous the one before current, and baseline
 * the pinned one, or the oldest unless that already has a role. Excluded stops are passed over. A role with
 * no such stop stays empty. Among columns, current is the second and previous the first. */
void picks_complete(const struct machine *machine, struct pick picks[ROLE_COUNT]);

/* For one who asks for the baseline: makes it the oldest stop even if that is the previous too. */
void picks_insist_on_baseline(const struct machine *machine, struct pick picks[ROLE_COUNT]);

#endif
