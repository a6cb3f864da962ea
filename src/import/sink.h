/* Readers push what they find into a sink, which makes a batch of it. It copies every string. */
#pragma once

#include "src/import/text/source.h"
#include "src/model/batch.h"
#include "src/model/path_order.h"

enum { NAME_LIMIT = 4096 }; /* bytes in the name of a machine, order, test or metric */

/* Zeroed but for `arena`, it is empty. */
struct sink {
    struct arena *arena; /* holds the batch; readers may use it too */
    struct batch batch;
    struct texts notices; /* for the user: what was left out or assumed */

    struct interner notice_kinds;
    VEC(size_t) notice_counts; /* by kind */
    size_t withheld_notices;

    size_t unusable; /* values left out */
    struct location first_unusable;

    size_t renamed; /* tests whose names occurred again */

    struct interner words, metric_keys, measurement_keys, binary_keys, name_keys;
    VEC(uint32_t) name_uses;
    VEC(struct metric *) metrics;
    VEC(struct measurement *) measurements;
    VEC(const char *) hashes;
};

/* Starts a run. Either name may be NULL or empty; the reader may set them and the time later. */
struct run *sink_run(struct sink *sink, const char *machine, const char *order);
void sink_parameter(struct sink *sink, struct run *run, enum scope scope, const char *key, const char *value);

/* The sink's own copy of a quantity: the same for equal ones. A NULL unit means none, and without
 * a metric it is named by its dimension. */
const struct metric *sink_metric(struct sink *sink, struct metric stated);

/* The one measurement of this test and metric in the run, new if need be. An older one keeps its
 * quantity, so a reader whose units can vary must compare them. */
struct measurement *sink_measurement(struct sink *sink, struct run *run, const char *test,
                                     const struct metric *metric);

/* The number of a test in the batch, new if need be. */
uint32_t sink_test(struct sink *sink, const char *name);

/* In place of sink_measurement(), for a reader that itself keeps one measurement for each test and metric. */
struct measurement *sink_add_measurement(struct sink *sink, struct run *run, uint32_t test,
                                         const struct metric *metric);

/* `value` must be finite and in base units. */
void sink_sample(struct sink *sink, struct measurement *measurement, double value);

/* Counts a value that is missing or not finite. True for the first: tell the sink where that one is. */
bool sink_unusable(struct sink *sink);

/* Records the hash of a test's binary. The first one stands, and is returned. */
const char *sink_hash(struct sink *sink, struct run *run, const char *test, const char *hash);

/* Tells the user what was left out or assumed: SINK_NOTICE(sink, location, format, ...). After a screenful
 * from one line of ours it only counts, and does not evaluate the location, which takes a pass over the text.
 */
#define SINK_NOTICE(sink, ...) \
    (sink_admits_notice(sink, __func__, __LINE__) ? sink_add_notice(sink, __VA_ARGS__) : (void)0)

bool sink_admits_notice(struct sink *sink, const char *function, uint32_t line);
PRINTF_LIKE(3, 4) void sink_add_notice(struct sink *sink, struct location at, const char *format, ...);

/* After the reader: labels the runs from the options and the file's name, and checks the limits. */
bool sink_finish(struct sink *sink, const struct source *source, struct diag *diag);
