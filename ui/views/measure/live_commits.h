/* The commits of a bisection, and what is known of each so far. */
#pragma once

#include "ui/table/table.h"
#include "ui/views/measure/live_lines.h"

/* Where several commits share a cell of the strip, the last of these shows. */
enum commit_state {
    COMMIT_CLEARED,   /* untested, and outside the range in question */
    COMMIT_CANDIDATE, /* untested, and within that range */
    COMMIT_SKIPPED,
    COMMIT_GOOD,
    COMMIT_BAD,
    COMMIT_SUSPECT,  /* in a range that regressed, and could not be narrowed */
    COMMIT_COMPARED, /* a side of the pairs that are being measured */
    COMMIT_TESTED,   /* the middle */
    COMMIT_CULPRIT,
    COMMIT_STATE_COUNT,
};

struct commit_look {
    const char *name, *sign; /* the name is NULL for an untested commit */
    uint16_t style;
};

extern const struct commit_look commit_looks[COMMIT_STATE_COUNT];

struct live_commit {
    const struct version *version;
    size_t index;
    enum commit_state state;
    const struct bisect_finding *finding; /* that blames the commit or its range; may be NULL */
};

struct live_commit live_commit_of(const struct progress *progress, size_t index);

struct table live_commits_table(struct arena *arena, const struct progress *progress); /* oldest first */

/* "▲ culprit 3f2a1bc", its change and its subject; or the like for a range, or for no finding. */
struct styled_line finding_line(struct arena *arena, const struct progress *progress,
                                const struct bisect_finding *finding);
