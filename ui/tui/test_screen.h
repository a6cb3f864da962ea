#ifndef BENCHTOP_TEST_SCREEN_H
#define BENCHTOP_TEST_SCREEN_H

#include "ui/tui/explorer.h"

/* Opens a series of the report's machine, or says why it cannot. */
void test_screen_open(struct explorer *explorer, const struct series *series);

#endif
