/* An LNT suite's description of its metrics. Schemas are applied when runs are read, not when runs are
 * stored, so a schema may be imported before or after its runs. */
#pragma once

#include "src/base/text.h"
#include "src/model/metric.h"

struct metric_definition {
    const char *metric, *title;
    const char *unit;                                /* as written, or "" */
    bool bigger_is_better, follows_binary, is_label; /* the last two as in struct metric */
};

struct schema {
    const char *suite;
    const char *order_fields; /* the run keys that make up the order, comma-separated */
    const struct metric_definition *definitions;
    size_t count;
};

/* Imported schemas, newest first. Those of LNT's standard suites, nts and compile, are searched last. */
struct schemas VEC_OF(struct schema);

/* The first definition of `metric`, or NULL. */
const struct metric_definition *schemas_find(const struct schemas *schemas, const char *metric);

/* Completes the metrics of one machine from the schemas, then from each other, and guesses the rest. A report
 * seldom names its suite, which is then taken to be the one that defines the most of these metrics. */
void schemas_complete_metrics(const struct schemas *schemas, struct arena *arena, struct metric *metrics,
                              size_t count);
