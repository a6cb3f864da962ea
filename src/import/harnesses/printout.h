/* What a program printed, after a terminal or a CI service has had its way with it. */
#ifndef BENCHTOP_PRINTOUT_H
#define BENCHTOP_PRINTOUT_H

#include "src/import/source.h"

struct printed_line {
    char *text;      /* trimmed, without colour codes and the log's timestamp */
    const char *job; /* where the log names one on each line, as `gh run view --log` does; else NULL */
};

struct printed_line printout_line(struct arena *arena, const char *start);

/* Whether a line satisfies `matches`, which may change it. */
bool printout_has_line(const struct source *source, bool (*matches)(char *text));

/* A label as the name of a metric: "hits (C/C++)" gives "hits_c_cpp". */
const char *printout_metric_name(struct arena *arena, const char *label);

#endif
