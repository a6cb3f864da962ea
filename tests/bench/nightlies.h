/* A simulated history, as a team's nightly job would leave it. */
#pragma once

#include <stdint.h>

enum { NIGHTLY_TESTS = 3000, NIGHTLY_METRICS = 3, NIGHTLY_SAMPLES = 5 };

/* Writes a new folder of LNT reports, `1.json` and on. Each series has its own noise between runs, of 0.3% to
 * 3%, a third of that within a run, and a lasting step of 5% to 25% once in 5000 runs. */
void simulate_nightlies(const char *folder, uint32_t runs);
