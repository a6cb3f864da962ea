/* What the readers of harnesses' CSV share. The file may have a log's lines around it, or the separator and
 * decimal mark of a spreadsheet. */
#pragma once

#include "src/import/csv/record.h"
#include "src/import/harnesses/harness.h"

/* Sets `splitter` to read from the first line that starts with `first_title` and a separator. False if there
 * is no such line, or if `is_header` is not true of its record. */
bool records_find_header(const struct source *source, struct arena *arena, const char *first_title,
                         bool (*is_header)(const struct splitter *), struct splitter *splitter);

/* Whether records_find_header() succeeds on the source without a CI log's decorations. */
bool records_have_header(const struct source *source, const char *first_title,
                         bool (*is_header)(const struct splitter *));

/* splitter_next(), which also sets the reader's position. Skips a line of one field, with a notice. */
enum split records_next(struct harness *harness, struct splitter *splitter);

size_t records_field_count(const struct splitter *splitter); /* less the empty fields at the end */

/* The times of the rows so far, by which to know a row that someone has added to sum them up. */
struct row_totals {
    double count, sum, sum_of_logs;
};

void row_totals_add(struct row_totals *totals, double time); /* ignores a time that is not positive */

/* Whether `time` is within 0.5% of the sum or mean, as the row's `name` suggests, of two rows or more. */
bool row_totals_match(const struct row_totals *totals, const char *name, double time);

/* Both set an error if they fail. */
bool records_check_field_count(const struct harness *harness, const struct splitter *splitter, size_t count);
bool records_read_number(const struct harness *harness, struct field field, double *number);
