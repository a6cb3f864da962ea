#include "ui/workspace/edits.h"

#include "db/merge/merge.h"
#include "db/write/settings.h"
#include "src/model/apply_settings.h"
#include "ui/workspace/compare_sources.h"
#include "ui/workspace/stream.h"

static bool stores_at_once(const struct journal *journal)
{
    return journal->job->data.is_cache || journal->is_saved;
}

/* The demo is for trying things out. */
static bool holds_unsaved(const struct journal *journal)
{
    return !stores_at_once(journal) && !journal->origin->archive;
}

static size_t count_unsaved(void *context)
{
    const struct journal *journal = context;
    struct arena arena = {0};
    const size_t count = holds_unsaved(journal) ? edits_combined(&arena, &journal->edits).count : 0;
    arena_release(&arena);
    return count;
}

/* Unless a setting changed, the quantities stay where they are: screens and the search point at them. */
static void settle(struct job *job, bool has_settings)
{
    if (has_settings)
        data_settle(&job->data, job->options);
    for (size_t i = 0; !has_settings && i < job->data.machines.count; i++)
        machine_apply_notes(job->data.machines.items[i], &job->data.arena, &job->data.settings);
}

static void copy_edits(struct arena *arena, struct edits *edits)
{
    for (size_t i = 0; i < edits->count; i++)
        edits->items[i] = edit_copy(arena, &edits->items[i]);
}

/* Merges the edits into the cache, and shows the result. */
static bool apply_to_cache(struct job *job, struct db *cache, struct edits *edits, struct diag *diag)
{
    if (!db_edit(cache, job->arena, edits, diag))
        return false;
    for (size_t i = 0; i < edits->count; i++)
        settings_put(&job->data.settings, &job->data.arena, &edits->items[i].after);
    return true;
}

static void apply_in_memory(const struct journal *journal, struct data *data, struct edits *edits)
{
    edits_apply(&data->arena, edits, &data->settings);
    copy_edits(journal->job->arena, edits);
}

static bool apply(const struct journal *journal, struct edit *edit, struct diag *diag)
{
    struct job *job = journal->job;
    struct edits one = {edit, 1, 1};
    bool ok = true;
    if (stores_at_once(journal)) {
        const char *path = cache_path(job->arena, job->options, diag);
        struct db *cache = path ? cache_create(path, diag) : NULL;
        ok = cache && apply_to_cache(job, cache, &one, diag);
        db_close(cache);
    } else {
        apply_in_memory(journal, &job->data, &one);
    }
    if (!ok)
        return false;
    settle(job, edit->after.setting.key != NULL);
    diag_set(diag, NOWHERE, "%s", edit->conflict ? edit->conflict : "");
    return true;
}

/* Brings the recovery file up to date after the `latest` edits. A failure is added to the message. */
static bool protect(struct journal *journal, const struct edits *latest, struct diag *message)
{
    struct job *job = journal->job;
    struct recovery_file fresh = {0};
    struct diag why;
    bool ok = true;
    if (!count_unsaved(journal)) {
        recovery_remove(&journal->recovery);
    } else if (journal->recovery.path && !journal->recovery_is_behind) {
        ok = recovery_append(&journal->recovery, latest, &why);
    } else {
        ok = recovery_create(job->arena, journal->origin, &job->data, &fresh, &why) &&
             recovery_append(&fresh, &journal->edits, &why);
        recovery_remove(ok ? &journal->recovery : &fresh);
        journal->recovery = ok ? fresh : journal->recovery;
    }
    journal->recovery_is_behind = !ok;
    if (!ok)
        diag_set(message, NOWHERE, "%s%sUntil S saves, a hang-up loses this edit: %s",
                 arena_copy(job->arena, message->text), *message->text ? " " : "", why.text);
    return ok;
}

static bool amend(void *context, const struct annotation *annotation, struct diag *diag)
{
    struct journal *journal = context;
    struct edit edit = edit_of(&journal->job->data.settings, annotation);
    edit = edit_copy(journal->job->arena, &edit);
    if (!apply(journal, &edit, diag))
        return false;
    if (!edit.conflict || !annotations_agree(&edit.before, &edit.after))
        *PUSH(journal->job->arena, &journal->edits) = edit;
    protect(journal, &(struct edits){&edit, 1, 1}, diag);
    return true;
}

static bool undo(void *context, struct annotation *undone, struct diag *diag)
{
    struct journal *journal = context;
    if (!journal->edits.count)
        return FAIL(diag, NOWHERE, "There is nothing to undo. T lists earlier notes and settings.");
    struct edit inverse = edit_inverse(&journal->edits.items[journal->edits.count - 1]);
    if (!apply(journal, &inverse, diag))
        return false;
    *undone = journal->edits.items[--journal->edits.count].after;
    protect(journal, &(struct edits){&inverse, 1, 1}, diag);
    return true;
}

