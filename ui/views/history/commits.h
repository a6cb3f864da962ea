/* How orders look as commits. */
#ifndef BENCHTOP_TABLES_COMMITS_H
#define BENCHTOP_TABLES_COMMITS_H

#include "src/model/run_set.h"
#include "ui/draw/canvas.h"

/* A hash is cut as git would. */
const char *brief_label(struct arena *arena, struct pick pick);

/* "77ab01d..9f31c2e" */
const char *range_text(struct arena *arena, struct pick good, struct pick bad);

/* NULL unless both are commits. */
const char *bisect_command(struct arena *arena, struct pick good, struct pick bad);

/* The range's length, and its last commit's date and subject; nothing unless git has told of both. */
void range_add_phrases(struct arena *arena, struct phrases *phrases, struct pick good, struct pick bad);

#endif
