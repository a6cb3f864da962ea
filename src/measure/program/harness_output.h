/* Tells a harness's results from the output of an ordinary program, such as a sorted table. The readers are
 * more lenient, since a file that is imported is known to be meant as results. */
#pragma once

#include "src/import/format.h"

/* Whether text that `format` has recognised can only be meant as results. */
bool is_harness_output(const struct format *format, const struct source *source);

/* Whether the text has a harness's JSON that does not parse. If so, sets `diag`. */
bool is_broken_harness_json(struct source *source, struct diag *diag);

/* Whether the text is a harness's report that no reader takes. If so, sets `diag` to the advice. */
bool is_unreadable_harness_output(const struct source *source, struct diag *diag);
