/* What the readers of old and new JSON reports share. */
#pragma once

#include "src/import/lnt/fields.h"
#include "src/import/text/json.h"

/* A field that no built-in suite knows, and that held text. */
struct text_field {
    const char *name;
    const cJSON *first;
};

struct lnt_report {
    const struct source *source;
    struct diag *diag;
    struct lnt_run run;
    VEC(struct text_field) text_fields;
    const cJSON *first_bad_profile;
};

/* Reads one field of a test: a value or a list of them. `hashes` is the hash field that stands
 * beside it, if any, which says which binary each of the values came from. */
bool lnt_read_field(struct lnt_report *report, const char *test, const char *field, const cJSON *values,
                    const cJSON *hashes);

/* The end may stand in for a missing start. Either may be NULL. */
bool lnt_read_times(struct lnt_report *report, const cJSON *start, const cJSON *end);

bool lnt_report_finish(struct lnt_report *report);

/* The whole of a report of version 0 or 1. */
bool lnt_read_old_report(struct lnt_report *report);

/* The whole of a report of version 2. A suite that is already set stands unless the report names one. */
bool lnt_read_new_report(struct lnt_report *report);

/* The order of a version 2 report's "run", or NULL. */
const char *lnt_order_label(const struct source *source, struct arena *arena, const cJSON *run);

/* Keys of "machine" and "run" that are not parameters. */
#define LNT_MACHINE_KEYS "name|id"
#define LNT_RUN_KEYS \
    "start_time|end_time|id|order_by|order_id|machine_id|imported_from|simple_run_id|" STAND_IN_PARAMETER
