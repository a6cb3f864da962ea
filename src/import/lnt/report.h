/* What the readers of old and new JSON reports share. */
#ifndef BENCHTOP_LNT_REPORT_H
#define BENCHTOP_LNT_REPORT_H

#include "src/import/json.h"
#include "src/import/lnt/fields.h"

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

#endif
