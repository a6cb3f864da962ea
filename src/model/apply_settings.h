/* Applies the user's settings and notes to a machine. */
#pragma once

#include "src/model/setting.h"

/* Sets the machine's metrics, test overrides, exclusions, baseline and notes. A later call starts afresh, and
 * leaves the orders and runs at their addresses. */
void machine_apply_settings(struct machine *machine, struct arena *arena, const struct settings *settings);

/* Sets only the exclusions and the baseline, as for copying runs. A machine of columns has neither. */
void machine_apply_order_settings(struct machine *machine, const struct settings *settings);

/* Sets only the machine's notes, sorted and with aliases applied, for when no setting has changed. */
void machine_apply_notes(struct machine *machine, struct arena *arena, const struct settings *settings);

/* What the settings say about this test in particular; NULL if no setting names the test. */
const struct test_override *machine_test_override(const struct machine *machine, const char *test);

/* One of the machine's metrics, with the settings for this test applied. */
const struct metric *machine_metric_for_test(const struct machine *machine, const struct metric *metric,
                                             const char *test);
