/* Text that a spreadsheet would run as a formula is written behind an apostrophe, and read without it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Whether the text starts with =, +, -, @, a tab or a line end. Leading spaces are ignored, as a spreadsheet
 * may trim them, and so are leading apostrophes, as reading would otherwise lose one. */
bool is_like_formula(const char *text);

size_t formula_guard_length(const char *text); /* 1 if it starts with such a guarding apostrophe; else 0 */
