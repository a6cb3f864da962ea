/* The lines that `go test` printed, whether or not -json wrapped them in events. */
#pragma once

#include "src/import/text/source.h"

struct go_line {
    const char *text;    /* without the line break */
    const char *package; /* of the line's event, or NULL */
    const char *at;      /* where the line, or its last event, starts in the source */
    bool is_unfinished;  /* the output stops before the line break */
};

struct go_lines {
    VEC(struct go_line) all;
    int64_t time;             /* of the first event, or NO_TIME */
    const char *broken_event; /* where the first event that is not valid JSON starts, or NULL */
};

struct go_lines go_split_lines(const struct source *source, struct arena *arena);
