/* Google Benchmark's rows, whichever form they came in: repetitions with statistics between them. */
#pragma once

#include "src/import/harnesses/google/row.h"

struct google_rows VEC_OF(struct google_row);

/* Adds the value of a column: a time, a built-in rate or a user's counter. */
void google_add_value(struct arena *arena, struct google_row *row, const char *column, const char *time_unit,
                      double number);

/* Stores a context item as the run's time, machine, order or a parameter. Drops a few, such as load_avg. */
void google_add_context(struct harness *harness, const char *key, const char *value);

struct google_context {
    const char *line_above;
    bool has_begun;
};

/* Reads a line of what precedes a table: a date, "Running PROGRAM", and any "key: value" of
 * --benchmark_context. Changes `line`, and keeps it in `context`, which starts zeroed. */
void google_read_context_line(struct harness *harness, struct google_context *context, char *line);

/* Stores a test for each benchmark: its repetitions as samples, or else its statistics as a summary. */
bool google_store_rows(struct harness *harness, struct google_rows *rows);
