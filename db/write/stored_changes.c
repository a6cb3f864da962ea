#include "db/write/stored_changes.h"

#include <math.h>

#include "db/read/stored_changes.h"
#include "db/sql.h"

static struct argument point_argument(struct arena *arena, const struct machine *machine, size_t point)
{
    return sql_text(run_set_label(arena, machine_point(machine, point)));
}

static void write_change(struct db *db, int64_t search, const struct machine *machine,
                         const struct change *change)
{
    struct arena arena = {0};
    const struct series *series = change->series;
    EXECUTE(db, "INSERT INTO found_change VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            sql_integer(search), sql_text(series->test), sql_text(series->metric->name),
            sql_text(series->metric->unit), sql_text(verdict_names[change->verdict]),
            sql_integer(change->is_drift), sql_real(change->before), sql_real(change->after),
            point_argument(&arena, machine, change->previous), point_argument(&arena, machine, change->first),
            point_argument(&arena, machine, change->last), point_argument(&arena, machine, change->good),
            point_argument(&arena, machine, change->bad),
            change->recovery ? point_argument(&arena, machine, change->recovery) : sql_text(""));
    arena_release(&arena);
}

bool db_write_stored_changes(struct db *db, const struct machine *machine, const struct changes *changes,
                             struct diag *diag)
{
    sql_begin(db, DB_WRITE);
    EXECUTE(db, "DELETE FROM search WHERE machine = ?", sql_text(machine->name));
    if (changes) {
        const int64_t search =
            sql_insert(db, QUERY(db, "INSERT INTO search VALUES (NULL, ?, ?)", sql_text(machine->name),
                                 sql_integer(search_digest(machine, NAN))));
        for (size_t i = 0; i < changes->count; i++)
            write_change(db, search, machine, &changes->items[i]);
    }
    return sql_end(db, diag);
}
