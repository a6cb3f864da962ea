/* A profile's counts as cells and text, with their unit and decimal places if they have any. */
#pragma once

#include "src/model/profile/profile.h"
#include "ui/table/cell.h"

struct cell profile_count_cell(const struct profile *profile, uint64_t count);
const char *profile_count_text(struct arena *arena, const struct profile *profile, uint64_t count);

/* `after` minus `before`, counts of `later` and `earlier`. The cell's `number` has the result's sign. */
struct cell profile_change_cell(const struct profile *earlier, uint64_t before, const struct profile *later,
                                uint64_t after);
