#include "db/write/move_run.h"

int64_t find_machine(struct db *db, const char *name)
{
    return QUERY_INT(db, "SELECT id FROM machine WHERE name = ?", sql_text(name));
}

static int64_t find_order_by_machine_id(struct db *db, int64_t machine, const char *label)
{
    return QUERY_INT(db, "SELECT id FROM orders WHERE machine_id = ? AND label = ?", sql_integer(machine),
                     sql_text(label));
}

int64_t find_order(struct db *db, const char *machine, const char *label)
{
    return find_order_by_machine_id(db, find_machine(db, machine), label);
}

int64_t find_or_add_machine(struct db *db, const char *name)
{
    const int64_t id = find_machine(db, name);
    return id ? id : sql_insert(db, QUERY(db, "INSERT INTO machine (name) VALUES (?)", sql_text(name)));
}

int64_t find_or_add_order(struct db *db, int64_t machine, const char *label)
{
    const int64_t id = find_order_by_machine_id(db, machine, label);
    return id ? id
              : sql_insert(db, QUERY(db, "INSERT INTO orders (machine_id, label) VALUES (?, ?)",
                                     sql_integer(machine), sql_text(label)));
}

bool delete_empty_order(struct db *db, int64_t order)
{
    EXECUTE(db, "DELETE FROM orders WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM run WHERE order_id = ?1)",
            sql_integer(order));
    return sqlite3_changes(db->handle) > 0;
}

bool discard_run(struct db *db, int64_t run_id)
{
    EXECUTE(db, "UPDATE pulled SET run_id = NULL WHERE run_id = ? AND listing != ''", sql_integer(run_id));
    EXECUTE(db, "DELETE FROM run WHERE id = ?", sql_integer(run_id));
    return sqlite3_changes(db->handle) > 0;
}

/* In these statements, ?1 and ?2 name the old machine and order, and ?3 and ?4 the new. ?5 is the run's id,
 * and ?6 to ?8 are the ids of the old machine, the new machine and the new order. */

#define METRIC_COLUMNS "metric, unit, suite, better, exactness, standing"

static const char *const on_change_of_machine[] = {
    "INSERT INTO quantity SELECT NULL, ?7, * FROM (SELECT " METRIC_COLUMNS " FROM vector "
    "JOIN quantity ON quantity.id = quantity_id WHERE run_id = ?5 "
    "EXCEPT SELECT " METRIC_COLUMNS " FROM quantity WHERE machine_id = ?7)",

    "UPDATE vector SET quantity_id = (SELECT new.id FROM quantity new JOIN quantity old "
    "USING (metric, unit, better, exactness, standing) "
    "WHERE old.id = quantity_id AND new.machine_id = ?7 AND new.suite IS old.suite) WHERE run_id = ?5",

    "INSERT OR IGNORE INTO test_parameter SELECT ?7, test_id, key, value FROM test_parameter "
    "WHERE machine_id = ?6",
};

static const char *const on_every_move[] = {
    "UPDATE OR IGNORE setting SET machine = ?3, orders = ?4, value = ?4 || substr(value, length(?2) + 1) "
    "WHERE (machine, orders) = (?1, ?2) AND digest = (SELECT digest FROM run WHERE id = ?5)",

    "INSERT OR IGNORE INTO note SELECT ?3, ?4, test, metric, state, text, link, time FROM note "
    "WHERE (machine, orders) = (?1, ?2)",

    "INSERT OR IGNORE INTO note_culprit SELECT ?3, ?4, test, metric, culprit FROM note_culprit "
    "WHERE (machine, orders) = (?1, ?2)",

    "INSERT OR IGNORE INTO seen_event SELECT ?3, ?4 FROM seen_event WHERE (machine, orders) = (?1, ?2)",

    "UPDATE OR IGNORE run SET order_id = ?8 WHERE id = ?5",

    /* The run has not moved if the new order has its digest. */
    "UPDATE pulled SET run_id = (SELECT id FROM run WHERE order_id = ?8 "
    "AND digest = (SELECT digest FROM run WHERE id = ?5)) WHERE run_id = ?5",

    "DELETE FROM run WHERE id = ?5 AND order_id != ?8",
};

/* A note that could not be copied, since the new order has its own, stays under the old names. */
static const char *const on_last_run_of_order[] = {
    "DELETE FROM note WHERE (machine, orders) = (?1, ?2) AND (test, metric, state, text, link) IN "
    "(SELECT test, metric, state, text, link FROM note WHERE (machine, orders) = (?3, ?4)) "
    "AND (test, metric) NOT IN (SELECT test, metric FROM note_culprit old JOIN note_culprit new "
    "USING (test, metric) WHERE (old.machine, old.orders, new.machine, new.orders) = (?1, ?2, ?3, ?4) "
    "AND old.culprit != new.culprit)",

    "DELETE FROM seen_event WHERE (machine, orders) = (?1, ?2)",

    "UPDATE setting SET machine = ?3, orders = ?4 WHERE (key, machine, orders) = ('baseline', ?1, ?2) "
    "AND (?1 = ?3 OR NOT EXISTS (SELECT 1 FROM setting WHERE (key, machine) = ('baseline', ?3)))",

    "UPDATE OR REPLACE recording SET machine = ?3, orders = ?4 WHERE (machine, orders) = (?1, ?2)",
    "DELETE FROM machine WHERE id = ?6 AND NOT EXISTS (SELECT 1 FROM orders WHERE machine_id = ?6)",
};

static void run_statements(struct db *db, const char *const *statements, size_t count,
                           const struct argument *arguments)
{
    for (size_t i = 0; i < count; i++)
        sql_step(db, sql_query(db, statements[i], arguments));
}

void move_run(struct db *db, int64_t id, struct run_location from, struct run_location to)
{
    const int64_t old_machine = find_machine(db, from.machine),
                  new_machine = find_or_add_machine(db, to.machine);
    const int64_t old_order = find_order_by_machine_id(db, old_machine, from.order);
    const int64_t new_order = find_or_add_order(db, new_machine, to.order);
    const struct argument arguments[] = {
        sql_text(from.machine),   sql_text(from.order),   sql_text(to.machine),
        sql_text(to.order),       sql_integer(id),        sql_integer(old_machine),
        sql_integer(new_machine), sql_integer(new_order), {0}};
    if (old_machine != new_machine)
        run_statements(db, on_change_of_machine, COUNT_OF(on_change_of_machine), arguments);
    run_statements(db, on_every_move, COUNT_OF(on_every_move), arguments);
    if (delete_empty_order(db, old_order))
        run_statements(db, on_last_run_of_order, COUNT_OF(on_last_run_of_order), arguments);
}
