/* Which hosts are one machine. A host is stored under its own name until its peers show that hosts come and
 * go. */
#include <string.h>

#include "db/placement/placement_private.h"
#include "db/write/find_run.h"
#include "db/write/move_run.h"
#include "src/model/host.h"

enum { STABLE_ORDERS = 20 }; /* a host with more is a machine of its own, whatever its peers */

#define HOSTS_OF_POOL                                                                              \
    "SELECT value FROM orders JOIN run ON order_id = orders.id JOIN parameter ON run_id = run.id " \
    "WHERE machine_id = ? AND scope = 1 AND key = '" HOST_PARAMETER "'"

/* Lets stored runs that lack the number of CPUs join the pool of a run that agrees in all else. */
static void add_pool_alias(struct writer *writer, const struct run *run, const char *pool)
{
    struct placement *placement = writer->store.placement;
    struct parameters others = {0};
    for (size_t i = 0; i < run->parameters.count; i++)
        if (!text_equal(run->parameters.items[i].key, LOGICAL_CPUS_PARAMETER))
            *PUSH(writer->arena, &others) = run->parameters.items[i];
    const char *alias = pool_name(writer->arena, writer->batch->format, run->machine, &others);
    if (intern(placement->arena, &placement->pool_aliases, alias) == placement->aliased_pools.count)
        *PUSH(placement->arena, &placement->aliased_pools) = pool;
}

void place_on_pool(struct writer *writer, struct run *run)
{
    struct db *db = writer->db;
    struct placement *placement = writer->store.placement;
    const char *host = host_of_machine(placement->arena, writer->batch->format, run->machine);
    if (!host || placement->is_machine_stated)
        return;
    intern(placement->arena, &placement->host_machines, run->machine);
    const char *name = pool_name(placement->arena, writer->batch->format, run->machine, &run->parameters);
    const int64_t pool = find_machine(db, name);
    add_pool_alias(writer, run, name);
    if (!pool || find_machine(db, run->machine) ||
        (host_kind(host) < HOST_GENERATED &&
         !sql_first(db, QUERY(db, "SELECT EXISTS (" HOSTS_OF_POOL " AND value = ?)", sql_integer(pool),
                              sql_text(host)))))
        return;
    run->machine = name;
    run->parameters.capacity = run->parameters.count; /* so that it grows in a copy */
    *PUSH(placement->arena, &run->parameters) = (struct parameter){SCOPE_RUN, HOST_PARAMETER, host};
}

/* Of some hosts with the same hardware. */
struct peer_count {
    size_t passing; /* hosts without a history or a rival */
    size_t rivals;  /* hosts */
    size_t others;  /* orders of the hosts that have a history */
    bool has_imported;
};

struct host_run {
    int64_t id, time;
    const char *order, *source;
    struct host *host;
    const struct host_run *same_order; /* the run before it with its pool and order, if any */
};

/* The runs of one machine that would go to one pool. */
struct host {
    const char *machine, *name, *pool;
    enum host_kind kind;
    bool is_imported; /* a file of this import names it */
    bool has_history; /* it has measured a series at two orders */
    bool has_rival;   /* another host has measured one of its series at the same order */
    bool joins;
    size_t order_count;
    const struct host_run *first, *last;
    struct peer_count *alike, *imported; /* the hosts of its family, and those that this import names */
};

struct census {
    struct db *db;
    struct arena *arena;
    struct placement *placement;
    VEC(struct host *) hosts;
    VEC(struct host_run *) runs; /* in the order of import */
    struct interner keys;        /* of the hosts */
};

/* NULL if the run's machine was not named after its host. */
static const char *pool_of_run(struct census *census, int64_t id, const char *format, const char *machine)
{
    struct db *db = census->db;
    struct parameters parameters = {0};
    bool is_renamed = false;
    sqlite3_stmt *row =
        QUERY(db, "SELECT scope, key, value FROM parameter WHERE run_id = ?", sql_integer(id));
    while (sql_step(db, row)) {
        const struct parameter parameter = {sql_column_choice(db, row, 0, SCOPE_COUNT),
                                            sql_column_text(census->arena, row, 1),
                                            sql_column_text(census->arena, row, 2)};
        is_renamed = is_renamed || text_equal(parameter.key, HOST_PARAMETER);
        *PUSH(census->arena, &parameters) = parameter;
    }
    const char *pool = pool_name(census->arena, format, machine, &parameters);
    const int64_t alias = interned(&census->placement->pool_aliases, pool);
    return is_renamed ? NULL : alias >= 0 ? census->placement->aliased_pools.items[alias] : pool;
}

