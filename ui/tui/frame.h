/* What surrounds every screen: the two lines above and the one below. */
#ifndef BENCHTOP_FRAME_H
#define BENCHTOP_FRAME_H

#include "ui/tui/explorer.h"

void frame_show(struct explorer *explorer);

#endif
