/* Removes a parameter from a test's name. Harnesses spell parameters in many ways. */
#pragma once

#include "src/base/text.h"

/* Removes the key and its value: "copy Elements=2^16 T=U8" gives "copy T=U8", and "replay, emulate" gives
 * "replay" for a flag whose value is "1". "*" if nothing is left; NULL if the name lacks the parameter. */
const char *name_without_parameter(struct arena *arena, const char *name, const char *key, const char *value);

#define EVERY_OCCURRENCE SIZE_MAX

/* Replaces one whole-word occurrence of the value, counted from 0, by a star: "gzip -1" gives "gzip -*".
 * EVERY_OCCURRENCE replaces all. NULL if the name has no such occurrence. */
const char *name_without_value(struct arena *arena, const char *name, const char *value, size_t occurrence);
