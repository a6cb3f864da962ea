/* Reading measurements. Results live in the arena; test names, as long as the connection. */
#pragma once

#include "db/db.h"
#include "src/model/run.h"
#include "src/model/series.h"

/* Lines up the series of the picks, which must outlive the result, by test and then metric. Only
 * the first pick must not be empty. It reads a window of recent runs, never the whole history. Tests
 * are paired as in test_pairing.h, and failures implied as in failure.h. */
bool db_read_series_table(struct db *db, struct arena *arena, const struct run_set *run_sets, size_t count,
                          struct series_table *series_table, struct diag *diag);

bool db_read_history(struct db *db, struct arena *arena, const struct machine *machine,
                     const struct series *series, struct history *history, struct diag *diag);

/* By test and then metric. */
bool db_read_run(struct db *db, struct arena *arena, const struct run_entry *run, struct result_list *results,
                 struct diag *diag);

/* A series, without sides, and the runs that measured it. */
struct series_entry {
    struct series series;
    const struct run_entry *first, *last;
    size_t run_count;
};

struct series_list VEC_OF(struct series_entry);

/* Every series that the machine ever had, by test and then metric. */
bool db_read_series(struct db *db, struct arena *arena, const struct machine *machine,
                    struct series_list *list, struct diag *diag);
