/* A profile or trace that names no machine joins the machine of its run. */
#include "db/placement/placement_private.h"
#include "db/write/commit_labels.h"
#include "db/write/find_run.h"
#include "db/write/move_run.h"

static bool order_has_test(struct db *db, int64_t order, const char *test)
{
    struct arena arena = {0};
    const struct ids runs =
        sql_all_ids(db, &arena, QUERY(db, "SELECT id FROM run WHERE order_id = ?", sql_integer(order)));
    bool has_test = false;
    for (size_t i = 0; !has_test && i < runs.count; i++) {
        const struct stored_run run = read_stored_run(db, &arena, runs.items[i], NULL);
        has_test = intern_find(&run.batch.tests, test) >= 0;
    }
    arena_release(&arena);
    return has_test;
}

/* The machines that have the file's order and test; only the file's own machine, if that is among them. */
static struct texts machines_for_profile_file(struct db *db, struct arena *arena,
                                              const struct profile_file_entry *entry)
{
    struct texts found = {0}, own = {0};
    for (sqlite3_stmt *row = QUERY(db, "SELECT name FROM machine ORDER BY name"); sql_step(db, row);) {
        const char *name = sql_column_text(arena, row, 0);
        const int64_t order =
            find_order(db, name, canonical_profile_file_label(db, arena, name, entry->order));
        if (!order || (*entry->test && !order_has_test(db, order, entry->test)))
            continue;
        texts_add_once(arena, text_equal(name, entry->machine) ? &own : &found, name);
    }
    return own.count ? own : found;
}

bool place_profile_file_on_machine(struct writer *writer, struct profile_file_entry *entry, int64_t digest)
{
    struct db *db = writer->db;
    const struct texts machines = machines_for_profile_file(db, writer->arena, entry);
    if (machines.count != 1)
        return false;
    const char *order = canonical_profile_file_label(db, writer->arena, machines.items[0], entry->order);
    EXECUTE(db,
            "UPDATE OR REPLACE recording SET machine = ?, orders = ? "
            "WHERE (machine, orders, test, digest) = (?, ?, ?, ?)",
            sql_text(machines.items[0]), sql_text(order), sql_text(entry->machine), sql_text(entry->order),
            sql_text(entry->test), sql_integer(digest));
    entry->machine = machines.items[0];
    return true;
}

void place_stored_profile_file(struct writer *writer, int64_t id)
{
    struct db *db = writer->db;
    struct placement *placement = writer->store.placement;
    struct arena *arena = writer->arena;
    sqlite3_stmt *row = QUERY(db, "SELECT machine, orders, test, source, digest FROM recording WHERE id = ?",
                              sql_integer(id));
    if (!sql_step(db, row))
        return;
    struct profile_file_entry entry = {.machine = sql_column_text(arena, row, 0),
                                       .order = sql_column_text(arena, row, 1),
                                       .test = sql_column_text(arena, row, 2),
                                       .source = sql_column_text(arena, row, 3)};
    const int64_t digest = sqlite3_column_int64(row, 4);
    sqlite3_reset(row);
    if (place_profile_file_on_machine(writer, &entry, digest))
        return;
    const struct texts machines = machines_for_profile_file(db, arena, &entry);
    if (machines.count)
        *PUSH(placement->arena, &placement->notices) = arena_printf(
            placement->arena, "%s: stored on \"%s\", since it fits several machines (%.200s); say --machine",
            entry.source, entry.machine, texts_join(arena, &machines, ", "));
}
