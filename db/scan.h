/* Private to db/: going through a run's vectors. */
#ifndef BENCHTOP_DB_SCAN_H
#define BENCHTOP_DB_SCAN_H

#include "db/sql.h"
#include "src/model/machine.h"

#define EVERY_TEST UINT32_MAX

/* Adds a run's measurements and binaries to `results`: all, or those of one test and, unless it is
 * NULL, one metric. */
void scan_results(struct db *db, struct arena *arena, const struct run_entry *run, uint32_t test,
                  const char *metric, struct results *results);

/* A run's centres, a vector at a time. */
struct centre_scan {
    struct db *db;
    const struct machine *machine;
    sqlite3_stmt *row;

    const struct quantity *quantity; /* of the current vector */
    uint32_t first_test;             /* the id of its slot 0 */
    struct unpacking centres;        /* for unpack_centre(); yet to be scaled */
};

struct centre_scan scan_centres(struct db *db, const struct run_entry *run);
bool scan_next_vector(struct centre_scan *scan);

/* Lives as long as the connection. */
const char *scan_test_name(struct db *db, uint32_t test);

/* A vector's quantity, as the settings have it for this test. */
const struct quantity *scan_quantity(struct db *db, const struct machine *machine,
                                     const struct quantity *quantity, uint32_t test);

#endif
