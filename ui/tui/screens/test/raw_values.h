/* The Test screen's section that lists every sample; see page.h. */
#pragma once

#include "ui/tui/screens/test/page.h"

/* Single samples are listed only for an exact metric, whose every digit counts. */
int32_t draw_raw_values(struct area area, int32_t y, const struct box_plots *boxes);