static void add_run(struct census *census, struct host model, struct host_run found)
{
    struct arena *arena = census->arena;
    const uint32_t number =
        intern(arena, &census->keys, arena_printf(arena, "%s %s", model.pool, model.machine));
    if (number == census->hosts.count)
        *PUSH(arena, &census->hosts) = memcpy(NEW(arena, struct host, 1), &model, sizeof model);
    struct host *host = found.host = census->hosts.items[number];
    struct host_run *run = memcpy(NEW(arena, struct host_run, 1), &found, sizeof found);
    *PUSH(arena, &census->runs) = run;
    host->order_count += !host->last || !text_equal(host->last->order, run->order);
    host->first = host->first ? host->first : run;
    host->last = run;
    if (!host->has_history && host->kind != HOST_OF_SERVICE && !text_equal(host->first->order, run->order))
        host->has_history = stored_runs_share_series(census->db, host->first->id, run->id);
}

static void add_machine(struct census *census, struct host model, int64_t machine)
{
    struct db *db = census->db;
    struct arena *arena = census->arena;
    sqlite3_stmt *row = QUERY(db,
                              "SELECT run.id, coalesce(time, ?), label, source, format FROM orders "
                              "JOIN run ON order_id = orders.id WHERE machine_id = ? ORDER BY run.id",
                              sql_integer(NO_TIME), sql_integer(machine));
    while (sql_step(db, row)) {
        const struct host_run run = {sqlite3_column_int64(row, 0),
                                     sqlite3_column_int64(row, 1),
                                     sql_column_text(arena, row, 2),
                                     sql_column_text(arena, row, 3),
                                     NULL,
                                     NULL};
        const char *format = sql_column_text(arena, row, 4);
        model.name = host_of_machine(arena, format, model.machine);
        model.pool = model.name ? pool_of_run(census, run.id, format, model.machine) : NULL;
        if (model.pool)
            add_run(census, model, run);
    }
}

static int compare_run_ids(const void *a, const void *b)
{
    return COMPARE((*(struct host_run *const *)a)->id, (*(struct host_run *const *)b)->id);
}

/* A machine with a chosen name is left alone unless this import names it. */
static void take_census(struct census *census)
{
    struct db *db = census->db;
    sqlite3_stmt *row = QUERY(
        db, "SELECT id, name, (SELECT count(*) FROM orders WHERE machine_id = machine.id) FROM machine");
    while (sql_step(db, row)) {
        const char *machine = sql_column_text(census->arena, row, 1);
        const struct host model = {
            .machine = machine,
            .kind = host_kind(arena_copy_part(census->arena, machine, strcspn(machine, "/"))),
            .is_imported = interned(&census->placement->host_machines, machine) >= 0};
        if (!machine_is_pool(machine) && (model.is_imported || model.kind != HOST_NAMED) &&
            (model.kind == HOST_OF_SERVICE || sqlite3_column_int64(row, 2) <= STABLE_ORDERS))
            add_machine(census, model, sqlite3_column_int64(row, 0));
    }
    sort_items(census->runs.items, census->runs.count, sizeof(struct host_run *), compare_run_ids);
}

/* Whether the order is only the name of a file that each job writes anew, so that the run's time must do. */
static bool needs_time_as_order(struct arena *arena, const struct host_run *run)
{
    return run->host->kind >= HOST_GENERATED && run->time != NO_TIME &&
           text_equal(run->order, name_without_extensions(arena, run->source)) &&
           revision_likeness(run->order) == LIKE_WORD;
}

/* Numbers the pairs of a pool and a name. */
static uint32_t number_in_pool(struct census *census, struct interner *keys, const struct host *host,
                               const char *name)
{
    return intern(census->arena, keys, arena_printf(census->arena, "%s\n%s", host->pool, name));
}

static void mark_rivals(struct census *census)
{
    struct interner orders = {0};
    const struct host_run **latest = NEW(census->arena, const struct host_run *, census->runs.count);
    for (size_t i = 0; i < census->runs.count; i++) {
        struct host_run *run = census->runs.items[i];
        const uint32_t order = number_in_pool(census, &orders, run->host, run->order);
        run->same_order = latest[order];
        latest[order] = run;
        for (const struct host_run *other = run->same_order; other; other = other->same_order) {
            if (needs_time_as_order(census->arena, run) && text_equal(run->source, other->source))
                break;
            if (other->host != run->host && stored_runs_share_series(census->db, run->id, other->id)) {
                run->host->has_rival = other->host->has_rival = true;
                break;
            }
        }
    }
}

static void count_peer(struct peer_count *count, const struct host *host)
{
    count->passing += !host->has_history && !host->has_rival;
    count->rivals += host->has_rival;
    count->has_imported = count->has_imported || host->is_imported;
    count->others += host->has_history && !host->has_rival ? host->order_count : 0;
}

