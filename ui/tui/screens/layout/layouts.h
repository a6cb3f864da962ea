/* The Layouts screen: orders of a binary's functions (see src/layout), above their page-fault curves. */
#pragma once

#include "ui/tui/explorer.h"

extern const struct screen_kind layouts_screen;

/* Shows the scores that the command line asked for. */
void layouts_screen_start(struct explorer *explorer, const struct start_screen *start);

/* Opens the screen, which runs the default methods between keys and scores them on the last fifth of the
 * traces, held out. Borrows the file. If the file has no traces, says so and returns false. */
bool layouts_screen_open(struct explorer *explorer, const struct loaded_file *loaded);

/* The members of a binding whose `action` finds a file, and calls layouts_screen_open(). */
#define LAYOUTS_BINDING(action) \
    "L", "layouts", "lay out by each method, and compare", action, .hint = "L layouts"
