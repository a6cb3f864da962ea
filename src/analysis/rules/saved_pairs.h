/* The rule for runs that `run` measured in pairs: see src/model/paired_run.h. --rule does not offer it. */
#pragma once

#include "src/analysis/rules/rule.h"
#include "src/model/paired_run.h"

/* What the run sets state about their pairs, if the rule for pairs judges them; otherwise NULL. That rule
 * applies to the two runs of one saved comparison, unless the user has stated a rule. */
const struct paired_run *applicable_paired_run(const struct criteria *criteria, struct run_set a,
                                               struct run_set b);

extern const struct rule saved_pairs_rule;

/* As judge_pair(), but by the rule for pairs where that applies. */
struct column_pair judge_run_sets(struct arena *arena, const struct criteria *criteria,
                                  const struct series_table *table, size_t current, size_t reference);
