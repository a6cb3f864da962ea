/* Private to db/: a machine keeps one label for a commit, although git abbreviates to different lengths. */
#pragma once

#include "db/sql.h"

/* The label of the machine's first order with this commit; else `hash` itself. */
const char *canonical_order_label(struct db *db, struct arena *arena, const char *machine, const char *hash);

/* The label of the order with the same commit, else of that commit's first profile file, else `label` itself.
 * Here and below, `label` need not be a hash, so two labels are one commit only if one starts the other, each
 * has seven hex digits or more, and not all of those digits are decimal. */
const char *canonical_profile_file_label(struct db *db, struct arena *arena, const char *machine,
                                         const char *label);

/* Gives `label`, that of a new run, to the profile files that were stored earlier for the same commit. */
void relabel_profile_files(struct db *db, const char *machine, const char *label);
