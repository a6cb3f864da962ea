/* Write-then-rename. A new file has no name until it is committed, so an error, a signal or a kill during the
 * writing leaves the folder unchanged. On failure, the functions return false with errno set. */
#pragma once

#include <stdio.h>

#include "src/base/text.h"

/* A file that is being written through `out`. A zeroed struct is closed. */
struct atomic_file {
    FILE *out;
    struct arena *arena;
    const char *target; /* with links followed; NULL for a stream, which is written to directly */
};

/* Starts a file for `path`, with the permissions of any file there. A pipe or device is opened directly. */
bool atomic_file_open(struct atomic_file *file, struct arena *arena, const char *path);

/* Committing puts the file at its path, and discarding leaves the path as it was. Both close the file. */
bool atomic_file_commit(struct atomic_file *file);
void atomic_file_discard(struct atomic_file *file);

/* Files that appear in one folder together, or not at all. Set the first two members and zero the rest. */
struct atomic_folder {
    struct arena *arena;
    const char *path; /* the folder; if it exists, it must hold none of the new files' names */
    FILE *spool;      /* the contents of all files, one after another */
    struct texts names;
    VEC(size_t) sizes; /* in bytes, for each name */
};

bool atomic_folder_add(struct atomic_folder *folder, const char *name, const char *text);

/* Committing writes the added files, if any, and creates the folder if necessary. Both close the spool. */
bool atomic_folder_commit(struct atomic_folder *folder);
void atomic_folder_discard(struct atomic_folder *folder);

/* Takes the open file's permissions from all who may not read the file `original`. May change its group. */
void restrict_to_readers_of(int descriptor, const char *original);
