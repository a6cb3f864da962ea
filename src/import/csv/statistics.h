/* A deviation, bound, count or total belongs to the value beside it, and is no metric of its own. */
#pragma once

#include "src/import/csv/title.h"

/* For each title, the index of the title whose values it describes, or -1. Titles are in the table's
 * sequence. */
const int32_t *statistics_find_subjects(struct arena *arena, const struct title *const *titles, size_t count);
