/* Which machine and orders the explorer compares. What fails says why and changes nothing. */
#ifndef BENCHTOP_FOCUS_H
#define BENCHTOP_FOCUS_H

#include "ui/tui/explorer.h"
#include "ui/tui/terminal.h"

bool focus_on(struct explorer *explorer, const struct machine *machine, const struct pick stated[ROLE_COUNT]);

/* To the order before (-1) or after (1). Needs a report. */
void focus_step(struct explorer *explorer, int32_t step);

/* Makes the foresight due, where it is worth having. focus_look_ahead() then reads it, when no key waits. */
void focus_expect_step(struct explorer *explorer, int32_t step);
void focus_look_ahead(struct explorer *explorer);

/* Gives the pick a role, on its own machine. A reference that had the role already is let go. */
bool focus_pick(struct explorer *explorer, enum role role, struct pick pick);

/* The reference that is shown: previous, where there is no baseline. Needs a report. */
enum role focus_against(const struct explorer *explorer);

/* Reads the data again, keeping the machine and the stated orders if they are still there. */
void focus_reload(struct explorer *explorer, int32_t unused);

/* The changes of the report's machine. The first call starts the search, which goes on between keys;
 * when it is done, every screen is refreshed. */
const struct survey *focus_survey(struct explorer *explorer);
bool focus_is_busy(const struct explorer *explorer);

/* Searches until there is input, or it is time for a frame. */
struct input focus_work(struct explorer *explorer);

/* From now on, Ctrl-C cancels a slow read, and the end of an import brings another frame. */
void focus_watch(struct explorer *explorer);

#endif
