/* Results of several configurations in one order's folder, which only the names of their files tell apart. */
#include "db/placement/placement_private.h"
#include "db/write/move_run.h"

/* The file's name without extensions; NULL if that looks like a revision, or the user stated the machine. */
static const char *configuration_name(const struct writer *writer, const char *source)
{
    const char *name = name_without_extensions(writer->arena, source);
    return !writer->store.placement->is_machine_stated && revision_likeness(name) == LIKE_WORD ? name : NULL;
}

static const char *configuration_machine_name(const struct writer *writer, const char *machine,
                                              const char *configuration)
{
    return arena_printf(writer->store.placement->arena, "%s/%s", machine, configuration);
}

const char *configuration_machine(struct writer *writer, const char *machine, const char *source)
{
    const char *configuration = configuration_name(writer, source);
    const char *own = configuration ? configuration_machine_name(writer, machine, configuration) : NULL;
    return own && find_machine(writer->db, own) ? own : machine;
}

struct configuration {
    const char *name;
    VEC(int64_t) runs;   /* oldest first */
    struct texts orders; /* of each of those runs */
};

/* Collects the machine's runs from files of the configuration's name, unless the file names their order. */
static void find_configuration_runs(struct writer *writer, const char *machine,
                                    struct configuration *configuration)
{
    struct db *db = writer->db;
    sqlite3_stmt *row = QUERY(db,
                              "SELECT run.id, label, source FROM orders JOIN run ON orders.id = order_id "
                              "WHERE machine_id = ?1 AND instr(source, ?2) AND label NOT IN (?2, source) "
                              "ORDER BY run.id",
                              sql_integer(find_machine(db, machine)), sql_text(configuration->name));
    while (sql_step(db, row)) {
        if (!text_equal(configuration_name(writer, sql_column_text(writer->arena, row, 2)),
                        configuration->name))
            continue;
        *PUSH(writer->arena, &configuration->runs) = sqlite3_column_int64(row, 0);
        *PUSH(writer->arena, &configuration->orders) = sql_column_text(writer->arena, row, 1);
    }
}

const char *separate_configurations(struct writer *writer, const char *machine, const char *source,
                                    int64_t other_run)
{
    struct placement *placement = writer->store.placement;
    sqlite3_stmt *row = QUERY(writer->db, "SELECT source FROM run WHERE id = ?", sql_integer(other_run));
    const char *other_source = sql_first_text(writer->db, writer->arena, row);
    struct configuration ours = {.name = configuration_name(writer, source)},
                         theirs = {.name = configuration_name(writer, other_source ? other_source : "")};
    if (!ours.name || !theirs.name || text_equal(ours.name, theirs.name))
        return machine;
    find_configuration_runs(writer, machine, &ours);
    find_configuration_runs(writer, machine, &theirs);
    const bool came_first = ours.runs.count && theirs.runs.count && ours.runs.items[0] < theirs.runs.items[0];
    const struct configuration *stays = came_first ? &ours : &theirs, *leaves = came_first ? &theirs : &ours;
    const char *own = configuration_machine_name(writer, machine, leaves->name);
    for (size_t i = 0; i < leaves->runs.count; i++)
        move_run(writer->db, leaves->runs.items[i], (struct run_location){machine, leaves->orders.items[i]},
                 (struct run_location){own, leaves->orders.items[i]});
    *PUSH(placement->arena, &placement->notices) = arena_printf(
        placement->arena, "the files called %s and %s hold the same tests, so %s is on the machine %s",
        stays->name, leaves->name, leaves->name, own);
    return came_first ? machine : own;
}
