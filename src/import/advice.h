/* What to tell the user of a file that no format recognises. */
#pragma once

#include "src/import/text/source.h"

/* Sets an error that says what the text looks like, and what to import instead. Returns false. */
bool fail_unrecognised(const struct source *source, struct diag *diag);

/* Likewise, for bytes that are not text. True, with `diag` untouched, unless they are of a well-known kind.
 */
bool check_not_known_binary(const char *path, const char *bytes, size_t size, struct diag *diag);

/* Whether the text is a harness's report for people, for which fail_unrecognised() names a better form. */
bool is_report_of_harness(const struct source *source);
