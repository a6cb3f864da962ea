/* Text that was saved from a terminal or a CI job. */
#pragma once

#include "src/import/text/source.h"

/* A copy of the source without colour codes, or timestamps and log levels ahead of its lines. Lines keep
 * their numbers. */
struct source transcript_plain(const struct source *source, struct arena *arena);

struct transcript_line {
    char *text;      /* trimmed, without colour codes and the log's timestamp */
    const char *job; /* where the log names one on each line, as `gh run view --log` does; else NULL */
};

struct transcript_line transcript_line(struct arena *arena, const char *start);

/* Whether a line satisfies `matches`, which may change it. */
bool transcript_has_line(const struct source *source, bool (*matches)(char *text));
