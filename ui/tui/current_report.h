/* Which machine and orders the explorer compares. A failure becomes the message, and changes nothing. */
#pragma once

#include "ui/tui/explorer.h"

/* Reads and shows a report, and drops the prefetch. Roles that are empty in `stated` get their defaults. */
bool load_report(struct explorer *explorer, const struct machine *machine,
                 const struct run_set stated[ROLE_COUNT]);

/* If there is a report, moves current one point back (-1) or on (1), resets previous, and prefetches. */
void step_current_order(struct explorer *explorer, int32_t step);

/* Replaces the prefetch with one for step_current_order(`step`), if the report's size makes that pay. */
void prefetch_report(struct explorer *explorer, int32_t step);

/* Shows the report in which the run set has the role; a stated reference given again loses the role instead.
 * Another machine resets the other roles, and a run set that becomes current stops being previous. */
bool assign_role(struct explorer *explorer, enum role role, struct run_set run_set);

/* The role that current is shown against: as the user asked, or previous if there is no baseline. */
enum role shown_reference(const struct explorer *explorer);

/* The row's series, with the report's current order and its reference. Empty if `row` is NULL. */
struct cursor_item report_cursor_item(const struct explorer *explorer, const struct comparison_row *row);

void let_interrupt_cancel_reads(struct explorer *explorer); /* from now on, Ctrl-C stops a database read */

/* Frees the report, the prefetch, the changes and the visit. The caller must invalidate the screens. */
void clear_report(struct explorer *explorer);
