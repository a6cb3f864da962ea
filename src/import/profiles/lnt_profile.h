/* LNT's profiles, for the readers of what embeds them. */
#pragma once

#include "src/base/diag.h"
#include "src/model/profile/profile_file.h"

#define LNT_PROFILE_FORMAT "lnt-profile"

/* A profile for each counter, cycles first. The path is for messages, and NULL if the bytes are no file. */
bool lnt_profile_read(struct arena *arena, const char *path, const char *bytes, size_t size,
                      struct profile_file *profile_file, struct diag *diag);
