/* What a rule provides, and the helpers that all rules share. rules.h lists the rules. */
#pragma once

#include "src/analysis/verdict.h"
#include "src/model/series.h"
#include "src/stats/summary.h"

struct criteria {
    const struct rule *rule;
    enum aggregate aggregate; /* makes one value of a side's samples */
    double threshold;    /* the smallest change that counts, as a fraction; NAN unless the user stated it */
    bool is_rule_stated; /* so the rule also judges saved pairs, which otherwise have a rule of their own */
};

/* The threshold for a metric, which may be NULL: the user's, else that of the settings, else the rule's. */
double criteria_threshold(const struct criteria *criteria, const struct metric *metric);

/* All tests of a metric moved together, which one run cannot tell from a change of the machine. */
struct shift {
    const struct metric *metric;
    enum verdict verdict;
    double change;    /* a fraction */
    double noise;     /* between whole runs; NAN without earlier runs */
    size_t tests;     /* how many series the shift was estimated from */
    bool is_repeated; /* several runs show the shift */
};

struct shifts VEC_OF(struct shift);

/* The judgements of one column of a series table against another column. */
struct column_pair {
    const struct series_table *series_table;
    size_t current, reference;    /* indexes of the table's run sets */
    struct judgement *judgements; /* one for each series */
    struct shifts shifts;
    struct arena *arena; /* holds the judgements, their texts and the shifts */
};

struct rule {
    const char *name;
    enum aggregate aggregate; /* this and the thresholds are the defaults for the criteria */
    double threshold, exact_threshold;
    bool judges_returning_tests; /* see compare/returning_tests.h; else they are `added` or `fixed` */

    /* Fills the judgements that have no `why` yet. Their series have at least one side, no skipped side and
     * one unit. A rule sees the whole table, since a run's tests share their noise. */
    void (*judge)(const struct criteria *criteria, struct column_pair *pair);
};

struct criteria rule_defaults(const struct rule *rule);

/* Judges every series of the table by the criteria's rule. */
struct column_pair judge_pair(struct arena *arena, const struct criteria *criteria,
                              const struct series_table *table, size_t current, size_t reference);

/* The measurement that a series has in a column; NULL if it is absent or was skipped. */
const struct measurement *comparison_side(const struct series *series, size_t column);

/* The aggregate of a side's samples; NAN if `side` is NULL or has no samples. Where the `other` side, which
 * may be NULL, has only means, the mean takes the place of the median: skewed samples would look like a
 * change. */
double side_value(const struct criteria *criteria, const struct measurement *side,
                  const struct measurement *other);

/* Sets the judgement's `current` and `reference` by side_value(). */
void set_side_values(const struct criteria *criteria, const struct column_pair *pair,
                     const struct series *series, struct judgement *judgement);

/* Given the judgement's two values, sets the verdict of a series that failed or lacks a value, and returns
 * true. If there are two values to compare, sets only their change, and returns false. */
bool judge_failed_or_missing(const struct column_pair *pair, const struct series *series,
                             struct judgement *judgement);

void set_verdict(struct judgement *judgement, enum verdict verdict, const char *why);

/* The change as a share of the reference's magnitude; NAN if the reference is 0 and current is not. */
double relative_change(double reference, double current);

/* Whether a relative change is large enough to count. A change from 0 (NAN) always is, and 0 never is. */
bool passes_threshold(double change, double threshold);

/* Whether a measured value improved SUSPECT_FACTOR times, or a time fell to 0: probably a broken test. */
enum { SUSPECT_FACTOR = 100 };
bool is_suspect(const struct metric *metric, double before, double after);

/* The verdict for a real rise or fall: improved, regressed, or changed if the direction is unknown. */
enum verdict verdict_of_change(const struct metric *metric, bool rose);
