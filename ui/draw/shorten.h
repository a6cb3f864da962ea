/* Shortens symbols and paths. Their ends matter most, so they lose their context first. */
#pragma once

#include <stdint.h>

#include "src/base/arena.h"

/* Shortens a name from visible() towards `width` cells. It drops the file before a `;`, then the contents of
 * brackets from the innermost out, then scopes or folders from the left. The result may still be too wide. */
const char *shorten_symbol(struct arena *arena, const char *name, int32_t width);
