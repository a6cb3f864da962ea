/* The Test screen's section with the chart of the history, and the facts of the cursor's point; see page.h.
 */
#pragma once

#include "ui/tui/screens/test/page.h"

size_t history_point_count(const struct test_page *page); /* that can be charted; 0 if there is no chart */
bool history_has_log_axis(const struct test_page *page);

/* Draws the heading, a plot of `rows` with its axes, and the legend of an overlay. The chart's own legend is
 * in the heading. If it does not fit there, it goes below the chart; with `is_brief`, only if none of it
 * fits. */
int32_t draw_history(struct area area, int32_t y, const struct test_page *page, int32_t rows, bool is_brief);

int32_t draw_cursor_facts(struct area area, int32_t y, const struct test_page *page);
