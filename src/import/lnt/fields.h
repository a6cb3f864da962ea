/* Builds a run from its tests' fields, as every form of LNT report has them: metrics, statuses, a hash and a
 * profile. An unreadable profile is left out, and the run is still imported. For "nts", see suite.h. */
#pragma once

#include "src/import/lnt/metric_alias.h"
#include "src/import/sink.h"

enum lnt_field { LNT_METRIC, LNT_STATUS, LNT_HASH, LNT_IGNORED };

enum lnt_field lnt_field_kind(const char *field); /* by name alone; "profile" is LNT_IGNORED */

/* Cuts the suffix off "test.suffix", in place, and returns the field that the suffix stands for: ".exec" is
 * execution_time in nts. NULL if there is no suffix. */
const char *lnt_split_name(char *name, const char *suite);

/* A status other than "pass", kept until its metric is known. */
struct pending_status {
    const char *test, *field;
    enum status status;
};

struct lnt_profiles {
    struct interner names; /* "TEST", "\nFILE", and "\nFILE\nTEST" to mark that pair as seen */
    VEC(const struct new_profile_file *) by_name; /* numbered like `names`; NULL for no profile */
    size_t shared_bytes;                          /* stored again for further tests of one profile */
    size_t left_out;                              /* how many profiles could not be kept */
    const char *first_fault; /* why the first was not: "TEST: reason", in the sink's arena */
};

/* Set the first three members and zero the rest. */
struct lnt_run {
    struct sink *sink;
    struct run *run;
    const char *suite; /* "" if the report names none */

    struct metric_aliases aliases;
    struct interner metric_names;
    VEC(const struct metric *) metrics; /* numbered like `metric_names` */
    VEC(struct pending_status) statuses;
    struct lnt_profiles profiles;
};

/* Finds or adds the run's measurement for a test's field, under the names that an alias restores. */
struct measurement *lnt_measurement(struct lnt_run *run, const char *test, const char *field);
bool lnt_has_metric(const struct lnt_run *run, const char *metric); /* as a field, before any alias */

/* Records the value of a status field. False if `code` is not among LNT_STATUS_CODES. */
bool lnt_add_status(struct lnt_run *run, const char *test, const char *field, double code);
#define LNT_STATUS_CODES "a status of 0 (pass), 1 (fail) or 2 (expected failure)"

/* Gives each recorded status to its measurement. Call once all of the run's metrics are known. */
void lnt_apply_statuses(struct lnt_run *run);

/* Adds a test's profile from base64, unless empty; NULL stands for a value that is not text. Returns true
 * only if this is the run's first profile to be left out, so that the caller can remember where it stands. */
bool lnt_add_embedded_profile(struct lnt_run *run, const char *test, const char *base64);

/* Like lnt_add_embedded_profile(), from the folder "profiles" beside an LNT server's database. `name` is the
 * profile's path on the server. Does nothing if the test has named that file before. */
bool lnt_add_profile_from_file(struct lnt_run *run, const char *test, const struct file *database,
                               const char *name);

/* Call after a report is read. As LNT does, gives the profile of "PROGRAM" to each "PROGRAM.test:NAME" that
 * has none. Adds a notice if profiles were left out. */
void lnt_finish_profiles(struct lnt_run *run, struct location first_left_out);

/* The text of the notice that profiles were left out. */
const char *lnt_profiles_notice(struct arena *arena, size_t left_out, const char *first_fault);
