/* The terminal's first line: what is shown at the left, and the tabs at the right. */
#pragma once

#include "ui/tui/explorer.h"

void draw_header(const struct explorer *explorer, struct area line);
