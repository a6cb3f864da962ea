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

    uint8_t *matches; /* by label */
    size_t match_count;
    uint64_t matched; /* how much of the flame's extent the matches cover */
    const struct flame_block *search_start;
};

extern const struct keymap zoom_keys;

/* For a `refresh`: lays out the blocks that it made in the screen's `content`, and finds the matches. */
void zoom_arrange(struct screen *screen);

/* The name, demangled unless the user has asked for mangled names. */
const char *zoom_display_name(const struct zoom *zoom, struct arena *arena, const char *name);

/* Draws the blocks, and under them the `facts` and the full name of the cursor's block. */
void zoom_draw(struct screen *screen, struct area area, const struct styled_line *facts);
