/* The Report screen's lower pane: why one row has its verdict. */
#pragma once

#include "src/analysis/compare/report.h"
#include "ui/draw/canvas.h"

void draw_report_pane(struct area area, const struct comparison_row *row);
