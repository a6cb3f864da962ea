/* The Report screen's lower pane: why one row has its verdict. */
#pragma once

#include "src/analysis/compare/report.h"

void draw_report_pane(struct area area, const struct report_row *row);
