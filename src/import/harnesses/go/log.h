/* What the lines of `go test -bench` say: results, the configuration they had, and notes on units. */
#pragma once

#include "src/import/harnesses/go/lines.h"
#include "src/import/harnesses/harness.h"

/* The keys that describe the machine come first. Anything a test prints may look like a key, hence a limit.
 */
enum { GO_MACHINE_KEYS = 3, GO_KEY_LIMIT = 64 };

/* Results share one for as long as no key changes. */
struct go_configuration {
    const char *values[GO_KEY_LIMIT]; /* NULL where not set */
};

/* The name of the failure that stands for every benchmark that a package did not get to run. */
#define GO_ALL_TESTS "*"

struct go_result {
    const char *name, *package; /* the latter may be NULL */
    const char *at;
    const struct go_configuration *configuration;
    enum status status;
    const char *const *figures; /* value, unit, value, unit */
    size_t figure_count;
};

struct go_log {
    VEC(struct go_result) results;
    struct interner keys;       /* of configurations */
    struct interner unit_notes; /* such as "B/op better=lower" */
    size_t lost;                /* results that are damaged, or lack a name or numbers */
    const char *first_lost;
    bool looks_genuine; /* a result is spaced as Go does it, and not as a table's row */
};

struct go_log go_log_of(const struct go_lines *lines, struct arena *arena);

/* The metric that a unit such as "ns/op" or "p99-ns" stands for. */
struct metric_spec go_metric(struct arena *arena, const char *unit);
