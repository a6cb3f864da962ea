#include "db/read/test_parameters.h"

#include "db/sql.h"

bool db_read_all_test_parameters(struct db *db, struct arena *arena, const struct run_entry *run,
                                 struct test_parameters *parameters, struct diag *diag)
{
    sql_begin(db, DB_READ);
    *parameters = (struct test_parameters){0};
    sqlite3_stmt *row = QUERY(db,
                              "SELECT test_id, key, value FROM run JOIN orders ON orders.id = order_id "
                              "JOIN test_parameter USING (machine_id) WHERE run.id = ? ORDER BY test_id, key",
                              sql_integer(run->id));
    while (sql_step(db, row))
        *PUSH(arena, parameters) =
            (struct test_parameter){(uint32_t)sqlite3_column_int64(row, 0), sql_column_text(arena, row, 1),
                                    sql_column_text(arena, row, 2)};
    return sql_end(db, diag);
}
