/* What the Flame and Time screens share: moving, zooming and searching among blocks. */
#pragma once

#include "ui/draw/flame.h"
#include "ui/tui/explorer.h"

/* The first member of the state of a screen that has `zoom_keys`. The search is in the screen's list. */
struct zoom {
    struct flame flame;
    struct block_look (*look_of)(const struct zoom *zoom, struct arena *arena,
                                 const struct flame_block *block);
    bool is_mangled;
    const char *remark; /* for the status rule; may be NULL */

    struct area graph; /* where the blocks were last drawn, for clicks; its canvas is gone */

    bool *matches;                          /* by a block's `label`: whether the search matches it */
    size_t match_count;                     /* of blocks */
    uint64_t matched;                       /* how much of the flame's extent the finished matches cover */
    const struct flame_block *search_start; /* the cursor when the search began */
};

extern const struct keymap zoom_keys;

/* For a `refresh` that has made the blocks: sorts them into rows, zooms fully out, and finds the matches. */
void zoom_arrange(struct screen *screen);

/* Selects the block, and scrolls so that there is room for what lies under it. */
void zoom_start_on(struct zoom *zoom, const struct flame_block *block);

/* The name, demangled unless the user has asked for mangled names. */
const char *zoom_display_name(const struct zoom *zoom, struct arena *arena, const char *name);

/* Draws the blocks, matches highlighted; below, a status rule, the cursor's full name and the `facts`. */
void zoom_draw(struct screen *screen, struct area area, const struct styled_line *facts);
