/* The changes of an event as a table, with a row for each machine, test and metric. */
#pragma once

#include "src/analysis/inbox/inbox.h"
#include "ui/table/table.h"

struct table changes_table(void); /* empty, for struct event_change */
struct table group_changes_table(struct arena *arena,
                                 const struct event_group *group); /* a lone machine is not named */

/* For a row that is a struct event_change: its verdict's sign, and its size. */
struct cell read_change_sign(struct cell_context at);
struct cell read_change_size(struct cell_context at);
