/* Simulated results, for tests that need many. */
#pragma once

#include <stdint.h>

/* Writes a new folder of LNT reports, one for each order from 1 on. Each order moves each test's
 * time by up to 10%, so that most rows of a report stand out. */
void simulate_reports(const char *folder, uint32_t orders, uint32_t tests, uint32_t samples);
