/* Text that a spreadsheet would run as a formula is written behind an apostrophe, and read without it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Whether the text starts with a sign such as = or @. Leading spaces are ignored, as a spreadsheet may trim
 * them, and so are leading apostrophes, as reading would otherwise lose one. */
bool is_like_formula(const char *text);

/* 1 if the text starts with an apostrophe that guards a formula; else 0. */
size_t formula_guard_length(const char *text);
