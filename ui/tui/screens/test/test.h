/* The Test screen: one series, with its history and the samples of the orders that are compared. */
#pragma once

#include "ui/tui/explorer.h"

extern const struct screen_kind test_screen;

/* Opens a series of the report's machine, or says why it cannot and returns false. */
bool test_screen_open(struct explorer *explorer, const struct series *series);

/* Opens the series, with the chart, that the command line asked for. */
void test_screen_start(struct explorer *explorer, const struct start_screen *start);

/* Opens the bookmark's series, if the report has it. */
void test_screen_go_to(struct explorer *explorer, const struct bookmark *bookmark);
