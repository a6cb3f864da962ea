#include "db/commits.h"

#include "db/sql.h"

bool db_read_unplaced_labels(struct db *db, struct arena *arena, struct texts *labels, struct diag *diag)
{
    *labels = (struct texts){0};
    sql_begin(db, DB_READ);
    sqlite3_stmt *row = QUERY(db, "SELECT label FROM orders JOIN run ON order_id = orders.id EXCEPT SELECT "
                                  "label FROM commits WHERE depth > 0");
    while (sql_step(db, row))
        *PUSH(arena, labels) = sql_column_text(arena, row, 0);
    return sql_end(db, diag);
}

bool db_write_commits(struct db *db, const struct commits *commits, struct diag *diag)
{
    sql_begin(db, DB_WRITE);
    for (size_t i = 0; i < commits->count; i++) {
        const struct commit *commit = &commits->items[i];
        sql_step(db, QUERY(db, "REPLACE INTO commits VALUES (?, ?, ?, ?, ?, ?)", sql_text(commit->label),
                           sql_text(commit->hash), sql_integer(commit->depth), sql_integer(commit->merges),
                           sql_integer(commit->time), sql_text(commit->subject)));
    }
    return sql_end(db, diag);
}
