/* The figures of a struct growth, as cells and as text. */
#pragma once

#include "src/analysis/profile/growth.h"
#include "ui/table/cell.h"

/* A figure of a struct growth, in seconds, as a share or as a count. `is_change` gives it a sign. */
struct cell growth_cell(const struct growth_scale *scale, double figure, bool is_change);
const char *growth_figure_text(struct arena *arena, const struct growth_scale *scale, double figure,
                               bool is_change);

/* The change, in the colour of worse or better if it is notable, and otherwise faint. */
struct cell growth_change_cell(const struct growth_scale *scale, const struct growth *growth);

/* "33 ms → 73 ms (+40 ms)" */
const char *growth_text(struct arena *arena, const struct growth_scale *scale, const struct growth *growth);

/* Appends `label` and growth_text(), coloured as growth_change_cell() is. */
void add_growth(struct arena *arena, struct styled_line *line, const char *label,
                const struct growth_scale *scale, const struct growth *growth);

/* Appends the sampling error and whether the change is beyond it; nothing for exact counts. */
void add_sampling_error(struct arena *arena, struct styled_line *line, const struct growth_scale *scale,
                        const struct growth *growth);