/* Takes the unsaved edits out of what is shown, but not out of the journal. */
static void unwind(const struct journal *journal)
{
    struct data *data = &journal->job->data;
    for (size_t i = journal->edits.count; i-- > 0;)
        settings_put(&data->settings, &data->arena, &journal->edits.items[i].before);
}

/* Makes the unsaved edits in data that lacks them, and returns their conflicts. If another program has
 * changed one of their places, the edits of each place become one. */
static const char *reapply(struct journal *journal, struct data *data)
{
    if (edits_are_stale(&journal->edits, &data->settings)) {
        journal->edits = edits_combined(journal->job->arena, &journal->edits);
        journal->recovery_is_behind = true;
    }
    apply_in_memory(journal, data, &journal->edits);
    return edits_conflicts(&data->arena, &journal->edits);
}

/* A fault in the cache is left for the next write to report. */
static bool read_cached_settings(const struct journal *journal, struct arena *arena,
                                 struct settings *settings)
{
    const struct job *job = journal->job;
    struct diag unused;
    if (job->data.is_cache)
        return db_read_settings(job->data.db, arena, settings, &unused);
    const char *path = cache_path(arena, job->options, &unused);
    struct db *cache = path ? db_open(path, DB_READ, &unused) : NULL;
    const bool ok = cache && db_read_settings(cache, arena, settings, &unused);
    db_close(cache);
    return ok;
}

/* As data_open() would find them now: the cache's, and over them those of any bundle among the PATHs. */
static bool read_notes(const struct journal *journal, struct arena *arena, struct notes *notes)
{
    struct settings cached, brought = {0};
    struct diag unused;
    if (!read_cached_settings(journal, arena, &cached) ||
        (!stores_at_once(journal) && !db_read_settings(journal->job->data.db, arena, &brought, &unused)))
        return false;
    for (size_t i = 0; i < brought.notes.count; i++)
        settings_put(&cached, arena, &(struct annotation){.note = brought.notes.items[i]});
    *notes = cached.notes;
    return true;
}

/* The demo and a bundle that is not saved show nothing of the cache. */
static bool refresh_notes(void *context, struct diag *conflicts)
{
    struct journal *journal = context;
    struct data *data = &journal->job->data;
    struct arena arena = {0};
    struct notes notes;
    if (journal->origin->archive || (data->is_read_only && !journal->is_saved))
        return false;
    const bool is_read = read_notes(journal, &arena, &notes);
    if (holds_unsaved(journal))
        unwind(journal);
    const bool has_changed = is_read && !notes_agree(&notes, &data->settings.notes);
    if (has_changed) {
        data->settings.notes = notes;
        arena_adopt(&data->arena, &arena);
    }
    arena_release(&arena);
    diag_set(conflicts, NOWHERE, "%s", holds_unsaved(journal) ? reapply(journal, data) : "");
    if (has_changed)
        settle(journal->job, false);
    return has_changed;
}

void journal_replay(struct journal *journal, struct data *data)
{
    struct settings cached;
    if (!stores_at_once(journal)) {
        const char *conflicts = reapply(journal, data);
        if (*conflicts)
            data_notice(data, "%s", conflicts);
    } else if (journal->is_saved && read_cached_settings(journal, &data->arena, &cached)) {
        data->settings.notes = cached.notes;
        for (size_t i = 0; i < journal->edits.count; i++) {
            const struct annotation stored = settings_at(&cached, &journal->edits.items[i].after);
            settings_put(&data->settings, &data->arena, &stored);
        }
    }
    data_settle(data, journal->job->options);
}

/* Columns are held under names of their own, so their files are read again. */
static bool store_columns(const struct journal *journal, struct db *cache, struct diag *diag)
{
    struct data data = {.db = cache, .is_quiet = true};
    struct intake intake = {.data = &data, .store.merge = MERGE_UNSTATED};
    const struct origin files = {.paths = columns_paths(&data.arena, journal->origin)};
    bool ok = true;
    for (size_t i = 0; ok && i < files.paths.count; i++)
        if (is_stream(files.paths.items[i]))
            ok = FAIL(diag, NOWHERE, "Your edits are saved, but not the runs: a pipe cannot be read again.");
    ok = ok &&
         (data_import(&intake, &files, &journal->job->options->reading) || FAIL(diag, NOWHERE, "Cancelled."));
    if (ok && data.bad_files)
        ok = FAIL(diag, NOWHERE, "Your edits are saved, but not all runs: %s",
                  data.notices.items[data.notices.count - 1]);
    arena_release(&data.arena);
    return ok;
}

/* From here on, an undo leads back to what the cache held. */
static bool store_edits(struct journal *journal, struct db *cache, struct diag *diag)
{
    struct job *job = journal->job;
    struct edits edits = edits_combined(job->arena, &journal->edits);
    if (!apply_to_cache(job, cache, &edits, diag))
        return false;
    journal->edits = edits;
    journal->is_saved = true;
    recovery_remove(&journal->recovery);
    return true;
}

