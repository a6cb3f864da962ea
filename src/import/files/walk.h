/* Finds the files behind a PATH, looking into folders, archives and compressed files. */
#pragma once

#include "src/import/files/file.h"

struct walker {
    void *context;
    void (*claim_files)(void *context,
                        struct file_list *files);          /* called before any of the files is visited */
    bool (*visit)(void *context, const struct file *file); /* false stops the walk */
    void (*fail)(void *context, const struct diag *diag);  /* reports an error; the walk continues */
};

/* Visits a loaded file, or each file that is packed in it. Nothing in a damaged archive is visited, and
 * nothing more once unpacking has passed a limit. False if `visit` stopped the walk. */
bool walk_file(const struct walker *walker, const struct file *file);

/* Calls walk_file() on each file below `folder->path` that is not hidden, in natural order of names. Files in
 * folders that are named by commit hashes go oldest first. */
bool walk_folder(const struct walker *walker, const struct file *folder);

/* The files that walk_folder() would load, sorted by path. `walker` receives errors, and may be NULL. */
struct file_list list_folder(const struct walker *walker, struct arena *arena, const struct file *folder);

/* The file with exactly this path in a list that the walk has made, or NULL. */
const struct file *file_list_find(const struct file_list *files, const char *path);

/* Compares two paths by the first word in which they differ. Negative if only `left` has a word such as "old"
 * or "before" there, positive if only `right` has, else 0. */
int compare_old_and_new_names(const char *left, const char *right);
