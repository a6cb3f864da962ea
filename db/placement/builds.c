/* Gives each build of a host its own machine; src/model/build.h explains builds and their names.
 *
 * A run that was placed here has BUILD_PARAMETER, and moves when a new build changes the names. Any other
 * run, such as one from an earlier release or stored with --machine, is fixed: it stays on its machine, which
 * keeps its name and its build, unless the run's file is imported again and shows another build. */
#include "db/placement/builds.h"

#include "db/placement/placement_private.h"
#include "db/read/read_private.h"
#include "db/write/move_run.h"
#include "src/model/build.h"

#define RUNS_OF_MACHINES "machine JOIN orders ON machine_id = machine.id JOIN run ON order_id = orders.id "
#define WITH_BUILD "JOIN parameter ON (run_id, scope, key) = (run.id, 1, '" BUILD_PARAMETER "') "

/* ?1 is the machine's name, and ?2 the format. */
#define FIXED_RUNS                                                                           \
    "SELECT run.id FROM " RUNS_OF_MACHINES "WHERE name = ?1 AND format = ?2 AND NOT EXISTS " \
    "(SELECT 1 FROM parameter WHERE (run_id, scope, key) = (run.id, 1, '" BUILD_PARAMETER "')) "

/* The builds of one host in one format. */
struct host_builds {
    struct db *db;
    struct arena *arena;
    const char *host, *format;
    struct texts builds;   /* oldest first. A build that is on several machines is listed for each */
    struct texts machines; /* where each build is stored; fewer than `builds` once a new run's is added */
    bool has_fixed_runs;
    const char *fixed_build;       /* of the newest fixed run that describes its build; else NULL */
    const char *established_build; /* the first described one with several orders under the name `host` */
};

static const char *build_of_stored_run(const struct host_builds *host, int64_t id)
{
    const struct parameters parameters = scan_run_parameters(host->db, host->arena, id);
    return build_from_parameters(host->arena, host->format, &parameters);
}

static void read_fixed_runs(struct host_builds *host)
{
    struct db *db = host->db;
    const char *format = host->format;
    host->has_fixed_runs = QUERY_INT(db, FIXED_RUNS "LIMIT 1", sql_text(host->host), sql_text(format));
    if (!host->has_fixed_runs)
        return;
    const int64_t id = QUERY_INT(
        db,
        FIXED_RUNS "AND EXISTS (SELECT 1 FROM parameter WHERE run_id = run.id AND scope IN (0, 1) "
                   "AND key IN (?3, ?4, ?5, ?6)) ORDER BY run.id DESC LIMIT 1",
        sql_text(host->host), sql_text(format), sql_text(build_key(format, 0)),
        sql_text(build_key(format, 1)), sql_text(build_key(format, 2)), sql_text(build_key(format, 3)));
    host->fixed_build = id ? build_of_stored_run(host, id) : NULL;
}

static struct host_builds read_host_builds(struct db *db, struct arena *arena, const char *name,
                                           const char *format)
{
    struct host_builds host = {db, arena, name, .format = format};
    sqlite3_stmt *row =
        QUERY(db,
              "SELECT name, value, count(DISTINCT order_id) > 1 FROM " RUNS_OF_MACHINES WITH_BUILD
              "WHERE " IS_MACHINE_OF_HOST " AND format = ?2 GROUP BY name, value ORDER BY min(run.id)",
              sql_text(name), sql_text(format));
    while (sql_step(db, row)) {
        const char *machine = sql_column_text(arena, row, 0), *build = sql_column_text(arena, row, 1);
        if (!is_name_of_build(arena, machine, name, build))
            continue;
        *PUSH(arena, &host.machines) = machine;
        *PUSH(arena, &host.builds) = build;
        if (!host.established_build && sqlite3_column_int(row, 2) && text_equal(machine, name) &&
            build_is_described(build))
            host.established_build = build;
    }
    read_fixed_runs(&host);
    return host;
}

/* The build that keeps the host's name for the sake of fixed runs; NULL if there are none. If they describe
 * no build, they are taken to be of the plainest, unless another has continued their history. */
static const char *owner_of_name(const struct host_builds *host)
{
    if (!host->has_fixed_runs || host->fixed_build)
        return host->fixed_build;
    return host->established_build ? host->established_build : plainest_build(&host->builds);
}

/* The name of the machine for each of the builds. */
static const char **choose_names(const struct host_builds *host)
{
    const char *owner = owner_of_name(host);
    struct texts builds = {host->builds.items, host->builds.count, host->builds.count}; /* grows in a copy */
    if (owner)
        *PUSH(host->arena, &builds) = owner;
    return name_builds(host->arena, host->host, &builds, owner);
}

