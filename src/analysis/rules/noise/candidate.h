/* Private to the noise rule: the series that need statistics to be judged, and the two ways to judge them. */
#pragma once

#include "src/analysis/rules/noise/series_noise.h"
#include "src/base/number.h"

enum { MIN_RUNS_PER_SIDE = 3 }; /* from this many runs on, the runs themselves tell the noise */

/* A measured series with a value on both sides. */
struct candidate {
    const struct series *series;
    const struct measurement *current, *reference;
    struct judgement *judgement;
    double threshold;
    double worsening; /* the raw change as a logarithm, with worse up; NAN unless both values are positive */
    bool passes_threshold;
    bool is_twofold; /* the value at least doubled or halved: more than machines of one kind differ by */
};

/* The candidates of one metric whose values are positive, and what they are judged by. */
struct candidates {
    const struct criteria *criteria;
    struct column_pair *pair;
    struct run_window window;
    double log_threshold; /* the smallest of the candidates' thresholds, as a logarithm */
    struct candidate *items;
    size_t count;
};

/* Judges the candidates that have enough earlier or repeated runs, and adds any shift of the whole run to the
 * pair. Returns false if there are too few runs or tests to tell whether the run shifted. */
bool judge_by_runs(const struct candidates *candidates);

/* Judges the candidates that have no verdict yet, from their samples and the spread of all their changes.
 * With `may_detect_shift`, first adds any shift of the whole run to the pair. */
void judge_by_samples(const struct candidates *candidates, bool may_detect_shift);

/* Sets the verdict improved, regressed or changed, by the direction of the candidate's raw change. */
void flag_change(const struct candidate *candidate, const char *why);

/* Sets the verdict `unsure` and the note "whole run", for a candidate that only moved with the run. */
void mark_shifted(const struct candidate *candidate);

/* Adds a run's shift to the pair. Sets `is_shifted` for candidates that passed their threshold that way. */
void add_shift(const struct candidates *candidates, double worsening, double noise, bool is_repeated);

struct short_text magnitude_text(double fraction); /* "13.8%" or "0.92%", without a sign */

/* "1 more run a side": the runs that would bring the smaller side to MIN_RUNS_PER_SIDE, and at least 1. */
struct short_text missing_runs_text(const struct column_pair *pair);

extern const char below_threshold_reason[];
extern const char odd_reference_note[]; /* for a test that is back on its level after an outlying reference */
