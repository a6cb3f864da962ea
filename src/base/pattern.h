/* A filter on names, as people type it: an extended regular expression, or simply part of a name. */
#pragma once

#include <regex.h>

#include "src/base/diag.h"

/* A zeroed pattern matches everything. */
struct pattern {
    const char *text; /* borrowed */
    bool ignore_case, is_regex;
    regex_t regex;
};

/* Replaces the pattern. Fails if `text` is not a valid expression; the pattern then still matches the text
 * literally, which suits a filter that is half typed. */
bool pattern_set(struct pattern *pattern, const char *text, bool ignore_case, struct diag *diag);

/* Whether `name` matches the expression, or contains its text: "bzip2 (max)" thus needs no backslashes. */
bool pattern_matches(const struct pattern *pattern, const char *name);

void pattern_clear(struct pattern *pattern); /* frees the expression, and zeroes the pattern */
