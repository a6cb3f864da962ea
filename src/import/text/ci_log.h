/* Takes colour codes, timestamps and log levels off text that was saved from a terminal or a CI job. */
#pragma once

#include "src/import/text/source.h"

/* A copy of the source with every line stripped. Lines keep their numbers. */
struct source ci_log_strip(const struct source *source, struct arena *arena);

/* As ci_log_strip(), but the source itself if it has no colour codes, which is quick to find out. */
struct source ci_log_without_colours(const struct source *source, struct arena *arena);

struct ci_log_line {
    char *text;      /* trimmed, without colour codes and the log's timestamp */
    const char *job; /* the CI job, if the log names it on each line as `gh run view --log` does; or NULL */
};

struct ci_log_line ci_log_line(struct arena *arena, const char *start); /* strips the line at `start` */

/* The start of the first line from `start` on that has each of the space-separated `words`, even within other
 * words; or NULL. This is far quicker than stripping lines. `start` must be the start of a line. */
const char *ci_log_find_words(const char *start, const char *words);

/* Whether `matches` is true of any stripped line that has the `words`, which may be "". `matches` may change
 * the text that it is given. */
bool ci_log_has_line(const struct source *source, const char *words, bool (*matches)(char *text));
