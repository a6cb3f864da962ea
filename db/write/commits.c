#include "db/write/commits.h"

#include "db/sql.h"

bool db_read_order_labels(struct db *db, struct arena *arena, bool have_ancestry, struct texts *labels,
                          struct diag *diag)
{
    sql_begin(db, DB_READ);
    sqlite3_stmt *row = QUERY(db,
                              "SELECT DISTINCT label FROM orders LEFT JOIN commits USING (label) WHERE "
                              "(ifnull(depth, 0) > 0) = ? ORDER BY label",
                              sql_integer(have_ancestry));
    while (sql_step(db, row))
        *PUSH(arena, labels) = sql_column_text(arena, row, 0);
    return sql_end(db, diag);
}

/* Moves runs and all that names an order to a machine's first order of a commit; deletes the rest. */
static void merge_orders_of_one_commit(struct db *db)
{
    sql_script(
        db,
        "CREATE TEMP TABLE twin AS SELECT * FROM (SELECT orders.id, name, label, "
        "first_value(orders.id) OVER same AS kept, first_value(label) OVER same AS kept_label "
        "FROM orders JOIN commits USING (label) JOIN machine ON machine.id = machine_id WHERE instr(hash, "
        "lower(label)) = 1 "
        "WINDOW same AS (PARTITION BY machine_id, hash ORDER BY orders.id)) WHERE id != kept;"
        "UPDATE OR IGNORE run SET order_id = kept FROM twin WHERE order_id = twin.id;"
        /* A run that could not move has an equal at the kept order, which now counts as the pulled run. */
        "UPDATE pulled SET run_id = equal.id FROM twin JOIN run AS dropped ON dropped.order_id = twin.id "
        "JOIN run AS equal ON (equal.order_id, equal.digest) = (kept, dropped.digest) WHERE run_id = "
        "dropped.id;"
        "UPDATE OR IGNORE run_commit SET run_id = equal.id FROM twin "
        "JOIN run AS dropped ON dropped.order_id = twin.id "
        "JOIN run AS equal ON (equal.order_id, equal.digest) = (kept, dropped.digest) "
        "WHERE run_id = dropped.id;"
        "UPDATE OR REPLACE seen_event SET orders = kept_label FROM twin "
        "WHERE (machine, orders) = (name, label);"
        "DELETE FROM search WHERE machine IN (SELECT name FROM twin);"
        "UPDATE OR IGNORE note SET orders = kept_label FROM twin WHERE (machine, orders) = (name, label);"
        "UPDATE OR IGNORE setting SET orders = kept_label FROM twin WHERE (machine, orders) = (name, label);"
        "UPDATE OR REPLACE recording SET orders = kept_label FROM twin "
        "WHERE (machine, orders) = (name, label);"
        "DELETE FROM orders WHERE id IN (SELECT id FROM twin); DROP TABLE twin");
}

/* Moves each profile file that has no run to the one order whose commit its label abbreviates, if there is
 * exactly one. Git accepts four digits or more. */
static void move_profile_files_to_orders(struct db *db)
{
    sql_script(db,
               "CREATE TEMP TABLE stray AS SELECT id, machine AS name, lower(orders) AS start FROM recording "
               "WHERE length(orders) >= 4 AND (machine, orders) NOT IN "
               "(SELECT name, label FROM orders JOIN machine ON machine.id = machine_id);"
               "UPDATE OR REPLACE recording SET orders = found.label FROM (SELECT stray.id, label FROM stray "
               "JOIN machine USING (name) JOIN orders ON machine_id = machine.id JOIN commits USING (label) "
               "WHERE instr(hash, start) = 1 GROUP BY stray.id HAVING count(*) = 1) AS found "
               "WHERE recording.id = found.id; DROP TABLE stray");
}

bool db_write_commits(struct db *db, const struct commits *commits, struct diag *diag)
{
    sql_begin(db, DB_WRITE);
    for (size_t i = 0; i < commits->count; i++) {
        const struct commit *commit = &commits->items[i];
        EXECUTE(db, "REPLACE INTO commits VALUES (?, ?, ?, ?, ?, ?)", sql_text(commit->label),
                sql_text(commit->hash), sql_integer(commit->depth), sql_integer(commit->chain_id),
                sql_integer(commit->time), sql_text(commit->subject));
    }
    merge_orders_of_one_commit(db);
    move_profile_files_to_orders(db);
    return sql_end(db, diag);
}
