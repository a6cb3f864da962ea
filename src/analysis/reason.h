/* The reason for a verdict, as people and programs read it. */
#pragma once

#include "src/analysis/verdict.h"
#include "src/base/arena.h"

/* A sentence or two, which may borrow the judgement's texts. Most rows of a table are never shown, so a
 * judgement keeps only the parts of the sentence about its limit. */
const char *judgement_reason(struct arena *arena, const struct judgement *judgement);

/* The judgement with its texts copied to the arena. */
struct judgement copy_judgement(struct arena *arena, struct judgement judgement);
