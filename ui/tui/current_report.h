/* Which machine and orders the explorer compares. What fails says why and changes nothing. */
#pragma once

#include "ui/tui/explorer.h"

bool focus_on(struct explorer *explorer, const struct machine *machine,
              const struct run_set stated[ROLE_COUNT]);

/* To the order before (-1) or after (1). Needs a report. */
void focus_step(struct explorer *explorer, int32_t step);

/* Makes the foresight due, where it is worth having. focus_look_ahead() then reads it, when no key waits. */
void focus_expect_step(struct explorer *explorer, int32_t step);
void focus_look_ahead(struct explorer *explorer);

/* Gives the pick a role, on its own machine. A reference that had the role already is let go. */
bool current_report_assign_role(struct explorer *explorer, enum role role, struct run_set run_set);

/* The reference that is shown: previous, where there is no baseline. Needs a report. */
enum role focus_against(const struct explorer *explorer);

/* Of a row of the report, which may be NULL. */
struct target focus_target(const struct explorer *explorer, const struct report_row *row);

/* From now on, Ctrl-C cancels a slow read, and the end of an import brings another frame. */
void focus_watch(struct explorer *explorer);

/* Frees the report and all that goes with it. The screens are the caller's to invalidate. */
void focus_clear(struct explorer *explorer);