static void count_peers(struct census *census)
{
    struct interner groups = {0};
    struct peer_count *counts = NEW(census->arena, struct peer_count, 2 * census->hosts.count);
    for (size_t i = 0; i < census->hosts.count; i++) {
        struct host *host = census->hosts.items[i];
        host->alike = &counts[number_in_pool(census, &groups, host, host_family(census->arena, host->name))];
        host->imported = &counts[number_in_pool(census, &groups, host, "")];
        count_peer(host->alike, host);
        if (host->is_imported)
            count_peer(host->imported, host);
    }
}

static bool are_mostly_passing(struct peer_count count, size_t least)
{
    return count.passing >= least && count.passing > count.rivals + count.others;
}

static bool pool_has_host_like(const struct census *census, const struct host *host)
{
    struct db *db = census->db;
    const char *family = host_family(census->arena, host->name);
    bool is_alike = false;
    sqlite3_stmt *row = QUERY(db, HOSTS_OF_POOL, sql_integer(find_machine(db, host->pool)));
    while (!is_alike && sql_step(db, row))
        is_alike = text_equal(family, host_family(census->arena, sql_column_text(census->arena, row, 0)));
    sqlite3_reset(row);
    return is_alike;
}

/* Two generated names are enough. Other hosts must be three that are alike or are read together. Rivals are
 * configurations, unless they are a few jobs that ran again. An import starts no pool of hosts that are
 * unlike its own. */
static bool should_join(const struct census *census, const struct host *host)
{
    const struct peer_count alike = *host->alike, imported = *host->imported;
    const bool is_generated = host->kind >= HOST_GENERATED;
    if (!alike.has_imported && !pool_has_host_like(census, host))
        return false;
    if (host->has_rival)
        return is_generated && !host->has_history && alike.passing >= alike.rivals;
    if (are_mostly_passing(alike, is_generated ? 2 : 3))
        return true;
    return !host->has_history &&
           ((is_generated && alike.passing >= 2) || (host->is_imported && are_mostly_passing(imported, 3)) ||
            ((host->is_imported || is_generated) && pool_has_host_like(census, host)));
}

static void move_to_pool(struct census *census, const struct host_run *run)
{
    struct db *db = census->db;
    const struct host *host = run->host;
    struct run_place to = {host->pool, run->order};
    const int64_t order = find_order(db, to.machine, to.order);
    if (needs_time_as_order(census->arena, run) &&
        sql_first(db, QUERY(db, "SELECT 1 FROM run WHERE order_id = ? AND source = ? AND time != ?",
                            sql_integer(order), sql_text(run->source), sql_integer(run->time))))
        to.order = arena_copy(census->arena, date_iso(run->time).text);
    sql_step(db, QUERY(db, "REPLACE INTO parameter VALUES (?, ?, ?, ?)", sql_integer(run->id),
                       sql_integer(SCOPE_RUN), sql_text(HOST_PARAMETER), sql_text(host->name)));
    move_run(db, run->id, (struct run_place){host->machine, run->order}, to);
}

/* One notice for each pool that has grown. A setting for one host does not spread to all the others. */
static void notice_pools(const struct census *census)
{
    struct placement *placement = census->placement;
    struct db *db = census->db;
    struct texts pools = {0};
    for (size_t i = 0; i < census->hosts.count; i++)
        if (census->hosts.items[i]->joins)
            texts_add_once(census->arena, &pools, census->hosts.items[i]->pool);
    for (size_t p = 0; p < pools.count; p++) {
        size_t hosts = 0, settings = 0;
        for (size_t i = 0; i < census->hosts.count; i++) {
            const struct host *host = census->hosts.items[i];
            if (!host->joins || !text_equal(host->pool, pools.items[p]))
                continue;
            hosts++;
            settings += (size_t)sql_first(
                db, QUERY(db, "SELECT count(*) FROM setting WHERE machine = ?", sql_text(host->machine)));
        }
        *PUSH(placement->arena, &placement->notices) = arena_printf(
            placement->arena, "%zu host%s with the same hardware joined the machine %s%s", hosts,
            plural(hosts), pools.items[p],
            settings ? "; settings for single hosts do not hold for it, see `benchtop list settings`" : "");
    }
}

void join_hosts(struct writer *writer)
{
    struct census census = {.db = writer->db, .arena = writer->arena, .placement = writer->store.placement};
    take_census(&census);
    mark_rivals(&census);
    count_peers(&census);
    for (size_t i = 0; i < census.hosts.count; i++)
        census.hosts.items[i]->joins = should_join(&census, census.hosts.items[i]);
    for (size_t i = 0; i < census.runs.count; i++)
        if (census.runs.items[i]->host->joins)
            move_to_pool(&census, census.runs.items[i]);
    notice_pools(&census);
}
