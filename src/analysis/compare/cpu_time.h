/* A minor CPU time counts like any other row when it shows a slowdown that the test's wall time hides. */
#pragma once

#include "src/analysis/rules/rule.h"

/* A CPU time that a harness reports beside a wall time. */
struct cpu_time {
    const char *names, *wall_names; /* as for is_one_of() */
    bool is_partial; /* only a part of the CPU time, which may be tiny and then varies widely */
};

const struct cpu_time *find_cpu_time(const struct metric *metric); /* NULL for any other metric */

/* Whether the series, one of the pair's table, is a minor CPU time that is regressed or likely while its
 * test's wall time is milder, muted or absent. User or system time must also have grown by the wall time's
 * threshold, as a share of the wall time. The table must be sorted by test. */
bool cpu_time_shows_hidden_slowdown(const struct criteria *criteria, const struct column_pair *pair,
                                    const struct series *series);
