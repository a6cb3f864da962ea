#include "db/write/commit_labels.h"

/* Conditions that `column` is the same commit as ?2: a hash, or any label. ?1 is always the machine. */
#define MATCHES_HASH(column)                                                                              \
    column " BETWEEN substr(?2, 1, 7) AND substr(?2, 1, 7) || 'g' AND " column " NOT GLOB '*[^0-9a-f]*' " \
           "AND (instr(" column ", ?2) = 1 OR instr(?2, " column ") = 1) "

#define MATCHES_LABEL(column) \
    MATCHES_HASH(column)      \
    "AND length(?2) >= 7 AND ?2 NOT GLOB '*[^0-9a-f]*' AND " column " || ?2 GLOB '*[a-f]*' "

#define MACHINE_ORDERS "orders WHERE machine_id = (SELECT id FROM machine WHERE name = ?1) "

const char *canonical_order_label(struct db *db, struct arena *arena, const char *machine, const char *hash)
{
    static const char sql[] =
        "SELECT label FROM " MACHINE_ORDERS "AND " MATCHES_HASH("label") "ORDER BY label != ?2, id";
    const char *found = sql_first_text(db, arena, QUERY(db, sql, sql_text(machine), sql_text(hash)));
    return found ? found : hash;
}

const char *canonical_profile_file_label(struct db *db, struct arena *arena, const char *machine,
                                         const char *label)
{
    static const char *const queries[] = {
        "SELECT label FROM " MACHINE_ORDERS "AND label = ?2",
        "SELECT label FROM " MACHINE_ORDERS "AND " MATCHES_LABEL("label") "ORDER BY id",
        "SELECT orders FROM recording WHERE machine = ?1 AND " MATCHES_LABEL("orders") "ORDER BY id",
    };
    const char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(queries); i++)
        found = sql_first_text(db, arena, QUERY(db, queries[i], sql_text(machine), sql_text(label)));
    return found ? found : label;
}

void relabel_profile_files(struct db *db, const char *machine, const char *label)
{
    static const char sql[] =
        "UPDATE OR REPLACE recording SET orders = ?2 WHERE machine = ?1 AND " MATCHES_LABEL(
            "orders") "AND NOT EXISTS (SELECT 1 FROM " MACHINE_ORDERS "AND label = recording.orders)";
    EXECUTE(db, sql, sql_text(machine), sql_text(label));
}
