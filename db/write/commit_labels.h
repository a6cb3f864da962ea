/* Private to db/: git abbreviates one commit to different lengths, and one spelling has to stand. */
#pragma once

#include "db/sql.h"

/* That of the machine's first order with this commit; else `hash` itself. */
const char *spelling_of_order(struct db *db, struct arena *arena, const char *machine, const char *hash);

/* These two take any label. As no format vouches for it, two labels are one commit only if one starts the
 * other, each has seven hex digits or more, and not all of those are decimal. */

/* That of its commit's order, else of that commit's first recording; else the label itself. */
const char *spelling_of_profile_file(struct db *db, struct arena *arena, const char *machine,
                                     const char *label);

/* Brings the recordings that came before a commit's first run under that run's label. */
void respell_profile_files(struct db *db, const char *machine, const char *label);
