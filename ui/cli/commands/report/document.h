/* A report as it is printed: whole, or cut down to --max-bytes. */
#pragma once

#include "src/analysis/compare/gate.h"
#include "ui/cli/options.h"

struct report_document {
    const struct options *options;
    struct gate gate;
    uint32_t shown_verdicts;
    struct verdict_summaries summaries;
    struct texts notices;
    size_t left_out; /* rows removed from the summaries for --max-bytes */
    bool is_brief;   /* for people: one line of totals replaces the totals of each summary */
};

void document_print(struct printer *printer, const struct report_document *document);

/* Leaves out the mildest rows until the document fits in --max-bytes, or fails. Prints nothing. */
bool document_fit(struct arena *arena, const struct printer *printer, struct report_document *document,
                  struct diag *diag);

/* "12 rows left out to fit in…" */
const char *rows_left_out_text(struct arena *arena, const struct report_document *document);
