#include "db/write/seen_events.h"

#include "db/connection.h"

bool db_read_seen_events(struct db *db, struct arena *arena, struct seen_events *seen, struct diag *diag)
{
    struct arena scratch = {0};
    *seen = (struct seen_events){0};
    sql_begin(db, DB_READ);
    for (sqlite3_stmt *row = QUERY(db, "SELECT machine, orders FROM seen_event"); sql_step(db, row);
         arena_rewind(&scratch))
        seen_events_add_by_name(
            arena, seen,
            (struct seen_event){sql_column_text(&scratch, row, 0), sql_column_text(&scratch, row, 1)});
    arena_release(&scratch);
    return sql_end(db, diag);
}

bool db_add_seen_events(struct db *db, const struct seen_events *seen, size_t first, struct diag *diag)
{
    connection_wait_for_locks(db, false);
    sql_begin(db, DB_WRITE);
    for (size_t i = first; i < seen->list.count; i++)
        EXECUTE(db, "INSERT OR IGNORE INTO seen_event VALUES (?, ?)", sql_text(seen->list.items[i].machine),
                sql_text(seen->list.items[i].point));
    const bool ok = sql_end(db, diag);
    connection_wait_for_locks(db, true);
    return ok;
}
