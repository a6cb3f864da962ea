/* The environment that other programs are started with. */
#pragma once

#include "src/base/text.h"

/* This process's entries, after `changes`: NAME=VALUE sets a variable, and NAME alone removes it. NULL ends
 * `changes`, which may be NULL itself. */
struct texts process_environment(struct arena *arena, const char *const *changes);
