/* Recovery files, which hold an explorer's unsaved edits in case it ends without saving or discarding them.
 * Each explorer writes a file of its own, and keeps that file locked for as long as it runs. */
#pragma once

#include "src/base/diag.h"
#include "src/base/text.h"
#include "src/model/edit.h"
#include "src/model/profile/profile_file.h"

/* An open recovery file. A zeroed struct stands for no file. */
struct recovery_file {
    const char *path;
    int descriptor;
    struct edits edits; /* from recovery_claim(), in the order made */
};

struct recovery_files VEC_OF(struct recovery_file);

/* Identifies what an explorer had open: a hash of the paths, and a hash of the runs and profile files. */
struct recovery_key {
    uint64_t paths, runs;
};

struct recovery_key recovery_make_key(const struct texts *paths, const struct machines *machines,
                                      const struct profile_file_entries *profile_files);

/* Locks and reads, oldest first, the files that ended explorers left for the same paths or the same runs. */
struct recovery_files recovery_claim(struct arena *arena, struct recovery_key key);

/* Creates and locks an empty recovery file that only the user can read. */
bool recovery_create(struct arena *arena, struct recovery_key key, struct recovery_file *file,
                     struct diag *diag);

/* Appends the edits and syncs the file. On failure, none of them is in the file. */
bool recovery_append(const struct recovery_file *file, const struct edits *edits, struct diag *diag);

void recovery_close(struct recovery_file *file);  /* leaves the file for the next explorer */
void recovery_remove(struct recovery_file *file); /* deletes the file, and closes it */
