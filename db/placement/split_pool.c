/* Splitting a pool whose hosts, pooled after one run each, keep coming back and so are separate machines. */

#include <string.h>

#include "db/placement/placement_private.h"
#include "db/write/find_run.h"
#include "db/write/move_run.h"
#include "src/model/host.h"

struct pooled_run {
    int64_t id;
    const char *host, *order;
};

struct pooled_runs VEC_OF(struct pooled_run);

/* The pool's runs on hosts whose names are not generated, host by host and oldest first. */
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

static void split_pool(struct writer *writer, const char *pool)
{
    struct db *db = writer->db;
    struct placement *placement = writer->store.placement;
    const struct pooled_runs runs = runs_of_named_hosts(db, writer->arena, pool);
    if (!most_hosts_came_back(db, &runs))
        return;
    for (const struct pooled_run *run = runs.items; run < runs.items + runs.count; run++) {
        const char *machine = arena_printf(writer->arena, "%s%s", run->host, pool + strcspn(pool, "/"));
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
    for (size_t i = 0; i < pools->count; i++)
        split_pool(writer, pools->items[i]);
}
