/* Private to db/: the columns of the virtual table `samples`. */
#pragma once

#include <sqlite3.h>

#include "db/read/measurements.h"

/* In the sequence of the declaration. */
enum sample_column {
    SAMPLE_MACHINE,
    SAMPLE_ORDER,
    SAMPLE_RUN,
    SAMPLE_TIME,
    SAMPLE_TEST,
    SAMPLE_METRIC,
    SAMPLE_UNIT,
    SAMPLE_BETTER,
    SAMPLE_EXACT,
    SAMPLE_STATUS,
    SAMPLE_HASH,
    SAMPLE_VALUE,
    SAMPLE_STATISTIC,
    SAMPLE_N,
    SAMPLE_STDDEV,
    SAMPLE_IMPORTANCE,
    SAMPLE_POSITION,
    SAMPLE_NUMBER,
    SAMPLE_RUN_ID,
    SAMPLE_EXCLUDED,
    SAMPLE_KEY,
};

extern const char samples_declaration[];

/* Answers with a column of the result's sample number `sample`, from 0. What lacks samples has one row. */
void samples_give(sqlite3_context *context, enum sample_column column, const struct run_entry *run,
                  struct result result, size_t sample);
