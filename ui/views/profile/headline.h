/* The lines above the functions of two profiles: what grew, and what is compared. */
#pragma once

#include "ui/views/profile/functions.h"

/* Which function grew most and by how much, and then which shrank most. Names are shortened to let each part
 * fit in `width` cells. */
struct styled_line growth_headline(struct arena *arena, const struct profile_view *view, int32_t width);

/* What the figures are, what count is taken as one sample, how many functions are folded away, and what a
 * comparison of counts would lead with if that differs. `unfold` names the key or flag that shows the folded
 * functions; NULL if they are shown. */
struct styled_line growth_notes(struct arena *arena, const struct profile_view *view, const char *unfold);
