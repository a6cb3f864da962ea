/* What each layout of a contest costs. */
#pragma once

#include "src/base/text.h"
#include "src/layout/scores.h"
#include "ui/table/table.h"

/* Of struct score. People get the area as llvm-profdata counts it only where that is another. */
struct table scores_table(struct arena *arena, const struct layout_scores *board);

/* Which model the figures come from, and which traces. */
struct styled_line scores_basis(struct arena *arena, const struct program *program);

/* Sentences that keep the figures from being misread; often none. */
struct texts scores_remarks(struct arena *arena, const struct layout_scores *board);
