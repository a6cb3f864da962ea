/* A word that names cached runs: @ORDER or MACHINE@ORDER, where ORDER is as for pick_parse(). */
#ifndef BENCHTOP_SELECTOR_H
#define BENCHTOP_SELECTOR_H

#include "src/model/run_set.h"

struct selected {
    struct pick *items;
    size_t count, capacity;
};

/* A file of that name comes first. */
bool is_selector(const char *word);

/* A pick for each machine that has the order: at least one, all with the same label. The word is split
 * at its last @, and a machine in it is named in full. If it has none, `machine` narrows the search as
 * --machine does; it may be NULL. */
bool selector_parse(struct arena *arena, const struct machines *machines, const char *machine,
                    const char *word, struct selected *picks, struct diag *diag);

#endif
