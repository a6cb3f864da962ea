/* What a rule provides, and what all rules share. rules.h has the table of them. */
#pragma once

#include "src/analysis/verdict.h"
#include "src/model/series.h"
#include "src/stats/summary.h"

struct criteria {
    const struct rule *rule;
    enum aggregate aggregate;
    double threshold; /* the smallest change that counts, as a fraction; NAN unless the user stated it */
};

/* The stated one, else that of the settings, else the rule's. */
double criteria_threshold(const struct criteria *criteria, const struct metric *metric);

/* All tests of a metric moved together, which one run cannot tell from a change of the machine. */
struct shift {
    const struct metric *metric;
    enum verdict verdict;
    double change;
    double noise; /* of whole runs; NAN without earlier ones */
    size_t tests;
    bool is_repeated; /* in several runs of current */
};

struct shifts VEC_OF(struct shift);

/* One pick of a lineup against another. */
struct column_pair {
    const struct series_table *series_table;
    size_t current, reference;    /* indexes of picks */
    struct judgement *judgements; /* one for each series */
    struct shifts shifts;
    struct arena *arena; /* that all of it lives in */
};

struct rule {
    const char *name;
    enum aggregate aggregate; /* the defaults for its criteria */
    double threshold, exact_threshold;

    /* Fills the judgements that have no `why` yet: those have at least one side, no skipped side
     * and one unit. A rule sees the whole table, since a run's tests share their noise. */
    void (*judge)(const struct criteria *criteria, struct column_pair *pair);
};

struct criteria rule_defaults(const struct rule *rule);

struct column_pair judge_pair(struct arena *arena, const struct criteria *criteria,
                              const struct series_table *series_table, size_t current, size_t reference);

/* For rules: a side as it takes part in a comparison. NULL if it is absent or was skipped. */
const struct measurement *comparison_side(const struct series *series, size_t run_set);

/* For rules: the aggregate of a side's samples, or NAN. */
double side_value(const struct criteria *criteria, const struct measurement *side);

/* For rules: judges what failed, or has a value on one side only, given the judgement's two values.
 * False if there are two values to compare; it then has their change. */
bool judge_presence(const struct column_pair *pair, const struct series *series, struct judgement *judgement);

void set_verdict(struct judgement *judgement, enum verdict verdict, const char *why);

/* As a share of the reference's magnitude; NAN if that is 0 and the other is not. */
double relative_change(double reference, double current);

/* A change from 0, which is NAN, passes any threshold, and one of 0 none. */
bool passes_threshold(double change, double threshold);

/* Whether a measured value improved so much that its benchmark is probably broken. */
enum { SUSPECT_FACTOR = 100 };
bool is_suspect(const struct metric *metric, double before, double after);

/* For rules: the verdict for a real change, up or down. */
enum verdict verdict_of_change(const struct metric *metric, bool rose);
