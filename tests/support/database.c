#include "tests/support/database.h"

#include <sqlite3.h>

static int collect_row(void *context, int count, char **values, char **names)
{
    (void)names;
    struct texts cells = {0}, *rows = context;
    for (int i = 0; i < count; i++)
        *PUSH(&scratch, &cells) = values[i] ? values[i] : "";
    *PUSH(&scratch, rows) = texts_join(&scratch, &cells, "|");
    return 0;
}

const char *sql_on(const char *path, const char *sql)
{
    sqlite3 *db;
    struct texts rows = {0};
    cr_assert(sqlite3_open(path, &db) == SQLITE_OK &&
                  sqlite3_exec(db, "PRAGMA synchronous = OFF", NULL, NULL, NULL) == SQLITE_OK &&
                  sqlite3_exec(db, sql, collect_row, &rows, NULL) == SQLITE_OK,
              "%s\n%s", sql, sqlite3_errmsg(db));
    sqlite3_close(db);
    return texts_join(&scratch, &rows, "\n");
}
