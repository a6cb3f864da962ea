/* The Test screen's section that lists every sample; see page.h. */
#pragma once

#include "ui/tui/screens/test/page.h"

struct raw_format raw_format_of(struct arena *arena, const struct box_plots *boxes); /* reads every sample */

/* Single samples are listed only for an exact metric, whose every digit counts. */
int32_t draw_raw_values(struct area area, int32_t y, const struct box_plots *boxes,
                        const struct raw_format *format);
