#include "db/settings.h"

#include "db/sql.h"

bool db_read_settings(struct db *db, struct arena *arena, struct settings *settings, struct diag *diag)
{
    *settings = (struct settings){0};
    sql_begin(db, DB_READ);
    sqlite3_stmt *row = QUERY(db, "SELECT key, value, machine, test, metric FROM setting "
                                  "ORDER BY test != '', metric != '', machine != '', rowid");
    while (sql_step(db, row))
        *PUSH(arena, settings) = (struct setting){
            sql_column_text(arena, row, 0), sql_column_text(arena, row, 1), sql_column_text(arena, row, 2),
            sql_column_text(arena, row, 3), sql_column_text(arena, row, 4),
        };
    return sql_end(db, diag);
}

bool db_write_setting(struct db *db, const struct setting *setting, struct diag *diag)
{
    sql_begin(db, DB_WRITE);
    sql_step(db,
             QUERY(db, "DELETE FROM setting WHERE (key, machine, orders, test, metric) = (?, ?, '', ?, ?)",
                   sql_text(setting->key), sql_text(setting->machine), sql_text(setting->test),
                   sql_text(setting->metric)));
    if (setting->value)
        sql_step(db, QUERY(db, "INSERT INTO setting VALUES (?, ?, '', ?, ?, 0, ?)", sql_text(setting->key),
                           sql_text(setting->machine), sql_text(setting->test), sql_text(setting->metric),
                           sql_text(setting->value)));
    else if (!sqlite3_changes(db->handle))
        sql_fail(db, NOWHERE, "there is no such setting; `benchtop list settings` shows them");
    return sql_end(db, diag);
}
