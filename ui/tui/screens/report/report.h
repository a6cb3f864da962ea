#pragma once

#include "src/analysis/compare/summary.h"
#include "ui/tui/explorer.h"

/* For the menus of report_menus.c, and the screens that follow its choice of metric. */
struct report_state {
    struct texts metrics; /* none: all */
    uint32_t verdicts;    /* as chosen */
    uint32_t shown;       /* all, if the usual choice would have left nothing */
    struct verdict_summary view;
};

/* Says which metric was chosen, and that there are other machines. */
void report_add_narrowing(struct arena *arena, struct styled_line *styled_line,
                          const struct report_state *state, size_t machines);

enum { MACHINE_MENU, METRIC_MENU, VERDICT_MENU };
void report_menu_open(struct explorer *explorer, int32_t which);
