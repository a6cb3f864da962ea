/* The order at which several machines are compared side by side. */
#pragma once

#include "src/model/run_set.h"

/* Sets `run_sets[i]` to the order of `machines[i]` that is the newest, by the first machine's sequence, which
 * all of them have and none has excluded. If there is none, gives each its newest point and returns false. */
bool find_common_order(const struct machine *const *machines, size_t count, struct run_set *run_sets);
