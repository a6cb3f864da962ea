/* Private to db/: reading a run's vectors (see vector.h) within a transaction. A renamed test has its new
 * name's id. Metrics that are only labels, such as LNT's statuses, are skipped. */
#pragma once

#include "db/read/series_index.h"
#include "db/sql.h"
#include "src/model/machine.h"

#define EVERY_TEST UINT32_MAX

/* A read transaction in which each vector is read once, so that reusing a few pages of SQLite's cache is
 * faster than filling many. scan_begin() returns the size of that cache, for scan_end() to restore. */
int64_t scan_begin(struct db *db);
bool scan_end(struct db *db, int64_t cache_size, struct diag *diag);

/* Gives the machine its metrics as files stated them, which the other scans need, and returns them. */
struct metric *scan_metrics(struct db *db, struct arena *arena, struct machine *machine);

/* Adds a run's measurements and binaries to `results`. `test` may be EVERY_TEST; a NULL `metric` is any.
 * Fails the transaction if the run is gone or the user cancels. */
void scan_results(struct db *db, struct arena *arena, const struct run_entry *run, uint32_t test,
                  const char *metric, struct results *results);

/* A cursor over a run's centres. Call scan_next_vector(), then scan_next_centre() until false, and repeat. */
struct centre_scan {
    struct db *db;
    const struct run_entry *run;
    const struct machine *machine;
    sqlite3_stmt *row;
    struct series_index *index;

    /* Of the current vector: */
    const struct metric *metric;
    uint32_t first_test, *entries; /* the test id of slot 0, and the vector's block of the index */
    struct unpacking centres;
};

struct centre {
    uint32_t test, *entry;       /* the test's id, and the series' entry in the scan's index */
    const struct metric *metric; /* as the settings have it for this test */
    double value;                /* yet to be scaled */
};

struct centre_scan scan_centres(struct db *db, const struct run_entry *run, struct series_index *index);

/* The same, but only for the metrics that the index has already. */
struct centre_scan scan_indexed_centres(struct db *db, const struct run_entry *run,
                                        struct series_index *index);

bool scan_next_vector(struct centre_scan *scan);
bool scan_next_centre(struct centre_scan *scan, struct centre *centre);

/* As scan_centres(), but only for the vectors of the test's block. */
struct centre_scan scan_centres_near_test(struct db *db, const struct run_entry *run,
                                          struct series_index *index, uint32_t test);

/* Adds the current vector's measurements, without hashes, unless its size shows that each has one sample. */
void scan_repeated_samples(const struct centre_scan *scan, struct arena *arena, struct results *results);

int64_t scan_test_id(struct db *db, const char *name); /* 0 if there is no test of this name */

/* The name lives as long as the connection. An unknown id fails the transaction, and gives "". */
const char *scan_test_name(struct db *db, uint32_t test);
