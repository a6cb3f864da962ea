/* Run sets, which are the runs on one side of a comparison, and the points of a machine's history. */
#pragma once

#include "src/base/diag.h"
#include "src/model/machine.h"

enum role { CURRENT, PREVIOUS, BASELINE, ROLE_COUNT };
extern const char *const role_names[ROLE_COUNT];

/* All runs of an order, or a single run. A zeroed run set is empty. */
struct run_set {
    const struct order *order;
    uint32_t run; /* the run's number within the order; 0 pools all runs */
};

struct run_sets VEC_OF(struct run_set);

struct run_range {
    const struct run_entry *first, *end;
};

struct run_range run_set_runs(struct run_set run_set);
struct run_range machine_earlier_runs(const struct machine *machine); /* those of `machine->earlier` */
bool run_set_contains(struct run_set run_set, const struct run_entry *run);
bool run_set_is_excluded(struct run_set run_set); /* whether it has runs, and all are excluded */

/* Whether `run` contributes to the run set. An excluded run does only if the run set has no other kind. */
bool run_set_uses(struct run_set run_set, const struct run_entry *run);

bool run_sets_equal(struct run_set a, struct run_set b);

const char *run_set_label(struct arena *arena, struct run_set run_set); /* ORDER or ORDER#N; NULL if empty */

int64_t run_set_date(struct run_set run_set); /* a single run's time, or else order_date() */

/* The points of a machine's history are its orders, or the runs of its only order. */
size_t machine_point_count(const struct machine *machine);
struct run_set machine_point(const struct machine *machine, size_t index);
size_t run_set_point_index(struct run_set run_set); /* the last point, if the run set pools several */

/* The oldest of the 32 points that end with `last`, which a report reads as its history. */
struct run_set oldest_recent_point(struct run_set last);

/* From worst to best. MATCH_DATE and those after it have found a run set. */
enum match { MATCH_NONE, MATCH_AMBIGUOUS, MATCH_DATE, MATCH_PREFIX, MATCH_EXACT };

/* Reads a date that stands for an order, and sets `limit` to the last second of that day in UTC, or to the
 * time of day if the text has one. What could be a number or a version, as 20250105 and 2025.1.5 could, is
 * DATE_INVALID. */
enum date_result order_limit_parse(const char *text, int64_t *limit);

/* Reads ORDER or ORDER#N, where ORDER may be a unique prefix; or else the pinned baseline's name, or the
 * start of a commit's hash, or a date, which means the last order whose order_date() is not after it.
 * Sets `diag` if the result is MATCH_NONE or MATCH_AMBIGUOUS. */
enum match run_set_parse(const struct machine *machine, const char *text, struct run_set *run_set,
                         struct diag *diag);

/* For an order that none of the machines has: adds "did you mean" to the error in `diag`, if a label is
 * close. This is apart from run_set_parse(), which is also tried on machines where it may fail. */
void suggest_order(const struct machines *machines, const char *text, struct diag *diag);

/* If none of the machines has the order, sets `diag` to the first one's error, with suggest_order(), and
 * returns true. Otherwise leaves `diag` as it is. */
bool describe_unknown_order(const struct machines *machines, const char *text, struct diag *diag);

/* Whether `text` is a date, and no label, that means this order. A NULL text or order gives false. */
bool date_means_order(const char *text, const struct order *order);

/* The newest point that is not excluded; the oldest if all are. */
struct run_set machine_newest_point(const struct machine *machine);

/* Fills the empty roles. Current is the newest point, and previous the point before current. If there is a
 * previous, baseline is the pinned order unless that is current, or without a pin the oldest point unless
 * that has a role. Excluded points are skipped, and a role without a point stays empty. If the machine
 * `has_columns`, current is the second column and previous the first. */
void run_sets_fill_roles(const struct machine *machine, struct run_set roles[ROLE_COUNT]);

/* For a user who asks for the baseline: fills that role, if empty, even if previous is the same point. */
void run_sets_require_baseline(const struct machine *machine, struct run_set roles[ROLE_COUNT]);

/* Up to `count` points that end with `last`, oldest first. Excluded points before `last` are skipped. */
struct run_sets run_sets_up_to(struct arena *arena, struct run_set last, size_t count);
