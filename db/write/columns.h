/* Keeps the columns of a comparison apart in one database in memory. Several columns may have a machine of
 * one name, each with its own runs, metrics and parameters. */
#pragma once

#include "db/db.h"
#include "src/model/machine.h"

/* A machine of a column that db_end_column() has closed. */
struct column_machine {
    int64_t id;
    const char *name;
    size_t column;
};

/* Zeroed, the struct has no columns. */
struct stored_columns {
    VEC(struct column_machine) machines; /* in the order stored */
    size_t count;
};

/* Makes the machines stored since the last call one more column. The database forgets their names, so later
 * runs start new machines. */
bool db_end_column(struct db *db, struct arena *arena, struct stored_columns *columns, struct diag *diag);

/* Returns an array with the machines of each column, in the order stored; NULL on failure. */
struct machines *db_read_columns(struct db *db, struct arena *arena, const struct stored_columns *columns,
                                 struct diag *diag);
