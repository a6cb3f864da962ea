/* Which hosts are one machine; src/model/host.h explains pools, kinds and families. A host is stored under
 * its own name until its peers, the hosts with the same hardware, show that hosts come and go. If pooled
 * hosts keep coming back, their pool is split again. */
#include <string.h>

#include "db/placement/placement_private.h"
#include "db/read/read_private.h"
#include "db/write/find_run.h"
#include "db/write/move_run.h"
#include "src/model/build.h"
#include "src/model/host.h"

enum { MAX_ORDERS_TO_POOL = 20 }; /* a host with more is a machine of its own, whatever its peers */

/* The hosts of the pool ?1, in any of its builds. */
#define HOSTS_OF_POOL                                                                                    \
    "SELECT value FROM machine JOIN orders ON machine_id = machine.id JOIN run ON order_id = orders.id " \
    "JOIN parameter ON run_id = run.id WHERE " IS_MACHINE_OF_HOST                                        \
    " AND scope = 1 AND key = '" HOST_PARAMETER "'"

static bool has_machine_of_any_build(struct db *db, const char *name)
{
    return QUERY_INT(db, "SELECT 1 FROM machine WHERE " IS_MACHINE_OF_HOST, sql_text(name));
}

/* Records `pool` under the name that it would have without a number of CPUs, which some stored runs lack. */
static void add_pool_alias(struct writer *writer, const struct run *run, const char *pool)
{
    struct placement *placement = writer->store.placement;
    struct parameters without_cpus = {0};
    for (size_t i = 0; i < run->parameters.count; i++)
        if (!text_equal(run->parameters.items[i].key, LOGICAL_CPUS_PARAMETER))
            *PUSH(writer->arena, &without_cpus) = run->parameters.items[i];
    const char *alias = pool_name(writer->arena, writer->batch->format, run->machine, &without_cpus);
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
    add_pool_alias(writer, run, name);
    if (!has_machine_of_any_build(db, name) || has_machine_of_any_build(db, run->machine) ||
        (host_kind(host) < HOST_GENERATED &&
         !QUERY_INT(db, "SELECT EXISTS (" HOSTS_OF_POOL " AND value = ?2)", sql_text(name), sql_text(host))))
        return;
    run->machine = name;
    run->parameters.capacity = run->parameters.count; /* so that the vector grows in a copy */
    *PUSH(placement->arena, &run->parameters) = (struct parameter){SCOPE_RUN, HOST_PARAMETER, host};
}

/* Counts over a group of hosts with the same hardware. */
struct peer_count {
    size_t transient;      /* hosts that have no history and do not overlap */
    size_t overlapping;    /* hosts that overlap; `struct host` explains both words */
    size_t history_orders; /* the orders of the hosts that have a history and do not overlap */
    bool has_imported;     /* this import names one of the hosts */
};

struct host_run {
    int64_t id, time;
    const char *order, *source;
    const char *build; /* or NULL */
    struct host *host;
    const struct host_run *same_order; /* the previous run with the same pool and order, or NULL */
};

/* The runs of one machine that would go to one pool. */
struct host {
    const char *machine, *name, *pool;
    enum host_kind kind;
    bool is_imported; /* a file of this import names the host */
    bool has_history; /* the host has measured a series at two orders */
    bool overlaps;    /* another host has measured one of its series at the same order and build */
    bool joins;       /* the decision: its runs move to the pool */
    size_t order_count;
    const struct host_run *first, *last;
    struct peer_count *family, *imported; /* over the pool's hosts of this family, and of this import */
};

/* The hosts that might join pools. */
struct host_list {
    struct db *db;
    struct arena *arena;
    struct placement *placement;
    VEC(struct host *) hosts;
    VEC(struct host_run *) runs; /* in the sequence of import */
    struct interner keys;        /* "POOL MACHINE" for each of `hosts` */
};

/* The pool that a stored run would go to; NULL if the run's machine was not named after its host. */
static const char *pool_of_run(struct host_list *list, int64_t id, const char *format, const char *machine)
{
    const struct parameters parameters = scan_run_parameters(list->db, list->arena, id);
    for (size_t i = 0; i < parameters.count; i++)
        if (text_equal(parameters.items[i].key, HOST_PARAMETER))
            return NULL;
    const char *pool = pool_name(list->arena, format, machine, &parameters);
    const int64_t alias = intern_find(&list->placement->pool_aliases, pool);
    return alias >= 0 ? list->placement->aliased_pools.items[alias] : pool;
}

