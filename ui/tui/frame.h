/* What surrounds every screen: two lines above, and the hints, prompt or message below. */
#pragma once

#include "ui/tui/explorer.h"

/* Draws the screen in front with its surroundings, and sends the result to the terminal. */
void frame_show(struct explorer *explorer);
