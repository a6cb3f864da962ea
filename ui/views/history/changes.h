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

/* An empty table for struct change_row, to which changes_add() adds each change of an event. */
struct table changes_table(void);
void changes_add(struct arena *arena, struct table *table, const struct event *event);

/* "1. At r21", "bisect r20..r21", "▲ 2 regressed". */
struct styled_line event_heading(struct arena *arena, const struct event *event);

/* The event's note, `git bisect` command and commits, as far as it has them. */
struct styled_line event_details(struct arena *arena, const struct event *event);

/* "7 events", "▲ 3 regressed": the verdicts count the changes of all events. */
struct styled_line event_totals(struct arena *arena, const struct events *events);

/* "▲ +13.80% at r21", "▼ -8.00% drift over r25..r40": for below a history chart. */
struct styled_line changes_legend(struct arena *arena, const struct machine *machine,
                                  const struct changes *changes);

/* A message that says why a finished search may have found no changes. */
const char *no_changes_text(const struct machine *machine);
