/* Which runs stand on each side of a comparison. */
#pragma once

#include "src/base/diag.h"
#include "src/model/machine.h"

enum role { CURRENT, PREVIOUS, BASELINE, ROLE_COUNT };
extern const char *const role_names[ROLE_COUNT];

/* Zeroed, it picks nothing. */
struct run_set {
    const struct order *order;
    uint32_t run; /* its number within the order; 0 pools them all */
};

struct run_sets VEC_OF(struct run_set);

struct run_range {
    const struct run_entry *first, *end;
};

struct run_range run_set_runs(struct run_set run_set);
struct run_range machine_earlier_runs(const struct machine *machine);
bool run_set_contains(struct run_set run_set, const struct run_entry *run);
bool run_set_is_excluded(struct run_set run_set); /* all of its runs are */

/* It holds the run, and that is not excluded unless all of them are. */
bool run_set_includes(struct run_set run_set, const struct run_entry *run);

bool run_sets_equal(struct run_set a, struct run_set b);

/* ORDER or ORDER#N; NULL for no pick. */
const char *run_set_label(struct arena *arena, struct run_set run_set);

/* A machine's history as a row of stops: its orders, or the runs of its only order. */
size_t machine_point_count(const struct machine *machine);
struct run_set machine_point(const struct machine *machine, size_t index);
size_t run_set_point(struct run_set run_set);

enum match { MATCH_NONE, MATCH_AMBIGUOUS, MATCH_PREFIX, MATCH_EXACT };

/* Reads ORDER or ORDER#N, where ORDER may be a unique prefix, or the pinned baseline's name. Explains any
 * match below a prefix. */
enum match run_set_parse(const struct machine *machine, const char *text, struct run_set *run_set,
                         struct diag *diag);

/* That is not excluded, or else the oldest. */
struct run_set machine_newest_point(const struct machine *machine);

/* Fills the empty roles: current is the newest stop, previous the one before current, and baseline
 * the pinned one, or the oldest unless that already has a role. Excluded stops are passed over. A role with
 * no such stop stays empty. Among columns, current is the second and previous the first. */
void run_sets_complete(const struct machine *machine, struct run_set run_sets[ROLE_COUNT]);

/* For one who asks for the baseline: makes it the oldest stop even if that is the previous too. */
void run_sets_require_baseline(const struct machine *machine, struct run_set run_sets[ROLE_COUNT]);

/* Up to `count` points that end with `last`, oldest first. Excluded points are passed over. */
struct run_sets run_sets_up_to(struct arena *arena, struct run_set last, size_t count);
