/* The Summary screen: a profile's detailed summary as a curve and as rows; for two, one below the other. */
#pragma once

#include "ui/tui/explorer.h"
#include "ui/views/profile/functions.h"

extern const struct screen_kind summary_screen;

/* Borrows the view. */
void summary_screen_open(struct explorer *explorer, const struct profile_view *view);
