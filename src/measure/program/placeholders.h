/* {out} and {tests} in a program's arguments. */
#pragma once

#include "src/base/text.h"

enum placeholder { PLACEHOLDER_OUT, PLACEHOLDER_TESTS, PLACEHOLDER_COUNT };

size_t placeholder_length(const char *text); /* of the placeholder at the start of `text`; 0 if none */

bool words_have_placeholder(const struct texts *words, enum placeholder placeholder);

/* The words with each placeholder replaced by its value. In the command of `sh -c` and the like, the value is
 * quoted for its place, and ${out} remains a variable. */
struct texts placeholders_fill(struct arena *arena, const struct texts *words,
                               const char *const values[PLACEHOLDER_COUNT]);
