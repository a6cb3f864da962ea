/* Private to the noise rule: the series that need statistics to be judged, and the steps that judge them.
 * Sizes are logarithms of ratios, with worse up, unless a comment says otherwise. A bar is the score above
 * which a change is more than chance does to any row of the table. */
#pragma once

#include "src/analysis/rules/noise/run_window.h"
#include "src/base/number.h"

enum { MIN_RUNS_PER_SIDE = 3 }; /* from this many runs on, the runs themselves tell the noise */
enum { MIN_GROUP_ROWS = 3 };    /* so many rows together can pass a lower bar than one row alone */
enum { CONCLUSIVE_RATIO = 10 }; /* without earlier runs that spiked as high, no noise explains this change */

#define UNSURE_SCORE 2.4 /* a change of fewer standard errors is unchanged */

/* How well a change is established, weakest first. */
enum evidence {
    EVIDENCE_PENDING,
    WITHIN_LIMIT, /* unchanged */
    INCONCLUSIVE, /* unsure */
    BEYOND_NOISE, /* beyond the series' own noise: improved, changed or likely */
    BEYOND_TABLE, /* also beyond what chance does to the whole table: regressed, if worse */
};

/* A measured series with a value on both sides. */
struct candidate {
    const struct series *series;
    const struct measurement *current, *reference;
    struct judgement *judgement;
    double threshold; /* the smallest size that counts */
    double min_noise; /* the least noise that a series is given; see minimums_for_threshold() */
    double worsening; /* the change from the reference to current; NAN unless both values are positive */
    double current_spread, reference_spread; /* of the samples; see measure_spreads() */
    size_t current_runs;
    double unrepeated; /* the part of the worsening that only half of current's runs show */

    enum evidence evidence;
    double limit;               /* the largest size, in the direction of the change, that is unchanged */
    double error;               /* the standard error of the change, from the series' own noise alone */
    const char *reason;         /* continues the sentence "A rise of 9.00% is beyond its limit of 4.00%" */
    uint32_t noise_runs;        /* as in struct limit_reason */
    bool is_tested_against_bar; /* whether it passed or not */
    const char *bar_reason;     /* follows `reason`; may be NULL */
};

/* What is known of a move of all tests of a metric. */
struct shift_estimate {
    enum evidence evidence;     /* pending, within its limit, or beyond either level */
    double noise;               /* between whole runs; NAN without earlier runs */
    bool is_repeated;           /* two or more runs show the shift */
    bool is_tested_against_bar; /* that of the earlier runs' shifts */
};

/* The candidates of one metric whose values are positive, and what they are judged by. */
struct candidates {
    struct column_pair *pair;
    struct run_window window;
    struct candidate *items;
    size_t count;
    double threshold;        /* the smallest of the candidates' thresholds */
    double min_noise;        /* the smallest of the candidates' `min_noise` */
    double median_worsening; /* 0 if the candidates are too few to share a shift */
    double metric_count;     /* how many measured metrics of the machine can fail a gate; at least 1 */
    struct shift_estimate shift;
};

/* Finds the evidence for the shift and for each candidate, as far as there are enough earlier or repeated
 * runs. */
void judge_by_runs(struct candidates *candidates);

/* Finds the remaining evidence from the samples and from the changes of all candidates. */
void judge_by_samples(struct candidates *candidates);

/* Holds against the table's improvements those worse candidates that have met no bar yet. All must have
 * their spreads. `scatter` is that of their changes, or NAN if they are too few. */
void promote_by_gains(const struct candidates *candidates, double scatter);

/* Writes the judgement of a candidate whose worsening is NAN. */
void judge_without_ratio(const struct candidates *candidates, const struct candidate *candidate);

bool is_shift_found(const struct candidates *candidates);

/* Gives the candidates that moved with a shift of the whole run their evidence from that shift. */
void attribute_to_shift(const struct candidates *candidates);

/* Adds the shift, if one was found, to the pair. The candidates must have their verdicts. */
void report_shift(const struct candidates *candidates);

/* 1 if the candidate got worse, and otherwise -1. */
double worsening_sign(const struct candidate *candidate);

/* Whether the size of the candidate's change reaches `size`, allowing for rounding errors. */
bool change_reaches(const struct candidate *candidate, double size);

bool is_worse(const struct candidate *candidate); /* false if the better direction is unknown */

/* Whether the candidate is worse beyond its own noise, and has passed no bar for the whole table. */
bool is_likely_so_far(const struct candidate *candidate);

/* Whether the candidate is likely so far, and has not been tested against any bar. */
bool is_likely_and_untested(const struct candidate *candidate);

void set_evidence(struct candidate *candidate, enum evidence evidence, const char *reason);

/* Records whether a likely candidate passed a bar. `reason` may be NULL. */
void set_bar_result(struct candidate *candidate, bool passes, const char *reason);

/* Writes the verdict, the limit and the reason to the candidate's judgement. */
void write_judgement(const struct candidate *candidate);

/* "1 more run a side": the runs that would bring the smaller side to MIN_RUNS_PER_SIDE, and at least 1. */
struct short_text missing_runs_text(const struct candidates *candidates);

extern const char below_threshold_reason[], same_binary_note[];
extern const char odd_reference_note[]; /* for a test that is back on its level after an outlying reference */