/* Adds a run to the list and to its host's history. A new host is added too, as a copy of `prototype`. */
static void add_host_run(struct host_list *list, struct host prototype, struct host_run found)
{
    struct arena *arena = list->arena;
    const uint32_t number =
        intern(arena, &list->keys, arena_printf(arena, "%s %s", prototype.pool, prototype.machine));
    if (number == list->hosts.count)
        *PUSH(arena, &list->hosts) = memcpy(NEW(arena, struct host, 1), &prototype, sizeof prototype);
    struct host *host = found.host = list->hosts.items[number];
    struct host_run *run = memcpy(NEW(arena, struct host_run, 1), &found, sizeof found);
    *PUSH(arena, &list->runs) = run;
    host->order_count += !host->last || !text_equal(host->last->order, run->order);
    host->first = host->first ? host->first : run;
    host->last = run;
    if (!host->has_history && host->kind != HOST_CI_SERVICE && !text_equal(host->first->order, run->order))
        host->has_history = stored_runs_share_series(list->db, host->first->id, run->id);
}

static void add_runs_that_could_pool(struct host_list *list, struct host prototype, int64_t machine)
{
    struct db *db = list->db;
    struct arena *arena = list->arena;
    sqlite3_stmt *row =
        QUERY(db,
              "SELECT run.id, coalesce(time, ?), label, source, format, (SELECT value FROM parameter "
              "WHERE (run_id, scope, key) = (run.id, 1, '" BUILD_PARAMETER "')) FROM orders "
              "JOIN run ON order_id = orders.id WHERE machine_id = ? ORDER BY run.id",
              sql_integer(NO_TIME), sql_integer(machine));
    while (sql_step(db, row)) {
        const struct host_run run = {
            sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1), sql_column_text(arena, row, 2),
            .source = sql_column_text(arena, row, 3),
            .build = sqlite3_column_type(row, 5) == SQLITE_NULL ? NULL : sql_column_text(arena, row, 5)};
        const char *format = sql_column_text(arena, row, 4);
        prototype.name = host_of_machine(arena, format, prototype.machine);
        prototype.pool = prototype.name ? pool_of_run(list, run.id, format, prototype.machine) : NULL;
        if (prototype.pool)
            add_host_run(list, prototype, run);
    }
}

static int compare_run_ids(const void *a, const void *b)
{
    return COMPARE((*(struct host_run *const *)a)->id, (*(struct host_run *const *)b)->id);
}

/* Lists the hosts that might join pools, with their runs. A machine with a chosen name counts only if this
 * import names it, and one with over MAX_ORDERS_TO_POOL orders only if it is a CI service's host. */
static void list_candidate_hosts(struct host_list *list)
{
    struct db *db = list->db;
    sqlite3_stmt *row = QUERY(
        db, "SELECT id, name, (SELECT count(*) FROM orders WHERE machine_id = machine.id) FROM machine");
    while (sql_step(db, row)) {
        const char *machine = sql_column_text(list->arena, row, 1);
        const struct host prototype = {
            .machine = machine,
            .kind = host_kind(arena_copy_part(list->arena, machine, strcspn(machine, HOST_ENDS))),
            .is_imported = intern_find(&list->placement->host_machines, machine) >= 0};
        if (!machine_is_pool(machine) && (prototype.is_imported || prototype.kind != HOST_NAMED) &&
            (prototype.kind == HOST_CI_SERVICE || sqlite3_column_int64(row, 2) <= MAX_ORDERS_TO_POOL))
            add_runs_that_could_pool(list, prototype, sqlite3_column_int64(row, 0));
    }
    sort_items(list->runs.items, list->runs.count, sizeof(struct host_run *), compare_run_ids);
}

/* Whether a generated host's run has a time, and as its order only a file's name that is no revision. Each
 * job writes such a file anew, so the time is the better order. */
static bool needs_time_as_order(struct arena *arena, const struct host_run *run)
{
    return run->host->kind >= HOST_GENERATED && run->time != NO_TIME &&
           text_equal(run->order, name_without_extensions(arena, run->source)) &&
           revision_likeness(run->order) == LIKE_WORD;
}

/* The number that `keys` gives to the pair of the host's pool and `name`. */
static uint32_t number_in_pool(struct host_list *list, struct interner *keys, const struct host *host,
                               const char *name)
{
    return intern(list->arena, keys, arena_printf(list->arena, "%s\n%s", host->pool, name));
}

/* Sets `same_order` and `overlaps`. Runs from one path do not overlap if their times will be their orders. */
static void mark_overlapping_hosts(struct host_list *list)
{
    struct interner orders = {0};
    const struct host_run **latest = NEW(list->arena, const struct host_run *, list->runs.count);
    for (size_t i = 0; i < list->runs.count; i++) {
        struct host_run *run = list->runs.items[i];
        const uint32_t order = number_in_pool(list, &orders, run->host, run->order);
        run->same_order = latest[order];
        latest[order] = run;
        for (const struct host_run *other = run->same_order; other; other = other->same_order) {
            if (needs_time_as_order(list->arena, run) && text_equal(run->source, other->source))
                break;
            if (other->host != run->host && builds_agree(run->build, other->build) &&
                stored_runs_share_series(list->db, run->id, other->id)) {
                run->host->overlaps = other->host->overlaps = true;
                break;
            }
        }
    }
}

