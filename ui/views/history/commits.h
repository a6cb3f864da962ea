/* Orders and ranges of orders, written as git commits. */
#pragma once

#include "src/model/run_set.h"
#include "ui/draw/canvas.h"

/* The run set's label, with a long hash cut to ten digits, and without a folder that all columns share. */
const char *brief_label(struct arena *arena, struct run_set run_set);
const char *short_label(struct arena *arena, struct run_set run_set); /* likewise, with seven digits */

const char *range_text(struct arena *arena, struct run_set good, struct run_set bad); /* "r20..r21" */

/* How many commits lie in the range; 0 unless git has shown that one line of history joins its ends. */
size_t count_commits(struct run_set good, struct run_set bad);

/* "git bisect start BAD GOOD"; NULL unless the two are different commits. */
const char *bisect_command(struct arena *arena, struct run_set good, struct run_set bad);

/* "OLD..NEW" of hashes or plain names, which needs no quotes; NULL unless the two are different revisions. */
const char *revision_range(struct arena *arena, struct run_set old, struct run_set new);

/* Appends the number of commits in the range, and the last commit's date and subject; nothing if it has
 * neither. */
void commits_add_to_line(struct arena *arena, struct styled_line *line, struct run_set good,
                         struct run_set bad);
