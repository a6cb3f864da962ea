/* Private to the noise rule: the rows of one metric, and the two ways to judge them. */
#pragma once

#include "src/analysis/rules/rule.h"
#include "src/base/number.h"

enum { MIN_RUNS_PER_SIDE = 3 }; /* a side, after which the runs themselves tell the noise */

/* A measured series with a positive value on both sides. */
struct trial {
    const struct series *series;
    const struct measurement *current, *reference;
    struct judgement *judgement;
    double threshold;
    double worsening; /* its raw change as a logarithm, turned so that worse is up */
};

struct trials VEC_OF(struct trial);

/* Judges the trials that have enough earlier or repeated runs. False if those are too few to tell
 * whether the whole run shifted. */
bool judge_by_runs(const struct criteria *criteria, struct column_pair *pair, const struct trials *trials);

/* Judges the rest, from their samples and the spread of the table. */
void judge_by_samples(struct column_pair *pair, const struct trials *trials, bool may_find_shift);

bool trial_passes_threshold(const struct trial *trial);

/* Doubled or halved: more than machines of one kind differ by. */
bool trial_is_vast(const struct trial *trial);

/* Gives it the verdict of its raw change. */
void trial_call(const struct trial *trial, const char *why);

/* For one that did only what the whole run did. */
void trial_shifted(const struct trial *trial);

void trials_add_shift(struct column_pair *pair, const struct trials *trials, double worsening, double noise,
                      bool is_repeated);

/* The least threshold among them, as a logarithm. */
double trials_threshold(const struct trials *trials);

/* "13.8%" or "0.92%", without a sign. */
struct short_text size_text(double fraction);

/* "1 more run a side": how many would bring the side with fewer to MIN_RUNS_PER_SIDE. */
struct short_text missing_runs_text(const struct column_pair *pair);

extern const char below_threshold[]; /* a reason */
extern const char back_on_level[];   /* a note, for a test whose reference was the odd run */
