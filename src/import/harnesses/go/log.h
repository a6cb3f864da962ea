/* What the lines of `go test -bench` say: results, their configuration, and metadata on units. A package's
 * benchmarks are one program; `go test` ends its output with a closing line such as "ok PACKAGE 1.2s". */
#pragma once

#include "src/import/harnesses/go/lines.h"
#include "src/import/harnesses/harness.h"

/* The machine's keys come first. Keys are limited because anything that a test prints may look like one. */
enum { GO_MACHINE_KEY_COUNT = 3, GO_MAX_KEYS = 64 };

/* The values of the "key: value" lines. Results share a configuration for as long as no value changes. */
struct go_configuration {
    const char *values[GO_MAX_KEYS]; /* by number in the log's `keys`; NULL where not set */
};

/* The name of the failure that stands for every benchmark that a package did not get to run. */
#define GO_ALL_TESTS "*"

struct go_result {
    const char *name, *package; /* `package` may be NULL */
    const char *at;             /* its line in the source */
    const struct go_configuration *configuration;
    enum status status;
    const char *const *figures; /* value, unit, value, unit */
    size_t figure_count;        /* values and units both count */
};

struct go_log {
    VEC(struct go_result) results;
    struct interner keys;          /* numbers the configurations' values */
    struct interner unit_metadata; /* such as "B/op better=lower" */
    size_t damaged_count;          /* results that are damaged, or lack a name or numbers */
    const char *first_damaged;     /* its line in the source */
    bool is_go_output;             /* some line is written as only Go would, so the file is no table */
};

struct go_log go_parse_log(const struct go_lines *lines, struct arena *arena);

/* The metric that a unit such as "ns/op" or "p99-ns" stands for. */
struct metric_spec go_metric_for_unit(struct arena *arena, const char *unit);
