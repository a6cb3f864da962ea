/* The table of all rules. A new rule is a file that defines a struct rule, and a row in rules.c. */
#pragma once

#include "src/analysis/rules/rule.h"

extern const struct rule *const rules[]; /* the default first, NULL last */
