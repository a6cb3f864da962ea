/* Symbols and paths end in what matters, so they lose their surroundings first. */
#pragma once

#include <stdint.h>

#include "src/base/arena.h"

/* Until it fits, a name that is visible already loses the file before a `;`, what is in its brackets from
 * the innermost out, and its scopes or folders from the first on. What is left may still be too wide. */
const char *shorten(struct arena *arena, const char *name, int32_t width);
