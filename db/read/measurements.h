/* Reading measurements. Results live in the arena, but test names live as long as the connection. Runs and
 * lists give an exact metric as measured where its samples turn out to vary; see variation.h. */
#pragma once

#include "db/db.h"
#include "src/model/run.h"
#include "src/model/series.h"

/* Reads the series' measurement in each run of the machine but the excluded ones, with implied failures. */
bool db_read_history(struct db *db, struct arena *arena, const struct machine *machine,
                     const struct series *series, struct history *history, struct diag *diag);

/* Reads all results of a run, sorted by test and then metric. */
bool db_read_run(struct db *db, struct arena *arena, const struct run_entry *run, struct result_list *results,
                 struct diag *diag);

/* A series, without sides, and the runs that measured it. */
struct series_entry {
    struct series series;
    const struct run_entry *first, *last;
    size_t run_count;
};

struct series_list VEC_OF(struct series_entry);

/* Every series that the machine ever had, even in an excluded run, sorted by test and then metric. */
bool db_read_series_list(struct db *db, struct arena *arena, const struct machine *machine,
                         struct series_list *list, struct diag *diag);
