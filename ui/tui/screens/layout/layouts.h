/* Layouts side by side, and the pages of one. */
#pragma once

#include "ui/tui/explorer.h"
#include "ui/views/layout/scores.h"

/* Shows the opening's scores. */
void layouts_screen_start(struct explorer *explorer, const struct start_screen *start_screen);

/* Compares the methods on what is borrowed, holding out its last fifth. False, and said, without traces. */
bool layouts_screen_open(struct explorer *explorer, const struct loaded *loaded);

/* The key that does so, for any screen that has an `act` to say on what. */
#define LAYOUTS_BINDING(act)                                                            \
    {                                                                                   \
        "L", "layouts", "lay out by each method, and compare", act, .hint = "L layouts" \
    }

/* For the Layouts screen and those above it. Stepping goes around the ends; there must be a score. */
struct styled_line layouts_caption(const struct screen *screen, struct arena *arena);
const struct score *layouts_step(struct screen *screen, int32_t step);

/* On top of the Layouts screen, for its selected layout. */
void pages_screen_open(struct explorer *explorer);
