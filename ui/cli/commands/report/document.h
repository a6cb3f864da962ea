/* A report as it is printed: whole, or cut down to --max-bytes. */
#pragma once

#include "ui/cli/commands/report/summaries.h"

struct report_document {
    const struct options *options;
    struct gate gate;
    struct verdict_summaries summaries;
    struct texts notices;
    size_t left_out; /* rows that the summaries' tables have lost */
    bool is_brief;   /* for people: one line of totals stands for those of all summaries */
};

void document_print(struct printer *printer, const struct report_document *document);

/* Leaves out as few rows as it must, the mildest first, for the printer to write no more than
 * --max-bytes. Fails if even the summary is too long. Writes nothing. */
bool document_fit(struct arena *arena, const struct printer *printer, struct report_document *document,
                  struct diag *diag);

/* "12 rows left out to fit in…" */
const char *document_shortfall(struct arena *arena, const struct report_document *document);
