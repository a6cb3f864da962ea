/* Readers push what they find into a sink, which builds a batch. The sink copies every string. */
#pragma once

#include "src/import/text/source.h"
#include "src/model/batch.h"
#include "src/model/path_order.h"

enum { MAX_NAME_BYTES = 4096 }; /* in the name of a machine, order, test or metric */

/* Set `arena` and zero the rest. */
struct sink {
    struct arena *arena; /* holds the batch; readers may use it too */
    struct batch batch;
    struct texts notices; /* for the user: what was left out or assumed */

    struct interner notice_sites; /* the function and line of each SINK_NOTICE() that was reached */
    VEC(size_t) notice_counts;    /* numbered like `notice_sites` */
    size_t withheld_notices;      /* those past the limit for their line of code */

    size_t unusable; /* values left out because they are missing or not finite */
    struct location first_unusable;

    size_t renamed; /* tests that were renamed because their names occurred again */

    /* `words` has the only copy of each name. The `_keys` number metrics, measurements, hashes and uses. */
    struct interner words, metric_keys, measurement_keys, binary_keys, name_keys;
    VEC(uint32_t) name_uses; /* how often a run has used a test name; see `name_keys` */
    VEC(struct metric *) metrics;
    VEC(struct measurement *) measurements;
    VEC(const char *) hashes; /* of the binary of each run and test; see `binary_keys` */
};

/* Adds a run. `machine` and `order` may be NULL or empty; the reader may set them, and the time, later. */
struct run *sink_add_run(struct sink *sink, const char *machine, const char *order);

/* Adds nothing if `value` is NULL. */
void sink_add_parameter(struct sink *sink, struct run *run, enum scope scope, const char *key,
                        const char *value);

/* The sink's own copy of a metric; equal metrics get the same copy. A NULL unit means none. A metric without
 * a name is named after its unit's dimension. */
const struct metric *sink_intern_metric(struct sink *sink, struct metric stated);

/* The run's measurement of this test and metric name, which is added if the run has none. An existing
 * measurement keeps its metric, so a reader whose units can vary must compare them. */
struct measurement *sink_measurement(struct sink *sink, struct run *run, const char *test,
                                     const struct metric *metric);

uint32_t sink_intern_test(struct sink *sink, const char *name); /* its number in the batch; added if new */

/* Adds a measurement without looking for an existing one. The reader must avoid duplicates itself. */
struct measurement *sink_add_measurement(struct sink *sink, struct run *run, uint32_t test,
                                         const struct metric *metric);

/* `value` must be finite and in base units. */
void sink_add_sample(struct sink *sink, struct measurement *measurement, double value);

/* Counts a value that is missing or not finite. True for the first, when the caller sets `first_unusable`. */
bool sink_count_unusable(struct sink *sink);

/* Records the hash of a test's binary, unless the run has one for the test. Returns the hash that is kept. */
const char *sink_record_hash(struct sink *sink, struct run *run, const char *test, const char *hash);

/* SINK_NOTICE(sink, location, format, ...) tells the user what was left out or assumed. After 20 notices from
 * one line of code it only counts, and does not evaluate the location, which is slow to find. */
#define SINK_NOTICE(sink, ...) \
    (sink_count_notice(sink, __func__, __LINE__) ? sink_add_notice(sink, __VA_ARGS__) : (void)0)

/* Counts a notice from this line of code. False if the line has already given too many. */
bool sink_count_notice(struct sink *sink, const char *function, uint32_t line);
PRINTF_LIKE(3, 4) void sink_add_notice(struct sink *sink, struct location at, const char *format, ...);

/* Call after the format's `read`. Gives runs and profile files their machines and orders, from the options or
 * the file's name. Drops empty measurements, adds the closing notices, and fails on an overlong name. */
bool sink_finish(struct sink *sink, const struct source *source, struct diag *diag);
