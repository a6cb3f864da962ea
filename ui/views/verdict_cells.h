/* How a verdict and its change look in any table. */
#pragma once

#include "src/analysis/verdict.h"
#include "src/model/series.h"
#include "ui/table/cell.h"

struct verdict_look {
    const char *sign;
    uint16_t style;
};

extern const struct verdict_look verdict_looks[VERDICT_COUNT];

/* The verdict's name, or `as_sign` its sign, in the verdict's style. The cell sorts worst first. */
struct cell verdict_cell(enum verdict verdict, bool as_sign);

/* The judgement's change, without the digits that its noise hides. */
struct cell noisy_change_cell(const struct judgement *judgement);

/* That change in its verdict's style; "none" for NULL, or where neither side has the series. */
struct cell judged_change_cell(const struct judgement *judgement);

/* "+3.1% to +7.2%", from fractions; "none" unless both are finite. The cell sorts by the lower end. */
struct cell interval_cell(struct arena *arena, double low, double high);

/* A value with as many digits as its noise and its change leave meaning to. Either may be NAN. */
struct cell compared_value_cell(double value, const char *unit, double noise, double change);

/* A sparkline whose last values are in the verdict's style, as far back as they are nearer to the newest
 * value than to `reference`. */
struct cell judged_trend_cell(struct cell trend, enum verdict verdict, double reference);
