/* Profile files: as rows of a table, and loaded for a screen or a command to show. */
#pragma once

#include "db/read/profile_files.h"
#include "ui/table/table.h"
#include "ui/workspace/test_time.h"

struct loaded_file {
    struct profile_file_entry entry;
    struct profile_file profile_file;
    const char *label; /* the file's name, or its order and test: short, but unlike the other file's */
    struct test_time test_time; /* zeroed, unless the caller fills it in */
};

/* One file alone, or an earlier and a later file. */
struct loaded_files {
    struct loaded_file items[2];
    size_t count;
};

/* Loads and labels one file, or two if `later` is not NULL. The result borrows nothing from the entries. */
bool profile_files_load(struct db *db, struct arena *arena, const struct profile_file_entry *first,
                        const struct profile_file_entry *later, struct loaded_files *pair, struct diag *diag);

/* Gives the files the shortest labels that tell them apart, if any do. For files loaded separately. */
void profile_files_set_labels(struct arena *arena, struct loaded_files *pair);

/* "a.profdata → b.profdata", "sort/random  r47 → r48", or the label of a file alone. */
struct styled_line profile_files_caption(struct arena *arena, const struct loaded_files *pair);

struct table profile_files_table(void); /* empty, for any struct that starts with a profile_file_entry */
