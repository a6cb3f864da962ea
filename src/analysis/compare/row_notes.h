/* Which of the user's notes belongs to a row of a report. */
#pragma once

#include "src/analysis/compare/comparison.h"

/* The note on the row's own test at current; else, unless the row is unchanged, the note on its event; else
 * NULL. Against an older reference than the previous order, the event is where the series moved. */
const struct note *note_for_row(const struct comparison_row *row, const struct judgement *judgement);
