/* The Compare screen's `bookmark` and `go_to`: its columns, its reference and the cursor's cell. */
#pragma once

#include "ui/tui/screen.h"

void compare_add_to_place(const struct explorer *explorer, const struct screen *screen, struct place *place);
void compare_go_to(struct explorer *explorer, struct screen *screen, const struct bookmark *bookmark);
