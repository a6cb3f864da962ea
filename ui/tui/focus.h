/* Which machine and orders the explorer compares. What fails says why and changes nothing. */
#ifndef BENCHTOP_FOCUS_H
#define BENCHTOP_FOCUS_H

#include "ui/tui/explorer.h"

bool focus_on(struct explorer *explorer, const struct machine *machine, const struct pick stated[ROLE_COUNT]);

/* Gives the pick a role, on its own machine. A reference that had the role already is let go. */
bool focus_pick(struct explorer *explorer, enum role role, struct pick pick);

/* The reference that is shown: previous, where there is no baseline. Needs a report. */
enum role focus_against(const struct explorer *explorer);

/* Reads the data again, keeping the machine and the stated orders if they are still there. */
void focus_reload(struct explorer *explorer, int32_t unused);

/* From now on, Ctrl-C cancels a slow read. */
void focus_watch(struct explorer *explorer);

#endif
