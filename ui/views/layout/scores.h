/* What each layout costs in page faults, as a table and remarks. src/layout/faults.h explains the "area". */
#pragma once

#include "src/base/text.h"
#include "src/layout/scores.h"
#include "ui/table/table.h"

/* A table of struct score. People see the area as llvm-profdata counts it only if that differs from ours. */
struct table scores_table(struct arena *arena, const struct layout_scores *scores);

/* Says which model of pages the figures come from, and which traces were scored. */
struct styled_line scores_caption(struct arena *arena, const struct program *program);

/* Sentences that keep the figures from being misread; often none. */
struct texts scores_remarks(struct arena *arena, const struct layout_scores *scores);
