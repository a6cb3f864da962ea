/* A survey's changes as tables: a row for each event, or for each change. */
#pragma once

#include "src/analysis/events.h"
#include "src/model/selection.h"
#include "ui/table/table.h"
#include "ui/workspace/change_search.h"

/* Of the selected series. Minor metrics count only if they are named; `with_minor`, those and muted tests
 * always do. */
struct events change_search_events(struct arena *arena, const struct change_search *change_search,
                                   const struct selection *selection, bool with_minor);

/* Of struct change_row: each event with its worst change, newest first. */
struct table events_table(struct arena *arena, const struct events *events);

struct change_row {
    const struct event *event;
    const struct change *change;
};

/* Its own, or else its event's; NULL if there is none. */
const struct note *change_note(const struct change_row *row);

/* An empty table of struct change_row. */
struct table changes_table(void);
void changes_add(struct arena *arena, struct table *table, const struct event *event);

/* "1. At r21", "bisect r20..r21", "▲ 2 regressed". */
struct styled_line event_line(struct arena *arena, const struct event *event);

/* Its note, its `git bisect` command and its commits, as far as it has them. */
struct styled_line event_details(struct arena *arena, const struct event *event);

/* "7 events", "▲ 3 regressed": the changes of all of them. */
struct styled_line events_line(struct arena *arena, const struct events *events);

/* "▲ +13.80% at r21", "▼ -8.00% drift over r25..r40": for below a history chart. */
struct styled_line change_line(struct arena *arena, const struct machine *machine,
                               const struct changes *changes);

/* Why a survey that is done may have found nothing. */
const char *no_changes_text(const struct machine *machine);
