/* What is left of a test's name without one of its parameters. Harnesses spell those in many ways. */
#pragma once

#include "src/base/text.h"

/* "copy Elements=2^16 T=U8" gives "copy T=U8", and "replay, emulate" gives "replay". NULL if the name
 * does not have the key. */
const char *stem_without_key(struct arena *arena, const char *name, const char *key, const char *value);

#define EVERY_OCCURRENCE SIZE_MAX

/* "gzip -1" gives "gzip -*". Occurrences count from 0; NULL if there is no such one. */
const char *stem_without_value(struct arena *arena, const char *name, const char *value, size_t occurrence);
