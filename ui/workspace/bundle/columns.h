/* Bundles of compared files. Such a bundle holds the runs under their own machines and orders, as `import`
 * would store them, and its bookmark says which runs make each column. */
#pragma once

#include "ui/workspace/workspace.h"

struct bundled_column {
    const char *label;
    struct run_list runs;
};

struct bundled_columns VEC_OF(struct bundled_column);

/* Reads the paths of `compared`, which has columns, again as a `history` that borrows its settings and notes,
 * and lists the history's runs of each column. The caller closes `history`, even after a failure. */
bool open_columns_as_history(const struct workspace *compared, struct workspace *history,
                             struct bundled_columns *columns, struct diag *diag);

/* The columns that the explorer would make of the history's paths; empty if it would show a history. */
struct bundled_columns columns_of_two_paths(struct arena *arena, struct workspace *history);
