/* Private to db/: a machine keeps one label for a commit, although git abbreviates to different lengths. */
#pragma once

#include "db/sql.h"

/* `hash`, unless the machine has this commit only under other abbreviations; then the first of those. */
const char *canonical_order_label(struct db *db, struct arena *arena, const char *machine, const char *hash);

/* The label of the order with the same commit, else of that commit's first profile file, else `label` itself.
 * Here and below, `label` need not be a hash, so two labels are one commit only if one starts the other, each
 * has seven hex digits or more, and not all of those digits are decimal. */
const char *canonical_profile_file_label(struct db *db, struct arena *arena, const char *machine,
                                         const char *label);

/* Gives `label`, that of a new run, to the same commit's profile files that are at no order with runs. */
void relabel_profile_files(struct db *db, const char *machine, const char *label);
