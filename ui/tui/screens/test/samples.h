/* The Test screen's charts of single samples; see page.h. Each has a heading, and a plot of `rows`. */
#pragma once

#include "ui/tui/screens/test/page.h"

bool has_sample_charts(const struct test_page *page); /* whether some role has several samples */

/* The samples in the order taken, with the roles side by side. */
int32_t draw_sample_charts(struct area area, int32_t y, const struct test_page *page, int32_t rows);

/* For each role, the share of its samples up to each value. Left out if the roles' axis is cut. */
int32_t draw_cumulative_samples(struct area area, int32_t y, const struct test_page *page, int32_t rows);
