/* What the flame graph and the view over time share: moving, zooming and searching among blocks. */
#pragma once

#include "ui/draw/flame.h"
#include "ui/tui/explorer.h"

/* The first member of the state of a screen that has `zoom_keys`. Its search is that of the screen's list. */
struct zoom {
    struct flame flame;
    struct look (*look_of)(const struct zoom *zoom, struct arena *arena, const struct block *block);
    bool is_mangled;

    uint8_t *matches; /* by label */
    size_t match_count;
    uint64_t matched; /* of the extent */
    const struct block *search_start;
};

extern const struct keymap zoom_keys;

/* For the screen's `refresh`, once it has made the blocks in its `view`. */
void zoom_arrange(struct screen *screen);

/* As the user wants to see it: demangled, or not. */
const char *zoom_spell(const struct zoom *zoom, struct arena *arena, const char *name);

/* The blocks, and under them the full name of the cursor's and the `facts` about it. */
void zoom_draw(struct screen *screen, struct area area, const struct styled_line *facts);
