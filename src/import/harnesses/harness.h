/* What the readers of harnesses' output share. Values are given as the file writes them, and are
 * brought to base units here. */
#pragma once

#include "src/import/sink.h"
#include "src/import/text/json.h"

/* Zeroed members are guessed from the unit and the name. */
struct metric_spec {
    const char *name; /* NULL: by the unit's dimension */
    const char *unit; /* as written; NULL for none */
    enum direction better;
    enum exactness exactness;
    enum importance importance;
};

/* Where a reader is. It sets all members, and changes `run` and `test` as it goes. */
struct harness {
    const struct source *source;
    struct sink *sink;
    struct diag *diag;
    struct run *run;
    const char *test;

    /* For messages: the JSON value that is being read, or else this place in the text. */
    const cJSON *node;
    const char *at;
};

struct location harness_locate(const struct harness *harness);

/* These three fail if the test has the metric in another dimension already, or if samples and a
 * summary meet. A value that is not finite is left out and counted. */
bool harness_sample(struct harness *harness, const struct metric_spec *metric, double value);

/* Every number of a list, or one number. NULL and null are none. Strings may hold the numbers. */
bool harness_samples(struct harness *harness, const struct metric_spec *metric, const cJSON *values);

/* `count` is 0 and `stddev` NAN where they are not known; the latter is in the centre's unit. */
bool harness_summary(struct harness *harness, const struct metric_spec *metric, enum statistic statistic,
                     double centre, double count, double stddev);

void harness_status(struct harness *harness, const struct metric_spec *metric, enum status status);

/* Makes `name` the test. If the run has had that name already, it becomes "name #2", with a notice. */
void harness_begin_test(struct harness *harness, const char *name);

/* An axis or argument of the test, or under the key "group" the group that it is charted with. */
void harness_test_parameter(struct harness *harness, const char *key, const char *value);

/* The parts of the test's name that are KEY, `sign`, VALUE. Parts end at slashes, spaces and brackets. */
void harness_name_parameters(struct harness *harness, char sign);

/* The members of an object as parameters of the run, but for `except`, as for is_one_of(). */
void harness_parameters(struct harness *harness, enum scope scope, const cJSON *object, const char *except);