static void add_to_peer_count(struct peer_count *count, const struct host *host)
{
    count->transient += !host->has_history && !host->overlaps;
    count->overlapping += host->overlaps;
    count->has_imported = count->has_imported || host->is_imported;
    count->history_orders += host->has_history && !host->overlaps ? host->order_count : 0;
}

/* Gives each host the counts of its peers. */
static void count_peers(struct host_list *list)
{
    struct interner groups = {0};
    struct peer_count *counts = NEW(list->arena, struct peer_count, 2 * list->hosts.count);
    for (size_t i = 0; i < list->hosts.count; i++) {
        struct host *host = list->hosts.items[i];
        host->family = &counts[number_in_pool(list, &groups, host, host_family(list->arena, host->name))];
        host->imported = &counts[number_in_pool(list, &groups, host, "")];
        add_to_peer_count(host->family, host);
        if (host->is_imported)
            add_to_peer_count(host->imported, host);
    }
}

/* Whether at least `min_hosts` are transient, and outnumber the overlapping hosts plus `history_orders`. */
static bool are_mostly_transient(struct peer_count count, size_t min_hosts)
{
    return count.transient >= min_hosts && count.transient > count.overlapping + count.history_orders;
}

static bool pool_has_host_of_family(const struct host_list *list, const struct host *host)
{
    struct db *db = list->db;
    const char *family = host_family(list->arena, host->name);
    bool is_alike = false;
    sqlite3_stmt *row = QUERY(db, HOSTS_OF_POOL, sql_text(host->pool));
    while (!is_alike && sql_step(db, row))
        is_alike = text_equal(family, host_family(list->arena, sql_column_text(list->arena, row, 0)));
    sqlite3_reset(row);
    return is_alike;
}

/* Two transient hosts with generated names make a pool. Other hosts must be three that are of one family or
 * are imported together. A new host without a history also joins a pool that has its family. Overlapping
 * hosts are configurations, unless they are a few jobs that ran again. An import starts no pool of hosts from
 * families that it does not name. */
static bool should_join_pool(const struct host_list *list, const struct host *host)
{
    const struct peer_count family = *host->family, imported = *host->imported;
    const bool is_generated = host->kind >= HOST_GENERATED;
    if (!family.has_imported && !pool_has_host_of_family(list, host))
        return false;
    if (host->overlaps)
        return is_generated && !host->has_history && family.transient >= family.overlapping;
    if (are_mostly_transient(family, is_generated ? 2 : 3))
        return true;
    return !host->has_history &&
           ((is_generated && family.transient >= 2) ||
            (host->is_imported && are_mostly_transient(imported, 3)) ||
            ((host->is_imported || is_generated) && pool_has_host_of_family(list, host)));
}

/* Moves the run, and keeps its host as a parameter. If needs_time_as_order(), and the pool's order has a run
 * from the same path at another time, the run's time becomes its order. */
static void move_to_pool(struct host_list *list, const struct host_run *run)
{
    struct db *db = list->db;
    const struct host *host = run->host;
    struct run_location to = {host->pool, run->order};
    const int64_t order = find_order(db, to.machine, to.order);
    if (needs_time_as_order(list->arena, run) &&
        QUERY_INT(db, "SELECT 1 FROM run WHERE order_id = ? AND source = ? AND time != ?", sql_integer(order),
                  sql_text(run->source), sql_integer(run->time)))
        to.order = arena_copy(list->arena, date_iso(run->time).text);
    EXECUTE(db, "REPLACE INTO parameter VALUES (?, ?, ?, ?)", sql_integer(run->id), sql_integer(SCOPE_RUN),
            sql_text(HOST_PARAMETER), sql_text(host->name));
    move_run(db, run->id, (struct run_location){host->machine, run->order}, to);
}

/* Adds a notice for each pool that has grown, with a warning if settings for its hosts no longer hold. */
static void add_pool_notices(const struct host_list *list)
{
    struct placement *placement = list->placement;
    struct db *db = list->db;
    struct texts pools = {0};
    for (size_t i = 0; i < list->hosts.count; i++)
        if (list->hosts.items[i]->joins)
            texts_add_once(list->arena, &pools, list->hosts.items[i]->pool);
    for (size_t p = 0; p < pools.count; p++) {
        size_t hosts = 0, settings = 0;
        for (size_t i = 0; i < list->hosts.count; i++) {
            const struct host *host = list->hosts.items[i];
            if (!host->joins || !text_equal(host->pool, pools.items[p]))
                continue;
            hosts++;
            settings += (size_t)QUERY_INT(db, "SELECT count(*) FROM setting WHERE machine = ?",
                                          sql_text(host->machine));
        }
        *PUSH(placement->arena, &placement->notices) = arena_printf(
            placement->arena, "%zu host%s with the same hardware joined the machine %s%s", hosts,
            plural(hosts), pools.items[p],
            settings ? "; settings for single hosts do not hold for it, see `benchtop list settings`" : "");
    }
}

