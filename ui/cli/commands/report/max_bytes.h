/* Cuts a report down to --max-bytes. Sizes are found by printing, so they hold for every format. */
#pragma once

#include "ui/cli/commands/report/document.h"

/* Leaves out the mildest rows until the document fits. Fails if it is too long even without rows. Prints
 * nothing. */
bool document_fit(struct arena *arena, const struct printer *printer, struct report_document *document,
                  struct diag *diag);
