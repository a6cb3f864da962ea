/* The machines, orders and runs that the user has marked as columns. They are kept by name, to outlast a
 * reload. */
#pragma once

#include "src/analysis/compare/comparison.h"
#include "src/export/bookmark.h"

/* Zeroed, it is empty. */
struct marks {
    struct mark *items;
    size_t count, capacity;
    struct arena arena;
};

void marks_toggle(struct marks *marks, struct run_set run_set);
void marks_toggle_machine(struct marks *marks, const struct machine *machine);
bool marks_have_machine(const struct marks *marks, const struct machine *machine);
void marks_clear(struct marks *marks);

/* The marked run sets that still exist: machines in the sequence of their first mark, each oldest first.
 * Marked machines stand at their newest common order, or if they have none, each at its newest. */
struct run_sets marks_run_sets(struct arena *arena, const struct marks *marks,
                               const struct machines *machines);

/* Whether several machines are marked, and have no order in common. */
bool marks_lack_common_order(struct arena *arena, const struct marks *marks, const struct machines *machines);
