/* The Summary screen: how much of a profile's total its hottest counts make up; for two, each in turn. */
#pragma once

#include "ui/tui/explorer.h"
#include "ui/views/profile/functions.h"

extern const struct screen_kind summary_screen;

void summary_screen_open(struct explorer *explorer, const struct profile_view *view); /* borrows the view */
