/* The notes and settings that are made in the explorer: where they go, and how they are undone. */
#pragma once

#include "ui/cli/command.h"
#include "ui/tui/explorer_config.h"
#include "ui/workspace/recovery.h"

/* Set the first two members and zero the rest. */
struct journal {
    struct job *job;
    const struct origin *origin;
    struct edits edits; /* in the job's arena, since they outlive a reload */
    bool is_saved;      /* the PATHs are in the cache now, so edits go there at once */
    struct recovery_file recovery;
    bool recovery_is_behind; /* a write to it failed */
};

struct keeper journal_keeper(struct journal *journal);

/* For data that has been read again. Conflicts with what the data now holds become its notices. */
void journal_replay(struct journal *journal, struct data *data);
