/* A report as it is printed: the outcome of any gate, and then each summary. */
#pragma once

#include "src/analysis/compare/gate_outcome.h"
#include "ui/cli/options.h"

struct report_document {
    const struct options *options;
    struct gate gate;
    const struct gate_outcome *outcome; /* NULL without --fail-on */
    size_t shown_causes;                /* how many of the outcome's causes people get */
    uint32_t shown_verdicts;            /* a VERDICT_BIT() for each verdict whose rows are listed */
    struct verdict_summaries summaries;
    struct texts notices;
    struct styled_lines opening_lines, closing_lines; /* for people; the former follow the gate */
    size_t left_out;                                  /* rows removed from the summaries for --max-bytes */
    bool is_brief; /* for people: only the gate or one line of totals, and the summaries that have rows */
};

void document_print(struct printer *printer, const struct report_document *document);

/* "12 rows left out to fit in…" */
const char *rows_left_out_text(struct arena *arena, const struct report_document *document);
