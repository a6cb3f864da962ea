/* Tells measured times from those that a program only passes on, as `jq . results.json` does: two
 * measurements seldom agree to the last digit. */
#pragma once

#include "src/base/intern.h"
#include "src/measure/executor.h"

/* A key for each time among the observations, made of its test, metric and value. Sizes and counts are left
 * out, since they may well repeat. */
struct interner reported_times(struct arena *arena, const struct observations *observations);

/* Whether there are times, and one execution gave none that the other did not. */
bool are_same_times(const struct interner *a, const struct interner *b);
