/* What the readers of benchmark harnesses share. A reader passes values in the units that its file uses, and
 * these functions store them in base units. */
#pragma once

#include "src/import/format.h"
#include "src/import/text/json.h"
#include "src/model/stated_commit.h"

/* A metric as a file describes it. Where `better` or `exactness` is 0, it is guessed from unit and name. */
struct metric_spec {
    const char *name; /* NULL to name the metric after the unit's dimension */
    const char *unit; /* as written; NULL for none */
    enum direction better;
    enum exactness exactness;
    enum importance importance;
};

/* A reader's input, output and position. The reader sets all members, and updates them as it goes. */
struct harness {
    const struct source *source;
    struct sink *sink;
    struct diag *diag;
    struct run *run;
    const char *test;  /* the current test, to which values are added */
    const cJSON *node; /* for messages: the JSON value that is being read */
    const char *at;    /* for messages while `node` is NULL: a place in the text */
};

struct location harness_locate(const struct harness *harness); /* the position, for a message */

/* Sets an error at the reader's position, and yields false. */
#define HARNESS_FAIL(harness, ...) FAIL((harness)->diag, harness_locate(harness), __VA_ARGS__)

/* Sets the error "expected `what`, found…" at a JSON value, and returns false. */
bool harness_fail_expected(const struct harness *harness, const cJSON *value, const char *what);

/* Adds a sample to the current test. Fails if the test already has the metric in another dimension, or as a
 * summary. A value that is not finite is left out and counted. */
bool harness_add_sample(struct harness *harness, const struct metric_spec *spec, double value);

/* harness_add_sample() for a number or each of a list. Strings may hold them; NULL and null add nothing. */
bool harness_add_samples(struct harness *harness, const struct metric_spec *spec, const cJSON *values);

/* Like harness_add_sample(), for a summary, which must be the metric's only value. `stddev` is in the
 * centre's unit. Where they are not known, `count` is 0 and `stddev` NAN. */
bool harness_add_summary(struct harness *harness, const struct metric_spec *spec, enum statistic statistic,
                         double centre, double count, double stddev);

/* Adds an estimate of the mean as a summary without a standard deviation. `standard_error` is in its unit. */
bool harness_add_estimate(struct harness *harness, const struct metric_spec *spec, double mean, double count,
                          double standard_error);

/* Records a status for the current test's metric, combined with any earlier status. */
void harness_add_status(struct harness *harness, const struct metric_spec *spec, enum status status);

/* Makes `name` the current test. A name begun before in this run becomes "name #2", with a single notice. */
void harness_begin_test(struct harness *harness, const char *name);

/* Gives the current test an axis or argument, unless `key` or `value` is NULL. The key "group" names the
 * group that the test is charted with. */
void harness_add_test_parameter(struct harness *harness, const char *key, const char *value);

/* Adds a test parameter if `word` is KEY, one of `signs`, VALUE, as in "bytes:4096" but not "std::sort". In
 * that case it cuts `word` short and returns true. */
bool harness_parse_test_parameter(struct harness *harness, char *word, const char *signs);

/* Makes run parameters of an object's members, except those in the `|`-separated list `except`. */
void harness_add_run_parameters(struct harness *harness, enum scope scope, const cJSON *object,
                                const char *except);

/* run_state_commit() for the current run, if the value is a string. */
void harness_state_commit(struct harness *harness, enum commit_field field, const cJSON *value);

/* Whether a key of a harness's free-form context holds a revision: "commit", "git-sha", "GIT_REV". */
bool is_revision_key(const char *key);

/* Which symbols of a label become letters in a metric's name. Each format's names are released, so no format
 * may change its choice. */
enum spelled_symbols {
    SPELL_NONE,         /* "Compression Ratio" gives "compression_ratio" */
    SPELL_UNIT_SYMBOLS, /* "/" and "%": "L1-misses/op" gives "l1_misses_per_op". A middle dot parts words */
    SPELL_PLUS,         /* "hits (C/C++)" gives "hits_c_cpp" */
};

/* The label in snake case. ASCII symbols that are not spelled out only part words. */
const char *metric_name_from_label(struct arena *arena, const char *label, enum spelled_symbols spelled);

/* The first item of a list or member of an object; NULL for any other value, and for NULL. */
static inline const cJSON *first_child(const cJSON *value)
{
    return value ? value->child : NULL;
}
