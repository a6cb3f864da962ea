/* What the readers of console output share. Other output may stand between the results, so a line that is not
 * understood is passed over, and one that resembles a result gets a notice. */
#pragma once

#include "src/import/harnesses/harness.h"
#include "src/import/text/ci_log.h"

struct console_word {
    const char *text;
    size_t start, end; /* offsets in the line */
};

struct console_words VEC_OF(struct console_word);

struct console_words console_split(struct arena *arena, const char *line); /* at spaces and tabs */

const char *console_word(const struct console_words *words, size_t index); /* "" past the last */

/* Reads all of `text` as a number. A comma is a decimal mark, as printf() writes it in some locales. */
bool console_number(const char *text, double *number);

bool console_count(const char *text, double *count); /* reads all of `text` as digits */

/* `text` if it is ps, ns, us, ms or s; "us" for a micro sign and s, however it was encoded; else NULL. */
const char *console_time_unit(const char *text);

void console_notice_damaged(struct harness *harness); /* at the reader's position */

/* Call after the last line. If nothing was stored, fails with the first notice, or else by quoting the result
 * line `example`. Gives a notice if the last line has no end. */
bool console_finish(struct harness *harness, const char *example);
