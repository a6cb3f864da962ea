/* The lines that `go test` printed, whether or not -json wrapped them in events. */
#pragma once

#include "src/import/text/source.h"

struct go_line {
    const char *text;    /* without its end */
    const char *package; /* its event's, or NULL */
    const char *at;      /* in the source */
    bool is_unfinished;  /* the output stops in it */
};

struct go_lines {
    VEC(struct go_line) all;
    int64_t time;       /* of the first event, or NO_TIME */
    const char *broken; /* the first event that is not JSON, or NULL */
};

struct go_lines go_lines_of(const struct source *source, struct arena *arena);
