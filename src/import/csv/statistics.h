/* Finds the value that a deviation, bound, count or total describes: the statistic's owner. */
#pragma once

#include "src/import/csv/title.h"

/* For each title, in the table's order, the index of its owner; -1 if it is no statistic of another. */
const int32_t *statistics_find_owners(struct arena *arena, const struct title *const *titles, size_t count);
