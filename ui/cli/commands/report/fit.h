/* Cuts a printed report down to --max-bytes. */
#pragma once

#include "ui/cli/commands/report/document.h"

/* Drops the mildest rows, and the gate's reasons for them, to fit --max-bytes. Sets `is_brief` if need be, or
 * fails. Prints nothing. */
bool document_fit(struct arena *arena, const struct printer *printer, struct report_document *document,
                  struct diag *diag);
