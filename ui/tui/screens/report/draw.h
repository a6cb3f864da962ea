/* Draws the Report screen: the totals, the list, and a pane about the cursor's row. */
#pragma once

#include "src/analysis/compare/summary.h"
#include "ui/tui/explorer.h"

struct report_state {
    uint32_t verdicts; /* the explorer's `shown_verdicts`, or all if the default would leave no row */
    struct verdict_summary summary;
};

void draw_report(struct explorer *explorer, struct screen *screen, struct area area);
