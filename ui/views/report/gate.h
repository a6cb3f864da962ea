/* The outcome of --fail-on, in words. */
#pragma once

#include "src/analysis/compare/gate_outcome.h"
#include "ui/draw/canvas.h"

/* "52 regressed, 1 shift of the whole run": what trips the gate; "" if nothing does. */
const char *gate_findings_text(struct arena *arena, const struct gate *gate,
                               const struct gate_outcome *outcome);

/* "Gate failed:" or the like, and the reason; after a pass, any failed, removed and likely rows, or with
 * pairs any unsure rows; and the rows that do not count. */
struct styled_line gate_line(struct arena *arena, const struct gate *gate,
                             const struct gate_outcome *outcome);

/* A row or shift that trips the gate, with its reason. `with_place` adds its machine and current order. */
struct styled_line gate_cause_line(struct arena *arena, const struct gate_cause *cause, bool with_place);
