/* What surrounds every screen: the two lines above and the one below. */
#pragma once

#include "ui/tui/explorer.h"

void frame_show(struct explorer *explorer);
