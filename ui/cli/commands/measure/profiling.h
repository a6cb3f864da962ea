/* --profile: records both sides of each result, and shows what grew. */
#pragma once

#include "ui/cli/commands/measure/measuring.h"
#include "ui/tui/live.h"

/* Call between measuring_run() and measuring_close(). Does nothing without the flag, or after an obstacle. A
 * failure only becomes a notice, since the verdicts stand without profiles. */
void profiling_record(struct measuring *measuring);

struct profile_pairs profiling_pairs(const struct measuring *measuring); /* for the live screen */

/* Prints the functions that grew: after the results if those are for people, and else on standard error. */
void profiling_print(const struct measuring *measuring);
