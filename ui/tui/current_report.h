/* Which machine and orders the explorer compares. A failure becomes the message, and changes nothing. */
#pragma once

#include "ui/tui/explorer.h"

/* Reads and shows the report of the `stated` run sets. Empty roles get their defaults. */
bool load_report(struct explorer *explorer, const struct machine *machine,
                 const struct run_set stated[ROLE_COUNT]);

/* Makes the order before (-1) or after (1) current. Needs a report. */
void step_current_order(struct explorer *explorer, int32_t step);

/* Starts reading, in the background, the report that `step` would need, if its size makes that worthwhile. */
void prefetch_report(struct explorer *explorer, int32_t step);

/* Shows the report in which the run set has the role. A reference that had the role already loses it. */
bool assign_role(struct explorer *explorer, enum role role, struct run_set run_set);

/* The role that current is shown against: as the user asked, or previous if there is no baseline. */
enum role shown_reference(const struct explorer *explorer);

/* The cursor item for a row of the report; empty if `row` is NULL. */
struct cursor_item report_cursor_item(const struct explorer *explorer, const struct comparison_row *row);

/* From now on, Ctrl-C cancels a slow read of the workspace's database. */
void let_interrupt_cancel_reads(struct explorer *explorer);

/* Frees the report, the prefetch and the changes. The caller must invalidate the screens. */
void clear_report(struct explorer *explorer);
