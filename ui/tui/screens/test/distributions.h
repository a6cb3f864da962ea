/* The Test screen's section with each side's histogram and box plot, and their shapes in words; see page.h.
 */
#pragma once

#include "ui/tui/screens/test/page.h"

bool has_distribution(const struct box_plots *boxes); /* whether any box is more than a single value */

/* Left out unless some side has more than a single value. `remarks` go into the heading, if they fit. */
int32_t draw_distributions(struct area area, int32_t y, const struct test_page *page, int32_t histogram_rows,
                           struct styled_line remarks);
