#include "ui/workspace/edits.h"

#include "db/write/settings.h"
#include "src/model/apply_settings.h"

static bool stores_edits_at_once(const struct workspace *workspace)
{
    return workspace->is_cache || workspace->edit_log.is_saved;
}

/* Whether edits stay in memory until a save. The demo's are only for trying things out, so they need none. */
static bool edits_need_saving(const struct workspace *workspace)
{
    return !stores_edits_at_once(workspace) && !workspace_is_demo(workspace);
}

size_t workspace_count_unsaved(const struct workspace *workspace)
{
    struct arena arena = {0};
    const size_t count =
        edits_need_saving(workspace) ? edits_combined(&arena, &workspace->edit_log.edits).count : 0;
    arena_release(&arena);
    return count;
}

/* Unless a setting changed, the metrics must not move: screens and the search for changes point at them. */
void workspace_apply_edits(struct workspace *workspace, bool with_settings)
{
    if (with_settings)
        workspace_apply_settings(workspace);
    for (size_t i = 0; !with_settings && i < workspace->machines.count; i++)
        machine_apply_notes(workspace->machines.items[i], &workspace->arena, &workspace->settings);
}

bool workspace_store_edits(struct workspace *workspace, struct db *cache, struct edits *edits,
                           struct diag *diag)
{
    if (!db_apply_edits(cache, &workspace->edit_log.arena, edits, diag))
        return false;
    for (size_t i = 0; i < edits->count; i++)
        settings_put(&workspace->settings, &workspace->arena, &edits->items[i].after);
    return true;
}

/* Merges `edits` into the workspace's settings. That makes them point to texts of the workspace, which a
 * reload frees, so they are then copied into the log's arena. */
static void apply_in_memory(struct workspace *workspace, struct edits *edits)
{
    edits_apply(&workspace->arena, edits, &workspace->settings);
    for (size_t i = 0; i < edits->count; i++)
        edits->items[i] = edit_copy(&workspace->edit_log.arena, &edits->items[i]);
}

/* Makes the edits in the cache or in memory, and on the machines, unlogged. `message` gets any conflicts. */
static bool apply_edits(struct workspace *workspace, struct edits *edits, struct diag *message)
{
    if (stores_edits_at_once(workspace)) {
        struct db *cache = workspace_connect_cache(workspace, DB_WRITE, message);
        const bool ok = cache && workspace_store_edits(workspace, cache, edits, message);
        db_close(cache);
        if (!ok)
            return false;
    } else {
        apply_in_memory(workspace, edits);
    }
    workspace_apply_edits(workspace, edits->items->after.setting.key != NULL);
    diag_set(message, NOWHERE, "%s", edits_conflict_message(&workspace->edit_log.arena, edits));
    return true;
}

static struct recovery_key workspace_recovery_key(const struct workspace *workspace)
{
    return recovery_make_key(&workspace->input.paths, &workspace->machines, &workspace->profile_files);
}

/* Appends the `latest` edits to the recovery file. A missing or stale file is written anew, and with nothing
 * unsaved the file is deleted. False on failure, which is appended to the message. */
static bool update_recovery_file(struct workspace *workspace, const struct edits *latest,
                                 struct diag *message)
{
    struct edit_log *log = &workspace->edit_log;
    struct recovery_file fresh = {0};
    struct diag why;
    bool ok = true;
    if (!workspace_count_unsaved(workspace)) {
        recovery_remove(&log->recovery);
    } else if (log->recovery.path && !log->is_recovery_stale) {
        ok = recovery_append(&log->recovery, latest, &why);
    } else {
        ok = recovery_create(&log->arena, workspace_recovery_key(workspace), &fresh, &why) &&
             recovery_append(&fresh, &log->edits, &why);
        recovery_remove(ok ? &log->recovery : &fresh);
        log->recovery = ok ? fresh : log->recovery;
    }
    log->is_recovery_stale = !ok;
    if (!ok)
        diag_set(message, NOWHERE, "%s%sUntil S saves, a hang-up loses this edit: %s",
                 arena_copy(&log->arena, message->text), *message->text ? " " : "", why.text);
    return ok;
}

bool workspace_edit(struct workspace *workspace, const struct annotation *annotations, size_t count,
                    struct diag *message)
{
    struct edit_log *log = &workspace->edit_log;
    struct edits edits = {0};
    for (size_t i = 0; i < count; i++) {
        const struct edit edit = edit_new(&workspace->settings, &annotations[i]);
        *PUSH(&log->arena, &edits) = edit_copy(&log->arena, &edit);
    }
    if (!apply_edits(workspace, &edits, message))
        return false;
    const size_t logged = log->edits.count;
    for (struct edit *edit = edits.items; edit < edits.items + count; edit++) {
        edit->continues = log->edits.count > logged;
        if (!edit->conflict || !annotations_agree(&edit->before, &edit->after))
            *PUSH(&log->arena, &log->edits) = *edit;
    }
    update_recovery_file(workspace, &edits, message);
    return true;
}

bool workspace_undo(struct workspace *workspace, struct annotation *undone, struct diag *message)
{
    struct edits *edits = &workspace->edit_log.edits, inverses = {0};
    if (!edits->count)
        return FAIL(message, NOWHERE, "There is nothing to undo. T lists earlier notes and settings.");
    size_t first = edits->count;
    do
        *PUSH(&workspace->edit_log.arena, &inverses) = edit_inverse(&edits->items[--first]);
    while (first && edits->items[first].continues);
    if (!apply_edits(workspace, &inverses, message))
        return false;
    *undone = edits->items[first].after;
    edits->count = first;
    update_recovery_file(workspace, &inverses, message);
    return true;
}

