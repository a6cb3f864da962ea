/* `sccache --show-stats`, as text and as JSON. Both forms give the same metrics. */
#pragma once

#include "src/import/harnesses/harness.h"

#define SCCACHE_FIRST_LABEL "Compile requests"

enum request_outcome { HIT, MISS, OUTCOME_COUNT };

struct sccache_detail {
    struct metric_spec metric;
    double value;
};

/* The figures of one `sccache --show-stats`, or of one job's annotation. */
struct sccache_stats {
    const char *at;                     /* where they start in the source */
    const char *job;                    /* or NULL */
    double totals[OUTCOME_COUNT];       /* NAN until they are read */
    VEC(struct sccache_detail) details; /* all other figures, as minor metrics */

    bool is_text_form;
    bool has_ended;     /* the text form's last line has been read, so the lines that follow are ignored */
    bool is_in_reasons; /* within the list of non-cacheable reasons, whose labels are free text */
};

/* Records how many of the hits or misses were in one language, without adding to the total. */
void sccache_add_language_count(struct arena *arena, struct sccache_stats *stats,
                                enum request_outcome outcome, const char *language, double count);

/* Where the number starts if the line begins with `label`, blanks and a digit; else NULL. */
const char *sccache_figure_after(const char *line, const char *label);

/* Reads a line of the text form into `stats`, or a setting into a machine parameter. Ignores other lines. */
bool sccache_read_line(struct harness *harness, struct sccache_stats *stats, char *line);

/* Reads the source's JSON document into `stats`, and its settings into machine parameters. */
bool sccache_read_json(struct harness *harness, struct sccache_stats *stats);
