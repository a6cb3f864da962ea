/* Recordings as rows, and as what a screen or a command shows. */
#pragma once

#include "db/read/profile_files.h"
#include "ui/table/table.h"

struct loaded {
    struct profile_file_entry entry;
    struct profile_file profile_file;
    const char *label; /* its file's name, or its order and test: short, and unlike its partner's */
};

/* One alone, or an earlier and a later one. */
struct loaded_pair {
    struct loaded items[2];
    size_t count;
};

/* `later` may be NULL. Nothing of the result borrows from the entries. */
bool profile_files_load(struct db *db, struct arena *arena, const struct profile_file_entry *first,
                        const struct profile_file_entry *later, struct loaded_pair *pair, struct diag *diag);

void profile_files_label(struct arena *arena,
                         struct loaded_pair *pair); /* for a pair that was loaded apart */

struct styled_line profile_files_caption(struct arena *arena,
                                         const struct loaded_pair *pair); /* their labels */

/* Of anything that starts with a struct profile_file_entry. */
struct table profile_files_table(void);
