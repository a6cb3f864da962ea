/* The rows of a paired comparison that may still be under way. */
#pragma once

#include "ui/draw/interval.h"
#include "ui/table/table.h"
#include "ui/views/measure/live_lines.h"

struct live_row {
    const struct paired_comparison *comparison;
    const struct paired_row *row;
    double threshold;
    bool is_open; /* more pairs may come */
};

struct live_row live_row_of(const struct progress *progress, const struct paired_comparison *comparison,
                            const struct paired_row *row);

/* Of struct live_row, in the sequence of the program's results; or worst first. */
struct table live_rows_table(struct arena *arena, const struct progress *progress, bool with_hidden,
                             bool is_worst_first);

/* Appends "▲ 1 regressed", "… 2 measuring" and so on, for the rows that are counted. */
void add_live_counts(struct arena *arena, struct styled_line *line, const struct progress *progress,
                     const struct paired_comparison *comparison);

struct styled_text live_row_sign(const struct live_row *live);
struct interval_plot live_row_interval(const struct live_row *live);

/* "+12% (+9.1% to +14%)", as far as that is known; "" without a change. */
const char *interval_text(struct arena *arena, const struct paired_judgement *judgement);

/* "time: regressed", the change with its interval, the pairs and the threshold. */
struct styled_line live_row_line(struct arena *arena, const struct live_row *live);
