#include "db/write/remove.h"

#include <string.h>

#include "db/sql.h"
#include "db/write/move_run.h"
#include "src/base/text.h"
#include "src/import/profiles/lnt_profile.h"
#include "src/model/profile/profile_lookup.h"

bool removal_cascades_to(const struct profile_file_entry *entry, const struct machine *machine,
                         const bool *is_removed)
{
    const struct order *order = machine_find_order(machine, entry->order);
    if (!order)
        return !memchr(is_removed, false, machine->run_count);
    bool has_survivor = false, loses_report = false;
    for (const struct run_entry *run = order->runs; run < order->runs + order->run_count; run++) {
        const bool is_its_report = text_equal(run->source, entry->source);
        if (is_its_report && !is_removed[run - machine->runs])
            return false;
        has_survivor |= !is_removed[run - machine->runs];
        loses_report |= is_its_report && text_equal(entry->format, LNT_PROFILE_FORMAT);
    }
    return !has_survivor || loses_report;
}

/* Deletes the run, its machine's stored search for changes, and the seen events at an ORDER#N, since the
 * order's runs get new numbers. False if the run was gone already. */
static bool remove_run(struct db *db, const struct run_entry *run)
{
    EXECUTE(db, "DELETE FROM search WHERE machine = ?", sql_text(run->order->machine->name));
    EXECUTE(db, "DELETE FROM seen_event WHERE machine = ? AND instr(orders, ? || '#') = 1",
            sql_text(run->order->machine->name), sql_text(run->order->label));
    return discard_run(db, run->id);
}

bool db_remove_runs(struct db *db, const struct run_list *runs,
                    const struct profile_file_entries *profile_files, struct diag *diag)
{
    sql_begin(db, DB_WRITE);
    for (size_t i = 0; i < runs->count; i++)
        if (!remove_run(db, runs->items[i]))
            sql_fail(db, WHOLE_FILE(db->path),
                     "a run has been replaced or removed meanwhile, so nothing was removed");
    for (size_t i = 0; i < profile_files->count; i++)
        EXECUTE(db, "DELETE FROM recording WHERE id = ?", sql_integer(profile_files->items[i].id));
    /* Even without values, the metrics of an LNT report that names no suite tell which suite that is. */
    sql_script(db,
               "DELETE FROM seen_event WHERE (machine, orders) IN (SELECT name, label FROM orders "
               "JOIN machine ON machine.id = machine_id WHERE orders.id NOT IN (SELECT order_id FROM run));"
               "DELETE FROM orders WHERE id NOT IN (SELECT order_id FROM run);"
               "DELETE FROM quantity WHERE suite IS NOT '' AND id NOT IN (SELECT quantity_id FROM vector);"
               "DELETE FROM machine WHERE id NOT IN (SELECT machine_id FROM orders);"
               "DELETE FROM seen_event WHERE machine NOT IN (SELECT name FROM machine)");
    return sql_end(db, diag);
}
