/* Which of the user's notes belongs to a row of a report. */
#pragma once

#include "src/analysis/compare/comparison.h"

/* The note on the row's own test at current; else, unless the row is unchanged, the note on its event; else
 * NULL. If the reference is older than previous, the event is at the order where the series moved. */
const struct note *note_for_row(const struct comparison_row *row, const struct judgement *judgement);
