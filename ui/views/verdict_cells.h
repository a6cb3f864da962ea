/* How a verdict and its change look in any table. */
#pragma once

#include "src/analysis/verdict.h"
#include "ui/table/cell.h"

struct verdict_look {
    const char *sign;
    uint16_t style;
};

extern const struct verdict_look verdict_looks[VERDICT_COUNT];

/* The verdict's name, or `as_sign` its sign, in the verdict's style. The cell sorts worst first. */
struct cell verdict_cell(enum verdict verdict, bool as_sign);

/* The judgement's change, in its verdict's style; "none" for NULL, or where neither side has the series. */
struct cell judged_change_cell(const struct judgement *judgement);
