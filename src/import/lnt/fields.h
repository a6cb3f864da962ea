/* A test's fields, as all forms of an LNT report have them: metrics, statuses and a hash. */
#pragma once

#include "src/import/lnt/metric_alias.h"
#include "src/import/lnt/profiles.h"
#include "src/import/sink.h"

enum lnt_field { LNT_METRIC, LNT_STATUS, LNT_HASH, LNT_IGNORED };

enum lnt_field lnt_field_kind(const char *field);

/* Cuts "test.suffix" in two, in place, and returns the field that the suffix stands for: ".exec"
 * is execution_time in nts. NULL if there is no suffix. */
const char *lnt_split_name(char *name, const char *suite);

struct lnt_status {
    const char *test, *field;
    enum status status;
};

/* Set the first three members and zero the rest. */
struct lnt_run {
    struct sink *sink;
    struct run *run;
    const char *suite; /* "" if the report names none */

    struct stand_ins stand_ins;
    struct interner metric_names;
    VEC(const struct metric *) metrics;
    VEC(struct lnt_status) statuses;
    struct lnt_profiles profiles;
};

struct measurement *lnt_measurement(struct lnt_run *run, const char *test, const char *metric);
bool lnt_has_metric(const struct lnt_run *run, const char *metric);

/* False if `code` is none of LNT's. */
bool lnt_status(struct lnt_run *run, const char *test, const char *field, double code);
#define LNT_STATUS_CODES "a status of 0 (pass), 1 (fail) or 2 (expected failure)"

/* Gives each status to its metric, now that all of the run's metrics are known. */
void lnt_finish(struct lnt_run *run);
