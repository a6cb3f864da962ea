/* Shortens symbols and paths. The function's or file's own name matters most, so its context goes first. */
#pragma once

#include <stdint.h>

#include "src/base/arena.h"

/* Shortens a name from visible() towards `width` cells, with at most one ellipsis. It drops the file before a
 * `;`, then the arguments, then scopes or folders. A result that is still too wide has no ellipsis, so that
 * its end can be cut. */
const char *shorten_symbol(struct arena *arena, const char *name, int32_t width);
