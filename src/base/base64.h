/* Bytes as text, by RFC 4648. */
#pragma once

#include "src/base/arena.h"

char *base64_encode(struct arena *arena, const char *bytes, size_t size);

/* The decoded bytes, and their number in `size`; NULL if the text is not base64. Skips white space. */
char *base64_decode(struct arena *arena, const char *text, size_t *size);
