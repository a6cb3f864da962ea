/* Describes where the explorer is, and goes there again. Screens take part through `bookmark` and `go_to`. */
#pragma once

#include "ui/tui/explorer.h"

/* Sets the bookmark's machine, roles and reference to those of the report, if there is one. */
void bookmark_set_report(struct bookmark *bookmark, struct arena *arena, const struct explorer *explorer);

/* For a screen's `bookmark`: the report, and the cursor's series, which may be NULL. */
void place_set_report(struct place *place, const struct explorer *explorer, const struct series *series);

/* Asks every screen from the tab to the front. There must be a report; it stands in if no screen shows runs.
 */
struct place explorer_place(struct explorer *explorer, struct arena *arena);

/* Loads the bookmark's report, and has its tab go to its row or event. False, with no
 * effect, if its machine or one of its roles is missing. */
bool explorer_go_to(struct explorer *explorer, const struct bookmark *bookmark);

/* For a screen's `go_to`: refreshes a list of struct comparison_row, and puts the cursor on the bookmark's
 * row. False if the list has no such row. */
bool go_to_compared_row(struct explorer *explorer, struct screen *screen, const struct bookmark *bookmark);
