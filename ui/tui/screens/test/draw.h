/* Arranges the sections of the Test screen. */
#pragma once

#include "ui/tui/screens/test/page.h"

/* Returns how many rows the page took. The verdict, the history and the distributions are sized to fit in the
 * area's height, which is the window's. */
int32_t draw_test_page(struct area area, const struct test_page *page);
