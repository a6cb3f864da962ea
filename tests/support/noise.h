/* Histories as CSV: simulated with seeded noise, spelled out, or from the corpus. */
#pragma once

#include "tests/support/tsv.h"

/* Tests are t0, t1, ... and orders 1, 2, ...; the metric is time. Noises are standard deviations. */
struct history_plan {
    uint32_t tests, orders, samples;
    double sample_noise, test_noise, shared_noise;   /* within a run, of a test's run, and of a whole run */
    double (*factor)(uint32_t test, uint32_t order); /* may be NULL; NAN leaves a gap */
    uint64_t seed;
    double scale;     /* multiplies everything; 0 is taken for 1 */
    bool is_reversed; /* names the tests the other way round */
};

void simulate_history(const char *path, struct history_plan plan);

/* Writes one test, `a`, from a text such as "1 2 | 3, 4": `|` separates orders, and a comma the runs of an
 * order. */
void write_series(const char *path, const char *values);

/* Unpacks the corpus's history/NAME to NAME.csv and imports that to NAME.db, each suite as a machine. */
void import_histories(const char *name);

double random_normal(uint64_t *seed);

/* How many lines of `text` equal `line`. */
size_t count_lines(const char *text, const char *line);
