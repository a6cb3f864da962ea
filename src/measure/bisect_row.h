/* Which row of the comparison of the ends a bisection follows. */
#pragma once

#include "src/measure/paired_comparison.h"

/* How far a row moved, as the magnitude of a log ratio; infinite for a change from, to or across 0. */
double log_change_size(double change);

/* Whether a row has regressed, and no open row is worth waiting for. */
bool ends_have_enough_pairs(const struct paired_comparison *ends);

/* The worst regressed row, where the least noisy stands for those that show one slowdown of one test. Without
 * one, and if the selection names metrics, the same of the changed rows. NULL if there is none. */
const struct paired_row *choose_followed_row(const struct paired_comparison *ends,
                                             const struct selection *selection);

/* The row that says why none is followed, which is unchanged only if all shown rows are. NULL without rows.
 */
const struct paired_row *choose_explaining_row(const struct paired_comparison *ends);
