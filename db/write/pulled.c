#include "db/write/pulled.h"

#include <stdlib.h>

#include "db/sql.h"

/* A condition for the runs at the order of run `other` that server ?1 has withdrawn, which an empty listing
 * marks. Equal runs of a server are one run here, which is withdrawn only once all of them are. */
#define WITHDRAWN_AT_ORDER_OF(other)                              \
    "order_id = (SELECT order_id FROM run WHERE id = " other ") " \
    "AND (SELECT max(listing) FROM pulled WHERE run_id = run.id AND +url = ?1) = ''"

static int compare_id_with_run(const void *id, const void *run)
{
    return COMPARE(*(const int64_t *)id, ((const struct server_run *)run)->id);
}

/* Adds to `taken`, and returns, the first name of "WANTED", "WANTED #2" and so on that is not yet taken. */
static const char *claim_unique_name(struct arena *arena, struct interner *taken, const char *wanted)
{
    const size_t count = taken->keys.count;
    const char *name = wanted;
    for (size_t ordinal = 2; intern(arena, taken, name) < count; ordinal++)
        name = arena_printf(arena, "%s #%zu", wanted, ordinal);
    return name;
}

bool db_name_pulled_machines(struct db *db, struct arena *arena, const char *url,
                             struct server_machines *machines, struct diag *diag)
{
    struct interner taken = {0};
    sql_begin(db, DB_WRITE);
    for (size_t i = 0; i < machines->count; i++) {
        struct server_machine *machine = &machines->items[i];
        sqlite3_stmt *row =
            QUERY(db, "SELECT name FROM pulled_machine WHERE (url, server_machine, server_name) = (?, ?, ?)",
                  sql_text(url), sql_integer(machine->id), sql_text(machine->server_name));
        const char *known = sql_first_text(db, arena, row);
        machine->name = known ? claim_unique_name(arena, &taken, known) : NULL;
    }
    for (size_t i = 0; i < machines->count; i++) {
        struct server_machine *machine = &machines->items[i];
        if (machine->name)
            continue;
        machine->name = claim_unique_name(arena, &taken, machine->server_name);
        EXECUTE(db, "REPLACE INTO pulled_machine VALUES (?, ?, ?, ?)", sql_text(url),
                sql_integer(machine->id), sql_text(machine->server_name), sql_text(machine->name));
    }
    return sql_end(db, diag);
}

/* Marks the machine's pulled runs that the server no longer lists, or lists differently, as withdrawn. */
static void withdraw_unlisted(struct db *db, const char *url, const struct server_machine *machine)
{
    struct arena arena = {0};
    struct ids withdrawn = {0};
    sqlite3_stmt *row =
        QUERY(db,
              "SELECT server_run, listing FROM machine "
              "CROSS JOIN orders ON machine_id = machine.id CROSS JOIN run ON order_id = orders.id "
              "CROSS JOIN pulled ON run_id = run.id WHERE name = ? AND +url = ? AND listing != ''",
              sql_text(machine->name), sql_text(url));
    while (sql_step(db, row)) {
        const int64_t id = sqlite3_column_int64(row, 0);
        const struct server_run *run =
            machine->runs.count
                ? bsearch(&id, machine->runs.items, machine->runs.count, sizeof *run, compare_id_with_run)
                : NULL;
        if (!run || !text_equal(run->listing, (const char *)sqlite3_column_text(row, 1)))
            *PUSH(&arena, &withdrawn) = id;
    }
    for (size_t i = 0; i < withdrawn.count; i++)
        EXECUTE(db, "UPDATE pulled SET listing = '' WHERE url = ? AND server_run = ?", sql_text(url),
                sql_integer(withdrawn.items[i]));
    arena_release(&arena);
}

/* Whether the user removed the run as the server now lists it. A listing covers the machine's name, so each
 * name that the machine has had is tried. */
static bool was_removed(struct db *db, const char *url, const struct server_machine *machine,
                        const struct server_run *run)
{
    sqlite3_stmt *row = QUERY(db,
                              "SELECT listing, name FROM pulled CROSS JOIN pulled_machine USING (url) "
                              "WHERE url = ? AND server_run = ? AND run_id IS NULL AND server_machine = ?",
                              sql_text(url), sql_integer(run->id), sql_integer(machine->id));
    bool is_found = false;
    while (sql_step(db, row))
        is_found |= text_equal((const char *)sqlite3_column_text(row, 0),
                               lnt_run_listing(run, (const char *)sqlite3_column_text(row, 1)).text);
    return is_found;
}

/* PULL_NEW without a stored copy; PULL_STALE if the listing differs, or if the run's order has a withdrawn
 * run, since LNT deletes all runs of an order when it replaces one; else PULL_CURRENT. */
static enum pull_state read_pull_state(struct db *db, const char *url, const struct server_run *run)
{
    static const char query[] =
        "SELECT iif(listing = ?3 AND NOT EXISTS (SELECT 1 FROM run WHERE " WITHDRAWN_AT_ORDER_OF(
            "mine.run_id") "), ?4, ?5) FROM pulled AS mine WHERE url = ?1 AND server_run = ?2 AND run_id "
                           "NOTNULL";
    return (enum pull_state)QUERY_INT(db, query, sql_text(url), sql_integer(run->id), sql_text(run->listing),
                                      sql_integer(PULL_CURRENT), sql_integer(PULL_STALE));
}

bool db_match_pulled_runs(struct db *db, const char *url, const struct server_machine *machine,
                          enum pull_state *states, struct diag *diag)
{
    sql_begin(db, DB_WRITE);
    withdraw_unlisted(db, url, machine);
    for (size_t i = 0; i < machine->runs.count; i++)
        states[i] = was_removed(db, url, machine, &machine->runs.items[i])
                        ? PULL_REMOVED
                        : read_pull_state(db, url, &machine->runs.items[i]);
    return sql_end(db, diag);
}

bool db_record_pulled_run(struct db *db, const char *url, const struct server_run *run, int64_t run_id,
                          size_t *replaced, struct diag *diag)
{
    sql_begin(db, DB_WRITE);
    /* The run that had this id moves to a negative one, which no server gives. */
    EXECUTE(db,
            "UPDATE OR REPLACE pulled SET server_run = -run_id, listing = '' "
            "WHERE url = ? AND server_run = ? AND run_id != ?",
            sql_text(url), sql_integer(run->id), sql_integer(run_id));
    EXECUTE(db, "REPLACE INTO pulled VALUES (?, ?, ?, ?)", sql_text(url), sql_integer(run->id),
            sql_text(run->listing), sql_integer(run_id));
    EXECUTE(db, "DELETE FROM run WHERE " WITHDRAWN_AT_ORDER_OF("?2"), sql_text(url), sql_integer(run_id));
    const size_t deleted = (size_t)sqlite3_changes(db->handle);
    const bool ok = sql_end(db, diag);
    *replaced += ok ? deleted : 0;
    return ok;
}
