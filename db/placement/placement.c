#include "db/placement/placement.h"

#include "db/placement/placement_private.h"

bool db_finish_placement(struct db *db, struct import_state *store, struct diag *diag)
{
    const struct placement *placement = store->placement;
    if (!placement->folder_files.keys.count && !placement->host_machines.keys.count &&
        !placement->unplaced_profile_files.count && !store->counts.replaced)
        return true;
    struct arena arena = {0};
    struct writer writer = writer_begin(db, store, db->path);
    writer.arena = &arena;
    if (placement->folder_files.keys.count)
        move_to_folder_orders(&writer, NULL);
    if (placement->host_machines.keys.count) {
        split_pools(&writer);
        pool_hosts(&writer);
        for (size_t i = 0; i < placement->aliased_pools.count; i++)
            separate_builds(&writer, placement->aliased_pools.items[i]);
    }
    for (size_t i = 0; i < placement->unplaced_profile_files.count; i++)
        place_stored_profile_file(&writer, placement->unplaced_profile_files.items[i]);
    if (store->counts.replaced) /* LNT's metrics stay: they tell a machine's suite even without values */
        sql_script(db,
                   "DELETE FROM quantity WHERE suite IS NULL AND id NOT IN (SELECT quantity_id FROM vector)");
    arena_release(&arena);
    return writer_end(&writer, store, diag);
}
