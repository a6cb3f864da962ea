/* The lasting changes of a machine as tables and text: a row for each event, or for each change. */
#pragma once

#include "ui/table/table.h"
#include "ui/workspace/change_search.h"

/* A table of struct change_row: each event with its worst change, newest first. */
struct table events_table(struct arena *arena, const struct events *events);

struct change_row {
    const struct event *event;
    const struct change *change;
};

/* The change's own note, or else its event's; NULL if there is neither. */
const struct note *change_note(const struct change_row *row);

struct table changes_table(void); /* empty; changes_add() adds a struct change_row for each change */
void changes_add(struct arena *arena, struct table *table, const struct event *event);

const char *event_range_text(struct arena *arena, const struct event *event); /* to bisect: "r20..r21" */

/* "1. At r21", its day, "bisect r20..r21", "▲ 2 regressed", and where or how many changes have recovered. */
struct styled_line event_heading(struct arena *arena, const struct event *event);

/* The event's note, `git bisect` command and commits, as far as it has them. */
struct styled_line event_details(struct arena *arena, const struct event *event);

/* "7 events", "▲ 3 regressed": the verdicts count the changes of all events. */
struct styled_line event_totals(struct arena *arena, const struct events *events);

/* A message that says why a finished search may have found no changes. */
const char *no_changes_text(const struct machine *machine);
