/* A report as it is printed: whole, or cut down to --max-bytes. */
#pragma once

#include "src/analysis/compare/gate.h"
#include "ui/cli/options.h"

struct report_document {
    const struct options *options;
    struct gate gate;
    uint32_t shown_verdicts; /* a VERDICT_BIT() for each verdict whose rows are listed */
    struct verdict_summaries summaries;
    struct texts notices;
    size_t left_out; /* rows removed from the summaries for --max-bytes */
    bool is_brief; /* for people: one line of totals for all summaries, and those without rows are skipped */
};

void document_print(struct printer *printer, const struct report_document *document);

/* Drops the mildest rows to fit --max-bytes, setting `is_brief` if need be, or fails. Prints nothing. */
bool document_fit(struct arena *arena, const struct printer *printer, struct report_document *document,
                  struct diag *diag);

/* "12 rows left out to fit in…" */
const char *rows_left_out_text(struct arena *arena, const struct report_document *document);
