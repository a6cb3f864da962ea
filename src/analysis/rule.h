/* Comparison rules. A new one is a file and a row in the table of rule.c. */
#ifndef BENCHTOP_RULE_H
#define BENCHTOP_RULE_H

#include "src/analysis/verdict.h"
#include "src/model/series.h"
#include "src/stats/summary.h"

struct criteria {
    const struct rule *rule;
    enum aggregate aggregate;
    double threshold; /* the smallest change that counts, as a fraction */
};

/* One pick of a lineup against another. */
struct comparison {
    const struct lineup *lineup;
    size_t current, reference;    /* indexes of picks */
    struct judgement *judgements; /* one for each series */
};

struct rule {
    const char *name;
    enum aggregate aggregate; /* the defaults for its criteria */
    double threshold;

    /* Fills the judgements that have no `why` yet: those have at least one side, no skipped side
     * and one unit. A rule sees the whole table, since a run's tests share their noise. */
    void (*judge)(const struct criteria *criteria, struct comparison *comparison);
};

extern const struct rule *const rules[]; /* the default first, NULL last */

struct criteria rule_defaults(const struct rule *rule);

struct comparison compare_picks(struct arena *arena, const struct criteria *criteria,
                                const struct lineup *lineup, size_t current, size_t reference);

/* For rules: a side as it takes part in a comparison. NULL if it is absent or was skipped. */
const struct measurement *comparison_side(const struct series *series, size_t pick);

/* For rules: the verdict for a real change, up or down. */
enum verdict verdict_of_change(const struct quantity *quantity, bool rose);

#endif
