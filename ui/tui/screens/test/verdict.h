/* The Test screen's first section: the test, and its verdict in words; see page.h. */
#pragma once

#include "ui/tui/screens/test/page.h"

/* With `is_brief`, leaves out the parameters, and the other reference's verdict unless that needs no row. */
int32_t draw_verdict(struct area area, int32_t y, const struct test_page *page, bool is_brief);

/* The verdict against the other reference, if draw_verdict() leaves that out; else empty. */
struct styled_line omitted_verdict(struct area area, const struct test_page *page, bool is_brief);
