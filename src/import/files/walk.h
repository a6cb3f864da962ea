/* Finds the files behind a PATH, looking into folders, archives and compressed files. */
#pragma once

#include "src/import/files/file.h"

struct walker {
    void *context;
    /* Called first for each folder or archive. The walk skips the files on which it sets `is_claimed`. */
    void (*claim_files)(void *context, struct file_list *files);
    bool (*visit)(void *context, const struct file *file); /* false stops the walk */
    void (*fail)(void *context, const struct diag *diag);  /* reports an error; the walk continues */
};

/* Visits a loaded or probed file, or each unclaimed file packed in it, in list_folder()'s order. Visits
 * nothing in a damaged archive, and nothing more once unpacking passes a limit. False if `visit` stopped. */
bool walk_file(const struct walker *walker, const struct file *file);

/* Loads each unclaimed file of list_folder(), unless it is an SQLite file, and calls walk_file() on it. Files
 * in folders that are named by commit hashes go oldest first. False if `visit` stopped the walk. */
bool walk_folder(const struct walker *walker, const struct file *folder);

/* The files at any depth below `folder->path` that are not hidden; links are followed. YAML files come first,
 * then "old" before "new", then natural order of paths. `walker` receives errors, and may be NULL. */
struct file_list list_folder(const struct walker *walker, struct arena *arena, const struct file *folder);

/* The file with exactly this path in a list that the walk has made, or NULL. */
const struct file *file_list_find(const struct file_list *files, const char *path);

/* Compares two paths by the first word in which they differ. Negative if only `left` has a word such as "old"
 * or "before" there, positive if only `right` has, else 0. */
int compare_old_and_new_names(const char *left, const char *right);
