#include "db/write/commit_labels.h"

/* In each statement, ?1 is the machine and ?2 the label. */
#define SPELLS_HASH(column)                                                                               \
    column " BETWEEN substr(?2, 1, 7) AND substr(?2, 1, 7) || 'g' AND " column " NOT GLOB '*[^0-9a-f]*' " \
           "AND (instr(" column ", ?2) = 1 OR instr(?2, " column ") = 1) "

#define SPELLS_LABEL(column) \
    SPELLS_HASH(column)      \
    "AND length(?2) >= 7 AND ?2 NOT GLOB '*[^0-9a-f]*' AND " column " || ?2 GLOB '*[a-f]*' "

#define ITS_ORDERS "orders WHERE machine_id = (SELECT id FROM machine WHERE name = ?1) "

/* NULL if the query has no row. */
static const char *first_label(struct db *db, struct arena *arena, const char *sql, const char *machine,
                               const char *label)
{
    sqlite3_stmt *row = QUERY(db, sql, sql_text(machine), sql_text(label));
    const char *found = sql_step(db, row) ? sql_column_text(arena, row, 0) : NULL;
    sqlite3_reset(row);
    return found;
}

const char *spelling_of_order(struct db *db, struct arena *arena, const char *machine, const char *hash)
{
    static const char sql[] =
        "SELECT label FROM " ITS_ORDERS "AND " SPELLS_HASH("label") "ORDER BY label != ?2, id";
    const char *found = first_label(db, arena, sql, machine, hash);
    return found ? found : hash;
}

const char *spelling_of_profile_file(struct db *db, struct arena *arena, const char *machine,
                                     const char *label)
{
    static const char *const queries[] = {
        "SELECT label FROM " ITS_ORDERS "AND label = ?2",
        "SELECT label FROM " ITS_ORDERS "AND " SPELLS_LABEL("label") "ORDER BY id",
        "SELECT orders FROM recording WHERE machine = ?1 AND " SPELLS_LABEL("orders") "ORDER BY id",
    };
    const char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(queries); i++)
        found = first_label(db, arena, queries[i], machine, label);
    return found ? found : label;
}

void respell_profile_files(struct db *db, const char *machine, const char *label)
{
    static const char sql[] =
        "UPDATE OR REPLACE recording SET orders = ?2 WHERE machine = ?1 AND " SPELLS_LABEL(
            "orders") "AND NOT EXISTS (SELECT 1 FROM " ITS_ORDERS "AND label = recording.orders)";
    sql_step(db, QUERY(db, sql, sql_text(machine), sql_text(label)));
}
