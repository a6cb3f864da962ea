/* The checks of check.h that look at the file as SQLite sees it: its tables and its pages. */
#include <string.h>

#include "db/check.h"
#include "db/connection.h"
#include "src/base/text.h"

static bool is_in_word(char c)
{
    return is_letter(c) || is_digit(c) || c == '_';
}

/* Without comments, and without spaces but between two words. */
static char *compact(char *sql)
{
    char *out = sql;
    bool follows_gap = false;
    for (const char *in = sql; *in;) {
        const size_t gap = starts_with(in, "--") ? strcspn(in, "\n") : strspn(in, BLANKS);
        if (!gap && follows_gap && out > sql && is_in_word(out[-1]) && is_in_word(*in))
            *out++ = ' ';
        if (!gap)
            *out++ = *in++;
        follows_gap = gap;
        in += gap;
    }
    *out = '\0';
    return sql;
}

/* SQLite itself refuses a row whose kind and names are not those of its statement. */
static void compare_tables(struct db *db, struct db *model, struct arena *arena)
{
    static const char listing[] = "SELECT type, name, sql FROM sqlite_master";
    static const char lookup[] = "SELECT sql FROM sqlite_master WHERE type = ? AND name = ?";
    for (sqlite3_stmt *row = QUERY(db, listing); sql_step(db, row);) {
        sqlite3_stmt *ours = QUERY(model, lookup, sql_column(row, 0), sql_column(row, 1));
        const bool is_known = sql_step(model, ours);
        if (!is_known ||
            !text_equal(compact(sql_column_text(arena, row, 2)), compact(sql_column_text(arena, ours, 0))))
            sql_fail(db, WHOLE_FILE(db->path), "not as benchtop wrote it: the %.10s \"%.60s\" was %s",
                     sql_column_text(arena, row, 0), sql_column_text(arena, row, 1),
                     is_known ? "altered" : "added");
    }
    for (sqlite3_stmt *ours = QUERY(model, listing); sql_step(model, ours);)
        if (!sql_step(db, QUERY(db, lookup, sql_column(ours, 0), sql_column(ours, 1))))
            sql_fail(db, WHOLE_FILE(db->path), "not as benchtop wrote it: the %s \"%s\" is missing",
                     sql_column_text(arena, ours, 0), sql_column_text(arena, ours, 1));
}

/* The model is an empty cache of that format. */
void check_tables(struct db *db, int64_t format)
{
    if (db->failed)
        return;
    struct db *model = open_new(NULL);
    struct diag diag;
    if (open_connect(model, ":memory:", SQLITE_OPEN_READWRITE, &diag) && open_migrate(model, format, &diag))
        compare_tables(db, model, &model->arena);
    else
        sql_fail(db, NOWHERE, "%s", diag.text);
    db_close(model);
}

/* `hidden` is 2 or 3 for a generated column. */
void check_no_generated_columns(struct db *db)
{
    sqlite3_stmt *row = QUERY(db, "SELECT t.name, c.name FROM sqlite_master t, pragma_table_xinfo(t.name) c "
                                  "WHERE t.type = 'table' AND t.rootpage AND c.hidden > 1");
    if (sql_step(db, row))
        sql_fail(db, WHOLE_FILE(db->path),
                 "%.60s.%.60s is a generated column, and benchtop runs nothing that a file defines",
                 sql_column_text(&db->arena, row, 0), sql_column_text(&db->arena, row, 1));
}

static const char *next_finding(struct db *db, sqlite3_stmt *row)
{
    return sql_step(db, row) ? sql_column_text(&db->arena, row, 0) : "ok";
}

/* SQLite 3.40 sees NULLs in every sound row of pulled_machine, whose key is not its first columns. */
void check_pages(struct db *db, const char *pragma)
{
    static const char false_alarm[] = "NULL value in pulled_machine.";
    sqlite3_stmt *row = QUERY(db, pragma);
    const char *finding = next_finding(db, row);
    if (starts_with(finding, false_alarm)) {
        sqlite3_reset(row);
        for (row = QUERY(db, "PRAGMA integrity_check(1000000000)"); starts_with(finding, false_alarm);)
            finding = next_finding(db, row);
    }
    sqlite3_reset(row); /* or no table could be dropped */
    const char *last_line = strrchr(finding, '\n');
    if (!text_equal(finding, "ok"))
        sql_fail_damaged(db, last_line ? last_line + 1 : finding);
}
