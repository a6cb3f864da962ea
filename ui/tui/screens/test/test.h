#pragma once

#include "ui/tui/explorer.h"
#include "ui/tui/screens/test/draw.h"

/* Opens a series of the report's machine, or says why it cannot. */
void test_screen_open(struct explorer *explorer, const struct series *series);

/* The same, with the chart that the command line asked for. */
void test_screen_start(struct explorer *explorer, const struct start_screen *start_screen);

/* Adds a line to the chart of the Test screen in front, or says why it cannot. */
void test_screen_overlay(struct explorer *explorer, const struct machine *machine,
                         const struct series *series);

struct test_page *test_screen_page(const struct screen *screen);
