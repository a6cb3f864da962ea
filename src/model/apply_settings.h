/* Applies the user's settings and notes to a machine. */
#pragma once

#include "src/model/setting.h"

/* Sets the machine's metrics, test overrides, exclusions, baseline and notes. A later call starts afresh, and
 * leaves the orders and runs at their addresses. */
void machine_apply_settings(struct machine *machine, struct arena *arena, const struct settings *settings);

/* Sets only the exclusions and the baseline, for a machine whose runs are to be copied. */
void machine_apply_order_settings(struct machine *machine, const struct settings *settings);

/* Sets only the notes, for when no setting has changed. */
void machine_apply_notes(struct machine *machine, struct arena *arena, const struct settings *settings);

/* NULL if no setting names the test. */
const struct test_override *machine_test_override(const struct machine *machine, const char *test);

/* One of the machine's metrics, with the settings for this test applied. */
const struct metric *machine_metric_for_test(const struct machine *machine, const struct metric *metric,
                                             const char *test);
