#include "tests/support/test_parameters.h"

#include <sqlite3.h>

const char *imported_test_parameters(const char *path, const char *pattern)
{
    output_of("rm -f axes.db && benchtop --db axes.db import %s", path);
    sqlite3 *db;
    sqlite3_stmt *row;
    cr_assert_eq(sqlite3_open("axes.db", &db), SQLITE_OK);
    cr_assert_eq(
        sqlite3_prepare_v2(db,
                           "SELECT key || '=' || value FROM test_parameter JOIN test ON id = test_id "
                           "WHERE name GLOB ? ORDER BY name, key",
                           -1, &row, NULL),
        SQLITE_OK);
    sqlite3_bind_text(row, 1, pattern, -1, SQLITE_STATIC);
    struct texts pairs = {0};
    while (sqlite3_step(row) == SQLITE_ROW)
        *PUSH(&scratch, &pairs) = arena_copy(&scratch, (const char *)sqlite3_column_text(row, 0));
    sqlite3_finalize(row);
    sqlite3_close(db);
    return texts_join(&scratch, &pairs, "|");
}
