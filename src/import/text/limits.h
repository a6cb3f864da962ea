/* Limits on input that several readers share. benchtop-formats(5) and benchtop-profiles(5) state them. */
#pragma once

#include "src/import/text/source.h"

enum {
    MAX_SYMBOL_BYTES = 1 << 20, /* in the name of a function or a span */
    MAX_NESTING_DEPTH = 1000,   /* of JSON, XML and YAML; cJSON has the same */
};

/* Fails if `name` has more than `limit` bytes, at the place where the text first has the name's beginning.
 * A NULL name passes. */
bool check_name_length(const struct source *source, const char *name, size_t limit, struct diag *diag);

bool fail_too_deep(struct location at, struct diag *diag);