/* Takes the logged edits out of the workspace's settings. They stay in the log. */
static void revert_edits(struct workspace *workspace)
{
    const struct edits *edits = &workspace->edit_log.edits;
    for (size_t i = edits->count; i-- > 0;)
        settings_put(&workspace->settings, &workspace->arena, &edits->items[i].before);
}

/* Applies the logged edits to settings that lack them, and returns their conflicts as text. If another
 * program has changed any edited note or setting, the edits of each are first combined into one. */
static const char *reapply_edits(struct workspace *workspace)
{
    struct edit_log *log = &workspace->edit_log;
    if (edits_are_stale(&log->edits, &workspace->settings)) {
        log->edits = edits_combined(&log->arena, &log->edits);
        log->is_recovery_stale = true;
    }
    apply_in_memory(workspace, &log->edits);
    return edits_conflict_message(&workspace->arena, &log->edits);
}

/* Reads the cache's settings. Fails without a message, leaving the next write to report the error. */
static bool try_read_cached_settings(struct workspace *workspace, struct arena *arena,
                                     struct settings *settings)
{
    struct diag unused;
    if (workspace->is_cache)
        return db_read_settings(workspace->db, arena, settings, &unused);
    struct db *cache = workspace_connect_cache(workspace, DB_READ, &unused);
    const bool ok = cache && db_read_settings(cache, arena, settings, &unused);
    db_close(cache);
    return ok;
}

/* Reads the notes that workspace_open() would find now: the cache's, overridden by any open bundle's. */
static bool read_stored_notes(struct workspace *workspace, struct arena *arena, struct notes *notes)
{
    struct settings cached, bundled = {0};
    struct diag unused;
    if (!try_read_cached_settings(workspace, arena, &cached) ||
        (!stores_edits_at_once(workspace) && !db_read_settings(workspace->db, arena, &bundled, &unused)))
        return false;
    for (size_t i = 0; i < bundled.notes.count; i++)
        settings_put(&cached, arena, &(struct annotation){.note = bundled.notes.items[i]});
    *notes = cached.notes;
    return true;
}

bool workspace_refresh_notes(struct workspace *workspace, struct diag *message)
{
    struct arena arena = {0};
    struct notes notes;
    if (workspace_is_demo(workspace) || (workspace->is_bundle && !workspace->edit_log.is_saved))
        return false;
    const bool is_read = read_stored_notes(workspace, &arena, &notes);
    if (edits_need_saving(workspace))
        revert_edits(workspace);
    const bool has_changed = is_read && !notes_equal(&notes, &workspace->settings.notes);
    if (has_changed) {
        workspace->settings.notes = notes;
        arena_adopt(&workspace->arena, &arena);
    }
    arena_release(&arena);
    diag_set(message, NOWHERE, "%s", edits_need_saving(workspace) ? reapply_edits(workspace) : "");
    if (has_changed)
        workspace_apply_edits(workspace, false);
    return has_changed;
}

void workspace_replay_edits(struct workspace *workspace)
{
    const struct edit_log *log = &workspace->edit_log;
    struct settings cached;
    if (!stores_edits_at_once(workspace)) {
        const char *conflicts = reapply_edits(workspace);
        if (*conflicts)
            workspace_notice(workspace, "%s", conflicts);
    } else if (log->is_saved && try_read_cached_settings(workspace, &workspace->arena, &cached)) {
        workspace->settings.notes = cached.notes;
        for (size_t i = 0; i < log->edits.count; i++) {
            const struct annotation stored = settings_find(&cached, &log->edits.items[i].after);
            settings_put(&workspace->settings, &workspace->arena, &stored);
        }
    }
    workspace_apply_settings(workspace);
}

/* Each recovery file is merged on its own, since two explorers may have edited the same note. */
bool workspace_recover_edits(struct workspace *workspace, struct diag *message)
{
    struct edit_log *log = &workspace->edit_log;
    const struct recovery_files files = edits_need_saving(workspace)
                                            ? recovery_claim(&log->arena, workspace_recovery_key(workspace))
                                            : (struct recovery_files){0};
    bool with_settings = false;
    for (size_t i = 0; i < files.count; i++) {
        struct edits edits = edits_combined(&log->arena, &files.items[i].edits);
        apply_in_memory(workspace, &edits);
        for (size_t j = 0; j < edits.count; j++) {
            *PUSH(&log->arena, &log->edits) = edits.items[j];
            with_settings = with_settings || edits.items[j].after.setting.key;
        }
    }
    diag_set(message, NOWHERE, "%s", edits_conflict_message(&log->arena, &log->edits));
    const bool is_rewritten = update_recovery_file(workspace, &log->edits, message);
    for (size_t i = 0; i < files.count; i++)
        (is_rewritten ? recovery_remove : recovery_close)(&files.items[i]);
    if (log->edits.count)
        workspace_apply_edits(workspace, with_settings);
    return log->edits.count > 0;
}

void workspace_discard_unsaved(struct workspace *workspace)
{
    if (!edits_need_saving(workspace))
        return;
    revert_edits(workspace);
    workspace->edit_log.edits.count = 0;
    recovery_remove(&workspace->edit_log.recovery);
    workspace_apply_settings(workspace);
}