/* Moves the runs of a build, and copies the settings that hold for all orders of their machine. */
static void move_build(const struct host_builds *host, const char *build, const char *from, const char *to)
{
    struct db *db = host->db;
    const struct ids runs = sql_all_ids(db, host->arena,
                                        QUERY(db,
                                              "SELECT run.id FROM " RUNS_OF_MACHINES WITH_BUILD
                                              "WHERE name = ? AND format = ? AND value = ? ORDER BY run.id",
                                              sql_text(from), sql_text(host->format), sql_text(build)));
    EXECUTE(
        db,
        "INSERT OR IGNORE INTO setting (key, machine, orders, test, metric, digest, value) "
        "SELECT key, ?, orders, test, metric, digest, value FROM setting WHERE machine = ? AND orders = ''",
        sql_text(to), sql_text(from));
    for (size_t i = 0; i < runs.count; i++) {
        const char *order = sql_first_text(
            db, host->arena,
            QUERY(db, "SELECT label FROM orders JOIN run ON order_id = orders.id WHERE run.id = ?",
                  sql_integer(runs.items[i])));
        move_run(db, runs.items[i], (struct run_location){from, order}, (struct run_location){to, order});
    }
}

PRINTF_LIKE(2, 3) static void add_notice(struct placement *placement, const char *format, ...)
{
    if (!placement)
        return;
    va_list args;
    va_start(args, format);
    texts_add_once(placement->arena, &placement->notices, arena_vprintf(placement->arena, format, args));
    va_end(args);
}

/* Returns whether any run has moved. */
static bool move_builds_to_names(const struct host_builds *host, const char *const *names,
                                 struct placement *placement)
{
    bool has_moved = false;
    for (size_t i = 0; i < host->machines.count; i++) {
        const char *from = host->machines.items[i];
        if (text_equal(from, names[i]))
            continue;
        move_build(host, host->builds.items[i], from, names[i]);
        add_notice(placement, "each build of %s is a machine, so runs have moved from \"%s\" to \"%s\"",
                   host->host, from, names[i]);
        has_moved = true;
    }
    return has_moved;
}

/* The fixed run that is an earlier import of `run`; else 0. A file may have been read differently then. */
static int64_t find_fixed_copy(const struct writer *writer, const struct host_builds *host,
                               const struct run *run, const char *build)
{
    if (!host->has_fixed_runs)
        return 0;
    const struct ids ids = sql_all_ids(
        host->db, host->arena,
        QUERY(host->db,
              FIXED_RUNS "AND (digest = ?3 OR (source = ?4 AND label = ?5 AND coalesce(time, ?6) = ?7))",
              sql_text(host->host), sql_text(host->format),
              sql_integer((int64_t)run_digest(writer->batch, run)), sql_text(writer->batch->source),
              sql_text(run->order), sql_integer(NO_TIME), sql_integer(run->time)));
    for (size_t i = 0; i < ids.count; i++)
        if (builds_agree(build_of_stored_run(host, ids.items[i]), build))
            return ids.items[i];
    return 0;
}

static void add_stored_parameter(struct db *db, int64_t id, enum scope scope, const char *key,
                                 const char *value)
{
    EXECUTE(db, "INSERT OR IGNORE INTO parameter VALUES (?, ?, ?, ?)", sql_integer(id), sql_integer(scope),
            sql_text(key), sql_text(value));
}

/* Tells the fixed run `id` the build of its file. If its machine has another build, it is fixed no longer. */
static void describe_fixed_run(const struct host_builds *host, int64_t id, const struct run *run,
                               const char *build)
{
    for (size_t i = 0; i < run->parameters.count; i++) {
        const struct parameter *parameter = &run->parameters.items[i];
        for (size_t part = 0; part < MAX_BUILD_PARTS; part++)
            if (text_equal(parameter->key, build_key(host->format, part)))
                add_stored_parameter(host->db, id, parameter->scope, parameter->key, parameter->value);
    }
    if (!builds_agree(host->fixed_build, build))
        add_stored_parameter(host->db, id, SCOPE_RUN, BUILD_PARAMETER, build);
}

