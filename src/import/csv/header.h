/* Finds a table's header and works out what each column holds. */
#ifndef BENCHTOP_CSV_HEADER_H
#define BENCHTOP_CSV_HEADER_H

#include "src/import/csv/value.h"
#include "src/import/sink.h"

/* The columns of `export`. */
enum label {
    LABEL_TEST,
    LABEL_VALUE,
    LABEL_MACHINE,
    LABEL_ORDER,
    LABEL_RUN,
    LABEL_TIME,
    LABEL_METRIC,
    LABEL_UNIT,
    LABEL_BETTER,
    LABEL_EXACT,
    LABEL_STANDING,
    LABEL_STATUS,
    LABEL_HASH,
    LABEL_STATISTIC,
    LABEL_N,
    LABEL_STDDEV,
    LABEL_COUNT
};

struct csv_column {
    const char *title; /* as written */
    const char *name;  /* in lower case, without the unit */
    const char *unit;  /* as written in the title or in a row below it; or "" */
    const char *at;
    bool has_numbers, has_text, has_statuses;
    bool has_fractions; /* looked for only in a column called "run" */
    bool has_values;    /* samples are read from it */
    bool takes_row_unit;
};

struct header {
    struct dialect dialect;
    VEC(struct csv_column) columns;
    int32_t labels[LABEL_COUNT]; /* the column of each, or -1; without LABEL_VALUE the table is wide */
    int32_t clock;               /* a column with the time of day for the date; or -1 */
    const char *rows;            /* where the data starts */
};

/* Whether one of the first lines could be a header. */
bool header_exists(const struct source *source);

/* Also looks through the rows, to learn the dialect and which columns are numeric. */
bool header_read(const struct source *source, struct sink *sink, struct header *header, struct diag *diag);

/* Whether the record is the header again, as in files that were joined. */
bool header_repeats(const struct header *header, const struct splitter *record);

#endif
