/* The events of an inbox, over all machines: as a table with a row for each, and as lines of text. */
#pragma once

#include "src/analysis/inbox/inbox.h"
#include "ui/table/table.h"

struct listed_event {
    const struct event_group *group;
    bool is_marked; /* by the user, for triage */
};

struct table events_table(void); /* empty, for struct listed_event */

/* For a filled table. The first only counts an event's machines if subjects need the room, and does not name
 * a lone machine. The second leaves out the years, unless an event is much older than the time `newest`. */
void events_table_fit_machines(struct arena *arena, struct table *table,
                               const struct inbox_machines *machines);
void events_table_drop_years(struct arena *arena, struct table *table, int64_t newest);

struct cell event_size_cell(struct arena *arena, const struct event_group *group); /* of its worst change */

uint64_t event_identity(const struct event_group *group); /* lasts while the event stays at its order */

extern const char *const event_status_names[EVENT_STATUS_COUNT]; /* to follow a count: "3 recovered" */

/* The event's day, commit and subject; then "▲ 2 regressed" and so on, and whether it has recovered. */
struct styled_line event_heading(struct arena *arena, const struct event_group *group);

/* The event's note, range to bisect, commits and link, as far as it has them. */
struct styled_line event_details(struct arena *arena, const struct event_group *group);

/* "on a (▲2), b (▲1 ▼1)": the machines by their whole names, or their short ones. */
const char *event_machines_text(struct arena *arena, const struct event_group *group, bool are_names_short);

/* "8 machines" or the only one's name; then any "since 26 Jul 2025", and a warning if no run is that new. */
struct styled_line inbox_title(struct arena *arena, const struct inbox_machines *machines,
                               const struct since *since);

/* Appends a sentence on the machines that have fallen silent, if any. */
void silent_machines_add_to_line(struct arena *arena, struct styled_line *line,
                                 const struct inbox_machines *machines);

/* A message that says why a finished search may have found no changes. */
const char *no_changes_text(const struct inbox_machines *machines);
