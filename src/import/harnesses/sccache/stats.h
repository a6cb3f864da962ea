/* sccache's statistics: sccache_stats.c reads what it prints itself, and sccache.c finds that and
 * CI annotations in a file, and stores a test for each. */
#pragma once

#include "src/import/harnesses/harness.h"

#define SCCACHE_FIRST_LABEL "Compile requests"

enum outcome_of_request { HIT, MISS, OUTCOME_COUNT };

struct sccache_detail {
    struct metric_spec metric;
    double value;
};

/* One printing of the statistics, or one job's annotation. */
struct sccache_tally {
    const char *at;
    const char *job;              /* or NULL */
    double totals[OUTCOME_COUNT]; /* NAN until they are read */
    VEC(struct sccache_detail) details;

    bool is_printing;   /* of the statistics as text */
    bool has_ended;     /* with its last line, so the rest of a log is none of its business */
    bool lists_reasons; /* just now; their labels are free text */
};

/* Notes how many of the hits or misses were in one language. It does not add to the total. */
void sccache_add_share(struct arena *arena, struct sccache_tally *tally, enum outcome_of_request outcome,
                       const char *language, double count);

/* What follows `label` if the line is that label, blanks and a figure; else NULL. */
const char *sccache_figure_after(const char *line, const char *label);

/* Reads a line of the text form. Those that mean nothing to it are passed over. */
bool sccache_read_line(struct harness *harness, struct sccache_tally *tally, char *line);

/* Reads the source's JSON document. */
bool sccache_read_json(struct harness *harness, struct sccache_tally *tally);
