/* The Event screen, with the changes of the event under the cursor of the Changes tab. */
#pragma once

#include "src/analysis/inbox/event_group.h"
#include "ui/tui/explorer.h"

extern const struct screen_kind event_screen; /* to be stacked on the Changes tab */

/* Both load the report of the point that completes the change, on its machine, and then show a screen. */
void open_test_at_change(struct explorer *explorer, const struct event_change *found);
void open_report_at_change(struct explorer *explorer, const struct event_change *found);

void place_set_event(struct place *place, const struct event *event); /* makes it the bookmark's */

/* With the Changes tab in front and its cursor on an event: opens the event on the bookmark's test. */
void event_screen_go_to(struct explorer *explorer, const struct bookmark *bookmark);
