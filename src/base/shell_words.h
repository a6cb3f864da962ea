/* Splits a command line into words as a POSIX shell does, but expands and runs nothing. */
#pragma once

#include "src/base/diag.h"
#include "src/base/text.h"

/* Knows both kinds of quotes, and backslashes. Fails on an open quote, and on a sign that would make a shell
 * do more than split, such as `;` or `$`. The inverse of shell_quote(). */
bool shell_split(struct arena *arena, const char *line, struct texts *words, struct diag *diag);
