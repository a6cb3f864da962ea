/* A minor CPU time counts like any other row when it shows a slowdown that the test's wall time hides. */
#pragma once

#include "src/analysis/rules/rule.h"

/* Whether the series, one of the pair's table, is a minor CPU time that is regressed or likely while its
 * test's wall time is milder, muted or absent. User or system time must also have grown by the wall time's
 * threshold, as a share of the wall time. The table must be sorted by test. */
bool cpu_time_shows_hidden_slowdown(const struct criteria *criteria, const struct column_pair *pair,
                                    const struct series *series);