/* A repeated save merges a bundle's notes again, which brings back what the saved edits removed from them.
 * Whatever returns in this way is removed once more. */
static bool store_runs(const struct journal *journal, struct db *cache, struct diag *diag)
{
    struct job *job = journal->job;
    struct settings stored;
    struct edits repairs = {0};
    if (journal->is_saved && !db_read_settings(cache, job->arena, &stored, diag))
        return false;
    for (size_t i = 0; journal->is_saved && i < journal->edits.count; i++) {
        const struct annotation *replaced = &journal->edits.items[i].before;
        *PUSH(job->arena, &repairs) =
            (struct edit){.before = *replaced, .after = settings_at(&stored, replaced), .is_undo = true};
    }
    return db_merge(cache, &(struct store){.merge = MERGE_APPEND}, job->data.db, NULL, diag) &&
           (!repairs.count || db_edit(cache, job->arena, &repairs, diag));
}

static bool store_all(struct journal *journal, struct db *cache, struct diag *diag)
{
    const struct data *data = &journal->job->data;
    const bool has_columns = data->machines.count && data->machines.items[0]->basis == BY_COLUMN;
    return (has_columns || store_runs(journal, cache, diag)) &&
           (journal->is_saved || store_edits(journal, cache, diag)) &&
           (!has_columns || store_columns(journal, cache, diag));
}

static bool save_to(struct journal *journal, const char *path, struct diag *diag)
{
    if (journal->job->data.is_read_only && paths_meet(path, journal->origin->paths.items[0]))
        return FAIL(diag, NOWHERE, "This is the cache, opened read-only; start benchtop without naming it.");
    struct db *cache = cache_create(path, diag);
    const bool ok = cache && store_all(journal, cache, diag);
    db_close(cache);
    if (ok)
        diag_set(diag, NOWHERE, "Saved in %s; further edits go there at once.", path);
    return ok;
}

static enum saving save(void *context, struct diag *outcome)
{
    struct journal *journal = context;
    struct job *job = journal->job;
    if (journal->origin->archive || job->data.is_cache) {
        diag_set(outcome, NOWHERE,
                 job->data.is_cache ? "This is the cache: everything is stored at once."
                                    : "The demo stores nothing.");
        return job->data.is_cache ? SAVED : NOT_SAVED;
    }
    const bool was_saved = journal->is_saved;
    const char *path = cache_path(job->arena, job->options, outcome);
    const bool ok = path && save_to(journal, path, outcome);
    const char *conflicts =
        journal->is_saved && !was_saved ? edits_conflicts(job->arena, &journal->edits) : "";
    settle(job, *conflicts);
    if (!*conflicts)
        return ok ? SAVED : NOT_SAVED;
    diag_set(outcome, NOWHERE, "%s %s", ok ? "Saved." : arena_copy(job->arena, outcome->text), conflicts);
    return SAVED_WITH_CONFLICTS;
}

static bool has_edited_settings(const struct journal *journal)
{
    for (size_t i = 0; i < journal->edits.count; i++)
        if (journal->edits.items[i].after.setting.key)
            return true;
    return false;
}

/* Each file is merged on its own, since two explorers may have edited the same note. */
static enum recovered recover(void *context, struct diag *conflicts)
{
    struct journal *journal = context;
    struct job *job = journal->job;
    const struct recovery_files files = holds_unsaved(journal)
                                            ? recovery_claim(job->arena, journal->origin, &job->data)
                                            : (struct recovery_files){0};
    for (size_t i = 0; i < files.count; i++) {
        struct edits edits = edits_combined(job->arena, &files.items[i].edits);
        apply_in_memory(journal, &job->data, &edits);
        for (size_t j = 0; j < edits.count; j++)
            *PUSH(job->arena, &journal->edits) = edits.items[j];
    }
    diag_set(conflicts, NOWHERE, "%s", edits_conflicts(job->arena, &journal->edits));
    const bool is_protected = protect(journal, &journal->edits, conflicts);
    for (size_t i = 0; i < files.count; i++)
        (is_protected ? recovery_remove : recovery_close)(&files.items[i]);
    if (!journal->edits.count)
        return RECOVERED_NOTHING;
    const bool has_settings = has_edited_settings(journal);
    settle(job, has_settings);
    return has_settings ? RECOVERED_SETTINGS : RECOVERED_ONLY_NOTES;
}

static void discard(void *context)
{
    struct journal *journal = context;
    if (!holds_unsaved(journal))
        return;
    unwind(journal);
    journal->edits.count = 0;
    recovery_remove(&journal->recovery);
    settle(journal->job, true);
}

static void close_journal(void *context)
{
    recovery_close(&((struct journal *)context)->recovery);
}

struct keeper journal_keeper(struct journal *journal)
{
    return (struct keeper){journal, amend,   undo,    refresh_notes, count_unsaved,
                           save,    recover, discard, close_journal};
}