/* Reads the builds of the run's host, after describe_fixed_run() for any earlier import of the run. */
static struct host_builds read_builds_for_run(struct writer *writer, const struct run *run, const char *build)
{
    const char *format = writer->batch->format;
    const struct host_builds host = read_host_builds(writer->db, writer->arena, run->machine, format);
    const int64_t copy = find_fixed_copy(writer, &host, run, build);
    if (!copy)
        return host;
    describe_fixed_run(&host, copy, run, build);
    return read_host_builds(writer->db, writer->arena, run->machine, format);
}

/* Chooses the machine for the run's build, and moves stored runs as needed. Sets `is_final` if further runs
 * of the build can go there unseen, because none of them can show that a fixed run has to move. */
static const char *choose_machine(struct writer *writer, const struct run *run, const char *build,
                                  bool *is_final)
{
    struct placement *placement = writer->store.placement;
    struct host_builds host = read_builds_for_run(writer, run, build);
    if (host.has_fixed_runs && !owner_of_name(&host) && build_is_described(build))
        add_notice(
            placement,
            "the stored runs of %s do not describe their build, and are taken to be of the plainest new one; "
            "if they are not, import their files again",
            host.host);
    *PUSH(writer->arena, &host.builds) = build;
    const char **names = choose_names(&host), *name = names[host.builds.count - 1];
    if (move_builds_to_names(&host, names, placement))
        writer->store.placed_builds = (struct placed_builds){0};
    if (!text_equal(name, host.host) && !find_machine(writer->db, name))
        add_notice(placement, "each build of %s is a machine, and \"%s\" is a new one", host.host, name);
    *is_final = !host.has_fixed_runs || !build_is_described(build) ||
                (host.fixed_build && text_equal(name, host.host));
    return name;
}

/* As choose_machine(), which reads all of the host's runs, but once for each build of an import. */
static const char *recall_or_choose_machine(struct writer *writer, const struct run *run, const char *build)
{
    struct placement *placement = writer->store.placement;
    struct placed_builds *placed = &writer->store.placed_builds;
    const char *key = arena_printf(writer->arena, "%s\n%s\n%s", run->machine, writer->batch->format, build);
    for (size_t i = placed->count; i-- > 0;)
        if (text_equal(placed->items[i].key, key))
            return placed->items[i].machine;
    bool is_final;
    const char *name = choose_machine(writer, run, build, &is_final);
    if (!placement)
        return name;
    struct arena *arena = placement->arena;
    name = arena_copy(arena, name);
    if (is_final)
        *PUSH(arena, placed) = (struct placed_build){arena_copy(arena, key), name};
    if (intern_find(&placement->host_machines, run->machine) >= 0)
        intern(arena, &placement->host_machines, name);
    return name;
}

void place_build(struct writer *writer, struct run *run)
{
    struct arena *arena = writer->store.placement ? writer->store.placement->arena : writer->arena;
    const char *build = build_from_parameters(writer->arena, writer->batch->format, &run->parameters);
    if (!build || parameters_find(&run->parameters, BUILD_PARAMETER))
        return;
    run->machine = recall_or_choose_machine(writer, run, build);
    run->parameters.capacity = run->parameters.count; /* so that the vector grows in a copy */
    *PUSH(arena, &run->parameters) = (struct parameter){SCOPE_RUN, BUILD_PARAMETER, arena_copy(arena, build)};
}

void separate_builds(struct writer *writer, const char *name)
{
    struct texts formats = {0};
    sqlite3_stmt *row =
        QUERY(writer->db, "SELECT DISTINCT format FROM " RUNS_OF_MACHINES "WHERE " IS_MACHINE_OF_HOST,
              sql_text(name));
    while (sql_step(writer->db, row))
        *PUSH(writer->arena, &formats) = sql_column_text(writer->arena, row, 0);
    for (size_t i = 0; i < formats.count; i++) {
        const struct host_builds host = read_host_builds(writer->db, writer->arena, name, formats.items[i]);
        if (host.builds.count)
            move_builds_to_names(&host, choose_names(&host), writer->store.placement);
    }
}

bool db_adopt_machine_of_build(struct db *db, struct arena *arena, const char *format, struct run *run,
                               struct diag *diag)
{
    const char *build = build_from_parameters(arena, format, &run->parameters);
    if (!build)
        return true;
    sql_begin(db, DB_READ);
    struct host_builds host = read_host_builds(db, arena, run->machine, format);
    *PUSH(arena, &host.builds) = build;
    const char **names = choose_names(&host);
    for (size_t i = 0; i < host.machines.count; i++)
        if (text_equal(names[i], names[host.machines.count]))
            run->machine = host.machines.items[i];
    return sql_end(db, diag);
}
