/* Write-then-rename. A draft has no name until it is committed, so an error, a signal or a kill while it is
 * written leaves the folder as it was. */
#pragma once

#include <stdio.h>

#include "src/base/text.h"

/* Zeroed, it is closed. */
struct atomic_file {
    FILE *out;
    struct arena *arena;
    const char *target; /* with links followed; NULL for a stream, which is written to directly */
};

/* On failure, the functions below return false with errno set. */

/* The draft gets the permissions of the file that it will replace, or else those of any new file. */
bool atomic_file_open(struct atomic_file *draft, struct arena *arena, const char *path);

/* Both close the draft. */
bool atomic_file_commit(struct atomic_file *draft);
void atomic_file_discard(struct atomic_file *draft);

/* Files that appear in one folder together, or not at all. Set the first two members and zero the rest. */
struct atomic_folder {
    struct arena *arena;
    const char *path; /* of a folder that does not exist, or has no file of the same name as a new one */
    FILE *spool;      /* the contents of all files, one after another */
    struct texts names;
    VEC(size_t) sizes;
};

bool atomic_folder_add(struct atomic_folder *draft, const char *name, const char *text);

/* Both close the draft. */
bool atomic_folder_commit(struct atomic_folder *draft);
void atomic_folder_discard(struct atomic_folder *draft);

/* Takes from the open file all permissions of those who may not read the file at `original`. */
void limit_readers(int descriptor, const char *original);
