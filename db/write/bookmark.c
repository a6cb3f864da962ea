#include "db/write/bookmark.h"

#include <stddef.h>

#include "db/sql.h"

enum { MAX_MARKS = 1000 };

#define AT(member) offsetof(struct bookmark, member)

/* Besides these, mark N has the keys "machine N" and "order N", counted from 1. Run N of the columns
 * has "column N", "column machine N" and "column run N". */
static const struct field {
    const char *key;
    size_t offset;
    bool is_number; /* a size_t, and not a text */
} fields[] = {
    {"tab", AT(tab), false},
    {"machine", AT(machine), false},
    {"current", AT(run_sets[CURRENT]), false},
    {"previous", AT(run_sets[PREVIOUS]), false},
    {"baseline", AT(run_sets[BASELINE]), false},
    {"event", AT(event), false},
    {"test", AT(test), false},
    {"metric", AT(metric), false},
    {"parameter", AT(parameter), false},
    {"test_open", AT(is_test_open), true},
    {"against_baseline", AT(is_against_baseline), true},
    {"order_count", AT(order_count), true},
    {"reference_column", AT(reference_column), true},
    {"chosen_column", AT(chosen_column), true},
};

static sqlite3_stmt *query_value(struct db *db, const char *key)
{
    return QUERY(db, "SELECT value FROM bookmark WHERE key = ?", sql_text(key));
}

static const char *read_mark_part(struct db *db, struct arena *arena, const char *part, size_t index)
{
    return sql_first_text(db, arena, query_value(db, arena_printf(arena, "%s %zu", part, index + 1)));
}

static void read_column_runs(struct db *db, struct arena *arena, struct bookmark *bookmark)
{
    for (size_t i = 0;; i++) {
        const struct column_run entry = {
            read_mark_part(db, arena, "column", i),
            {read_mark_part(db, arena, "column machine", i), read_mark_part(db, arena, "column run", i)}};
        if (!entry.column || !entry.run.machine || !entry.run.label)
            return;
        *PUSH(arena, &bookmark->column_runs) = entry;
    }
}

bool db_read_bookmark(struct db *db, struct arena *arena, struct bookmark *bookmark, struct diag *diag)
{
    *bookmark = (struct bookmark){0};
    sql_begin(db, DB_READ);
    for (const struct field *field = fields; field < fields + COUNT_OF(fields); field++) {
        void *member = (char *)bookmark + field->offset;
        if (field->is_number)
            *(size_t *)member = (size_t)sql_first_int(db, query_value(db, field->key));
        else
            *(const char **)member = sql_first_text(db, arena, query_value(db, field->key));
    }
    for (size_t i = 0; i < MAX_MARKS; i++) {
        const struct mark mark = {read_mark_part(db, arena, "machine", i),
                                  read_mark_part(db, arena, "order", i)};
        if (!mark.machine || !mark.label)
            break;
        *PUSH(arena, &bookmark->marks) = mark;
    }
    read_column_runs(db, arena, bookmark);
    return sql_end(db, diag);
}

static void write_value(struct db *db, const char *key, const char *value)
{
    if (value)
        EXECUTE(db, "INSERT INTO bookmark VALUES (?, ?)", sql_text(key), sql_text(value));
}

bool db_write_bookmark(struct db *db, const struct bookmark *bookmark, struct diag *diag)
{
    struct arena arena = {0};
    sql_begin(db, DB_WRITE);
    for (const struct field *field = fields; field < fields + COUNT_OF(fields); field++) {
        const void *member = (const char *)bookmark + field->offset;
        if (!field->is_number)
            write_value(db, field->key, *(const char *const *)member);
        else if (*(const size_t *)member)
            write_value(db, field->key, arena_printf(&arena, "%zu", *(const size_t *)member));
    }
    for (size_t i = 0; i < bookmark->marks.count; i++) {
        write_value(db, arena_printf(&arena, "machine %zu", i + 1), bookmark->marks.items[i].machine);
        write_value(db, arena_printf(&arena, "order %zu", i + 1), bookmark->marks.items[i].label);
    }
    for (size_t i = 0; i < bookmark->column_runs.count; i++) {
        const struct column_run *entry = &bookmark->column_runs.items[i];
        write_value(db, arena_printf(&arena, "column %zu", i + 1), entry->column);
        write_value(db, arena_printf(&arena, "column machine %zu", i + 1), entry->run.machine);
        write_value(db, arena_printf(&arena, "column run %zu", i + 1), entry->run.label);
    }
    const bool ok = sql_end(db, diag);
    arena_release(&arena);
    return ok;
}
