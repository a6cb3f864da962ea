/* Text that a spreadsheet would run is written behind an apostrophe, and read without it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Also behind blanks, which a spreadsheet may trim, and behind apostrophes, or reading would lose one. */
bool is_like_formula(const char *text);

/* 1 if the text starts with an apostrophe that was put there for that reason; else 0. */
size_t formula_guard_length(const char *text);
