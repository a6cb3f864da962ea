/* The notes and settings that are made in the explorer: where they go, and how they are undone. */
#ifndef BENCHTOP_JOURNAL_H
#define BENCHTOP_JOURNAL_H

#include "ui/cli/command.h"
#include "ui/tui/outset.h"

struct edit {
    struct amendment made, inverse;
};

/* Set the first two members and zero the rest. */
struct journal {
    struct job *job;
    const struct origin *origin;
    VEC(struct edit) edits;
    bool is_saved; /* the PATHs are in the cache now, so edits go there at once */
};

struct keeper journal_keeper(struct journal *journal);

/* For data that has been read again. */
void journal_replay(const struct journal *journal, struct data *data);

#endif
