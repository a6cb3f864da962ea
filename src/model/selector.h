/* A word that names cached runs: @ORDER or MACHINE@ORDER, where ORDER is as for run_set_parse(). */
#pragma once

#include "src/model/run_set.h"

bool is_selector(const char *word); /* whether the word has an @, and is not the name of a file */

/* Finds a run set on each machine that has the order: at least one, and all with the same label unless ORDER
 * is a date. The word is split at its last @, and a machine in the word is named in full. If the word names
 * no machine, `machine` narrows the search as --machine does; it may be NULL. */
bool selector_parse(struct arena *arena, const struct machines *machines, const char *machine,
                    const char *word, struct run_sets *run_sets, struct diag *diag);
