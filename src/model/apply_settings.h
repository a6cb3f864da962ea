/* Settings, applied to a machine. */
#ifndef BENCHTOP_SETTLE_H
#define BENCHTOP_SETTLE_H

#include "src/model/setting.h"

/* Gives it its quantities, exceptions, exclusions, baseline and notes. Settling again starts afresh, and
 * leaves the orders and runs where they are. */
void machine_settle(struct machine *machine, struct arena *arena, const struct settings *settings);

/* Only its exclusions and baseline, for one whose runs are to be copied. */
void machine_settle_orders(struct machine *machine, const struct settings *settings);

/* Only its notes, when no setting has changed. */
void machine_settle_notes(struct machine *machine, struct arena *arena, const struct settings *settings);

/* NULL if no setting names the test. */
const struct exception *machine_exception(const struct machine *machine, const char *test);

/* What one of the machine's quantities is for this test. */
const struct quantity *machine_quantity(const struct machine *machine, const struct quantity *quantity,
                                        const char *test);

#endif
