/* Recordings as rows, and as what a screen or a command shows. */
#ifndef BENCHTOP_TABLES_RECORDINGS_H
#define BENCHTOP_TABLES_RECORDINGS_H

#include "db/read/profile_files.h"
#include "ui/table/table.h"

struct loaded {
    struct recording_entry entry;
    struct recording recording;
    const char *label; /* its file's name, or its order and test: short, and unlike its partner's */
};

/* One alone, or an earlier and a later one. */
struct loaded_pair {
    struct loaded items[2];
    size_t count;
};

/* `later` may be NULL. Nothing of the result borrows from the entries. */
bool recordings_load(struct db *db, struct arena *arena, const struct recording_entry *first,
                     const struct recording_entry *later, struct loaded_pair *pair, struct diag *diag);

void recordings_label(struct arena *arena, struct loaded_pair *pair); /* for a pair that was loaded apart */

struct phrases recordings_caption(struct arena *arena, const struct loaded_pair *pair); /* their labels */

/* Of anything that starts with a struct recording_entry. */
struct table recordings_table(void);

#endif
