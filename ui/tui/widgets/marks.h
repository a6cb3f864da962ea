/* The orders and runs that the user has marked as columns. They are kept by name, to outlast a reload. */
#pragma once

#include "src/analysis/compare/comparison.h"
#include "src/model/bookmark.h"

/* Zeroed, it is empty. */
struct marks {
    struct mark *items;
    size_t count, capacity;
    struct arena arena;
};

void marks_toggle(struct marks *marks, struct run_set run_set);
void marks_clear(struct marks *marks);

/* The marked run sets that still exist: machines in the sequence of their first mark, each oldest first. */
struct run_sets marks_run_sets(struct arena *arena, const struct marks *marks,
                               const struct machines *machines);
