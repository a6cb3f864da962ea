/* Reads LNT's JSON reports of versions 0, 1 and 2, from a file or from a server's reply. */
#pragma once

#include "src/import/lnt/fields.h"
#include "src/import/text/json.h"

/* A field that no built-in suite knows, and that held text. */
struct text_field {
    const char *name;
    const cJSON *first; /* the first value that was text */
};

/* Set `source`, `diag`, and the sink and suite of `run`. Zero the rest. */
struct lnt_report {
    const struct source *source;
    struct diag *diag;
    struct lnt_run run;
    VEC(struct text_field) text_fields;
    const cJSON *first_bad_profile; /* the first that was left out; or NULL */
};

/* Reads a report of version 2 into a new run. A suite that the report names replaces `report->run.suite`. */
bool lnt_read_v2_report(struct lnt_report *report);

/* Call last. Applies statuses and profiles. A text field gets a notice, or fails if it has numbers too. */
bool lnt_report_finish(struct lnt_report *report);

/* The name of the order in a version 2 report's "run": its order fields' values, joined by ", "; or NULL. */
const char *lnt_order_label(const struct source *source, struct arena *arena, const cJSON *run);

/* Keys of "machine" and "run" that are not parameters. */
#define LNT_MACHINE_KEYS "name|id"
#define LNT_RUN_KEYS                                                                \
    "start_time|end_time|id|order_by|order_id|machine_id|imported_from|simple_run_" \
    "id|" METRIC_ALIAS_PARAMETER
