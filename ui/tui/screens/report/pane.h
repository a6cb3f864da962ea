/* The Report screen's lower pane: why one row has its verdict. */
#ifndef BENCHTOP_REPORT_PANE_H
#define BENCHTOP_REPORT_PANE_H

#include "src/analysis/compare/report.h"

void draw_report_pane(struct area area, const struct report_row *row);

#endif
