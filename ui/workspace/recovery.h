/* Recovery files, which hold an explorer's unsaved edits in case it ends without saving or discarding them.
 * Each explorer writes a file of its own, and keeps that file locked for as long as it runs. */
#pragma once

#include "src/model/edit.h"
#include "ui/workspace/workspace.h"

/* Zeroed, it is no file. */
struct recovery_file {
    const char *path;
    int descriptor;
    struct edits edits; /* from recovery_claim(), in the order made */
};

struct recovery_files VEC_OF(struct recovery_file);

/* Locks and reads, oldest first, the files that ended explorers left for the same paths or the same runs. */
struct recovery_files recovery_claim(struct arena *arena, const struct origin *origin,
                                     const struct data *data);

/* Creates an empty file that only the user can read. */
bool recovery_create(struct arena *arena, const struct origin *origin, const struct data *data,
                     struct recovery_file *file, struct diag *diag);

/* All or none of the edits are on the disk when it returns. */
bool recovery_append(const struct recovery_file *file, const struct edits *edits, struct diag *diag);

void recovery_close(struct recovery_file *file); /* leaves it for the next explorer */
void recovery_remove(struct recovery_file *file);
