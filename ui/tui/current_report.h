/* Which machine and orders the explorer compares. What fails says why and changes nothing. */
#pragma once

#include "ui/tui/explorer.h"

bool load_report(struct explorer *explorer, const struct machine *machine,
                 const struct run_set stated[ROLE_COUNT]);

/* To the order before (-1) or after (1). Needs a report. */
void step_current_order(struct explorer *explorer, int32_t step);

/* Has the report that such a step would need read in the background, if it is large enough to be worth that.
 */
void prefetch_report(struct explorer *explorer, int32_t step);

/* Gives the pick a role, on its own machine. A reference that had the role already is let go. */
bool assign_role(struct explorer *explorer, enum role role, struct run_set run_set);

/* The reference that is shown: previous, where there is no baseline. Needs a report. */
enum role shown_reference(const struct explorer *explorer);

/* Of a row of the report, which may be NULL. */
struct cursor_item report_cursor_item(const struct explorer *explorer, const struct comparison_row *row);

/* From now on, Ctrl-C cancels a slow read of the workspace's database. */
void let_interrupt_cancel_reads(struct explorer *explorer);

/* Frees the report and all that goes with it. The screens are the caller's to invalidate. */
void clear_report(struct explorer *explorer);