void pool_hosts(struct writer *writer)
{
    struct host_list list = {.db = writer->db, .arena = writer->arena, .placement = writer->store.placement};
    list_candidate_hosts(&list);
    mark_overlapping_hosts(&list);
    count_peers(&list);
    for (size_t i = 0; i < list.hosts.count; i++)
        list.hosts.items[i]->joins = should_join_pool(&list, list.hosts.items[i]);
    for (size_t i = 0; i < list.runs.count; i++)
        if (list.runs.items[i]->host->joins)
            move_to_pool(&list, list.runs.items[i]);
    add_pool_notices(&list);
}

struct pooled_run {
    int64_t id;
    const char *host, *order;
};

struct pooled_runs VEC_OF(struct pooled_run);

/* The pool's runs on hosts with chosen or numbered names, host by host and oldest first. */
static struct pooled_runs runs_of_named_hosts(struct db *db, struct arena *arena, const char *pool)
{
    struct pooled_runs runs = {0};
    sqlite3_stmt *row =
        QUERY(db,
              "SELECT run.id, value, label FROM orders JOIN run ON order_id = orders.id "
              "JOIN parameter ON run_id = run.id WHERE (machine_id, scope, key) = (?, ?, ?) "
              "ORDER BY value, run.id",
              sql_integer(find_machine(db, pool)), sql_integer(SCOPE_RUN), sql_text(HOST_PARAMETER));
    while (sql_step(db, row)) {
        const struct pooled_run run = {sqlite3_column_int64(row, 0), sql_column_text(arena, row, 1),
                                       sql_column_text(arena, row, 2)};
        if (host_kind(run.host) < HOST_GENERATED)
            *PUSH(arena, &runs) = run;
    }
    return runs;
}

/* Whether more than half of the hosts have measured a series again at another order. */
static bool most_hosts_came_back(struct db *db, const struct pooled_runs *runs)
{
    size_t hosts = 0, returned = 0;
    for (size_t first = 0, i = 0; first < runs->count; first = i, hosts++) {
        const struct pooled_run *oldest = &runs->items[first];
        bool came_back = false;
        for (; i < runs->count && text_equal(runs->items[i].host, oldest->host); i++)
            came_back = came_back || (!text_equal(runs->items[i].order, oldest->order) &&
                                      stored_runs_share_series(db, oldest->id, runs->items[i].id));
        returned += came_back;
    }
    return 2 * returned > hosts;
}

static void split_pool_if_hosts_return(struct writer *writer, const char *pool)
{
    struct db *db = writer->db;
    struct placement *placement = writer->store.placement;
    const struct pooled_runs runs = runs_of_named_hosts(db, writer->arena, pool);
    if (!most_hosts_came_back(db, &runs))
        return;
    for (const struct pooled_run *run = runs.items; run < runs.items + runs.count; run++) {
        const char *machine = arena_printf(writer->arena, "%s%s", run->host, pool + strcspn(pool, HOST_ENDS));
        EXECUTE(db, "DELETE FROM parameter WHERE (run_id, scope, key) = (?, ?, ?)", sql_integer(run->id),
                sql_integer(SCOPE_RUN), sql_text(HOST_PARAMETER));
        move_run(db, run->id, (struct run_location){pool, run->order},
                 (struct run_location){machine, run->order});
    }
    *PUSH(placement->arena, &placement->notices) =
        arena_printf(placement->arena,
                     "the hosts of %s keep coming back, so each is a machine of its own again, "
                     "without the settings for %s",
                     pool, pool);
}

void split_pools(struct writer *writer)
{
    const struct texts *pools = &writer->store.placement->aliased_pools;
    struct texts machines = {0};
    for (size_t i = 0; i < pools->count; i++) {
        sqlite3_stmt *row = QUERY(writer->db, "SELECT name FROM machine WHERE " IS_MACHINE_OF_HOST,
                                  sql_text(pools->items[i]));
        while (sql_step(writer->db, row))
            *PUSH(writer->arena, &machines) = sql_column_text(writer->arena, row, 0);
    }
    for (size_t i = 0; i < machines.count; i++)
        split_pool_if_hosts_return(writer, machines.items[i]);
}
