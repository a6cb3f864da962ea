/* Shortens symbols and paths. The function's or file's own name matters most, so its context goes first. */
#pragma once

#include <stdint.h>

#include "src/base/arena.h"

/* A name from visible() in at most `width` cells, which is at least 1, with at most one ellipsis. It loses
 * the file before a `;`; then the end of its arguments if that is enough, or else the end of its scopes or
 * folders; and last its own end. */
const char *shorten_symbol(struct arena *arena, const char *name, int32_t width);
