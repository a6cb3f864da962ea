/* Private to db/: going through a run's vectors. */
#pragma once

#include "db/read/series_index.h"
#include "db/sql.h"
#include "src/model/machine.h"

#define EVERY_TEST UINT32_MAX

/* Gives the machine its quantities as files stated them, which the other scans need, and returns them. */
struct metric *scan_metrics(struct db *db, struct arena *arena, struct machine *machine);

/* Adds a run's measurements and binaries to `results`: all, or those of one test and, unless it is
 * NULL, one metric. Here and below, a renamed test has the id of its new name. */
void scan_results(struct db *db, struct arena *arena, const struct run_entry *run, uint32_t test,
                  const char *metric, struct results *results);

/* A run's centres, a vector at a time. */
struct centre_scan {
    struct db *db;
    const struct run_entry *run;
    const struct machine *machine;
    sqlite3_stmt *row;

    struct series_index *index;

    /* Of the current vector: */
    const struct metric *metric;
    uint32_t first_test, *entries; /* the id of its slot 0, and its block of the index */
    struct unpacking centres;
};

struct centre {
    uint32_t test, *entry;
    const struct metric *metric; /* as the settings have it for this test */
    double value;                /* yet to be scaled */
};

struct centre_scan scan_centres(struct db *db, const struct run_entry *run, struct series_index *index);
bool scan_next_vector(struct centre_scan *scan);
bool scan_next_centre(struct centre_scan *scan, struct centre *centre);

/* Adds the measurements of the scan's current vector, without hashes, unless its size shows that each is one
 * sample. */
void scan_several_samples(const struct centre_scan *scan, struct arena *arena, struct results *results);

/* 0 if there is no test of this name. */
int64_t scan_test_id(struct db *db, const char *name);

/* Lives as long as the connection, which fails if there is no such test. */
const char *scan_test_name(struct db *db, uint32_t test);
