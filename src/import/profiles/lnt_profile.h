/* LNT's profiles: totals of hardware counters, and their percentages by function and by instruction. */
#pragma once

#include "src/base/diag.h"
#include "src/model/profile/profile_file.h"

#define LNT_PROFILE_FORMAT "lnt-profile"

/* Adds a profile for each counter, cycles first. `path` is for messages; NULL if the bytes are no file. */
bool lnt_profile_read(struct arena *arena, const char *path, const char *bytes, size_t size,
                      struct profile_file *profile_file, struct diag *diag);
