/* The Test screen's sections of text and tables; see page.h. */
#pragma once

#include "ui/tui/screens/test/page.h"

/* "group: NAME" if the test has a group, then its other parameters as "key=value". */
struct styled_line parameter_line(struct arena *arena, const struct parameters *parameters);

/* The cells that the table of statistics takes, given `max_width`; 0 if the page has no such table. */
int32_t statistics_width(const struct canvas *canvas, const struct test_page *page, int32_t max_width);

int32_t draw_parameters(struct area area, int32_t y, const struct test_page *page);
int32_t draw_statistics(struct area area, int32_t y, const struct test_page *page);
int32_t draw_related_tests(struct area area, int32_t y, const struct test_page *page);
int32_t draw_run_differences(struct area area, int32_t y, const struct test_page *page);
