#include "db/write/columns.h"

#include "db/read/catalog.h"
#include "db/sql.h"

/* Replaces each name by a blob, since names must be unique and not NULL, and no text equals a blob. */
bool db_end_column(struct db *db, struct arena *arena, struct stored_columns *columns, struct diag *diag)
{
    sql_begin(db, DB_WRITE);
    sqlite3_stmt *row = QUERY(db, "SELECT id, name FROM machine WHERE typeof(name) = 'text' ORDER BY id");
    while (sql_step(db, row))
        *PUSH(arena, &columns->machines) = (struct column_machine){
            sqlite3_column_int64(row, 0), sql_column_text(arena, row, 1), columns->count};
    sql_script(db, "UPDATE machine SET name = CAST(id AS BLOB) WHERE typeof(name) = 'text'");
    columns->count++;
    return sql_end(db, diag);
}

static int compare_ids(const void *a, const void *b)
{
    return COMPARE((*(struct machine *const *)a)->id, (*(struct machine *const *)b)->id);
}

struct machines *db_read_columns(struct db *db, struct arena *arena, const struct stored_columns *columns,
                                 struct diag *diag)
{
    struct machines all, *by_column = NEW(arena, struct machines, columns->count);
    if (!db_read_machines(db, arena, &all, diag))
        return NULL;
    sort_items(all.items, all.count, sizeof(struct machine *), compare_ids);
    for (size_t i = 0, next = 0; i < columns->machines.count && next < all.count; i++) {
        const struct column_machine *stored = &columns->machines.items[i];
        if (stored->id != all.items[next]->id) /* the stored machine has no runs */
            continue;
        all.items[next]->name = stored->name;
        *PUSH(arena, &by_column[stored->column]) = all.items[next++];
    }
    return by_column;
}
