/* Settings, applied to a machine. */
#pragma once

#include "src/model/setting.h"

/* Gives it its quantities, exceptions, exclusions, baseline and notes. Settling again starts afresh, and
 * leaves the orders and runs where they are. */
void machine_apply_settings(struct machine *machine, struct arena *arena, const struct settings *settings);

/* Only its exclusions and baseline, for one whose runs are to be copied. */
void machine_apply_order_settings(struct machine *machine, const struct settings *settings);

/* Only its notes, when no setting has changed. */
void machine_apply_notes(struct machine *machine, struct arena *arena, const struct settings *settings);

/* NULL if no setting names the test. */
const struct test_override *machine_test_override(const struct machine *machine, const char *test);

/* What one of the machine's quantities is for this test. */
const struct metric *machine_metric(const struct machine *machine, const struct metric *metric,
                                    const char *test);
