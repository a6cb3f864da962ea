#include "ui/workspace/save.h"

#include "db/merge/merge.h"
#include "db/write/settings.h"
#include "src/base/path.h"
#include "ui/workspace/compare_sources.h"
#include "ui/workspace/edits.h"
#include "ui/workspace/import.h"

/* Imports the columns' files into the cache as `import` would, since the machine and order that a run joins
 * depend on what the cache holds. Fails for a pipe or a bad file. */
static bool store_columns(const struct workspace *workspace, struct db *cache, struct diag *diag)
{
    struct workspace into = {.options.cache = workspace->options.cache,
                             .listener = workspace->listener,
                             .db = cache,
                             .is_cache = true};
    struct import_target target = {.workspace = &into, .store.merge = MERGE_UNSTATED};
    const struct input_spec files = {.paths = column_files(&into.arena, &workspace->input, db_path(cache))};
    bool ok = true;
    for (size_t i = 0; ok && i < files.paths.count; i++)
        if (is_stream(files.paths.items[i]))
            ok = FAIL(diag, NOWHERE, "Your edits are saved, but not the runs: a pipe cannot be read again.");
    ok = ok &&
         (import_input(&target, &files, &workspace->options.reading) || FAIL(diag, NOWHERE, "Cancelled."));
    if (ok && into.bad_files)
        ok = FAIL(diag, NOWHERE, "Your edits are saved, but not all runs: %s",
                  into.notices.items[into.notices.count - 1]);
    db_set_cancel_check(cache, NULL, NULL);
    arena_release(&into.arena);
    return ok;
}

/* Merges the logged edits into the cache, marks the log as saved and deletes its recovery file. The log is
 * rewritten, so that undo restores what the cache held. */
static bool store_edit_log(struct workspace *workspace, struct db *cache, struct diag *diag)
{
    struct edit_log *log = &workspace->edit_log;
    struct edits edits = edits_combined(&log->arena, &log->edits);
    if (!workspace_store_edits(workspace, cache, &edits, diag))
        return false;
    log->edits = edits;
    log->is_saved = true;
    recovery_remove(&log->recovery);
    return true;
}

/* Merges the workspace's database into the cache. A repeated save merges a bundle's notes again, which brings
 * back what the saved edits removed from them, so those edits are then made once more. */
static bool store_history(struct workspace *workspace, struct db *cache, struct diag *diag)
{
    struct edit_log *log = &workspace->edit_log;
    struct settings stored;
    struct edits repairs = {0};
    if (log->is_saved && !db_read_settings(cache, &log->arena, &stored, diag))
        return false;
    for (size_t i = 0; log->is_saved && i < log->edits.count; i++) {
        const struct annotation *replaced = &log->edits.items[i].before;
        *PUSH(&log->arena, &repairs) =
            (struct edit){.before = *replaced, .after = settings_find(&stored, replaced), .is_undo = true};
    }
    return db_merge(cache, &(struct import_state){.merge = MERGE_APPEND}, workspace->db, NULL, diag) &&
           (!repairs.count || db_apply_edits(cache, &log->arena, &repairs, diag));
}

/* Stores the runs and, on the first save, the edits. Fills in `message` on success too. */
static bool store_runs_and_edits(struct workspace *workspace, struct diag *message)
{
    const char *path = cache_path(&workspace->arena, workspace->options.cache, message);
    if (workspace->is_bundle && is_same_file(path, workspace->input.paths.items[0]))
        return FAIL(message, NOWHERE,
                    "This is the cache, opened read-only; start benchtop without naming it.");
    struct db *cache = workspace_connect_cache(workspace, DB_WRITE, message);
    const bool has_columns = workspace->columns != NO_COLUMNS && !workspace->is_bundle;
    const bool ok = cache && (has_columns || store_history(workspace, cache, message)) &&
                    (workspace->edit_log.is_saved || store_edit_log(workspace, cache, message)) &&
                    (!has_columns || store_columns(workspace, cache, message));
    db_close(cache);
    if (ok)
        diag_set(message, NOWHERE, "Saved in %s; further edits go there at once.", path);
    return ok;
}

bool workspace_save(struct workspace *workspace, struct diag *message)
{
    struct edit_log *log = &workspace->edit_log;
    if (workspace_is_demo(workspace) || workspace->is_cache) {
        diag_set(message, NOWHERE,
                 workspace->is_cache ? "This is the cache: everything is stored at once."
                                     : "The demo stores nothing.");
        return workspace->is_cache;
    }
    const bool was_saved = log->is_saved, ok = store_runs_and_edits(workspace, message);
    const char *conflicts =
        log->is_saved && !was_saved ? edits_conflict_message(&log->arena, &log->edits) : "";
    const bool has_conflicts = *conflicts;
    workspace_apply_edits(workspace, has_conflicts); /* only a conflict can have changed a setting */
    if (has_conflicts)
        diag_set(message, NOWHERE, "%s %s", ok ? "Saved." : arena_copy(&log->arena, message->text),
                 conflicts);
    return ok && !has_conflicts;
}
