/* The regular expression that {tests} stands for. It means the same in POSIX, Go, Java and Rust. */
#pragma once

#include "src/base/text.h"

#define ALL_TESTS_FILTER "."

/* Selects at least the `tests`, by the names that the harness of the named format gives them. Gives
 * ALL_TESTS_FILTER if `tests` is NULL, empty or too long for one argument. */
const char *test_filter_for(struct arena *arena, const char *format, const struct texts *tests);
