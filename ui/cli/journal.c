#include "ui/cli/journal.h"

#include "db/merge.h"
#include "db/settings.h"
#include "ui/cli/columns.h"

static bool store(const struct journal *journal, const struct amendment *amendment, struct diag *diag)
{
    struct job *job = journal->job;
    if (!job->data.is_cache && !journal->is_saved)
        return true;
    const char *path = cache_path(job->arena, job->options, diag);
    struct db *cache = path ? cache_create(path, diag) : NULL;
    const bool ok = cache && db_amend(cache, amendment, 1, diag);
    db_close(cache);
    return ok;
}

/* Returns its inverse. All texts are copied, since the journal outlives a reload. */
static struct amendment apply(const struct journal *journal, const struct amendment *amendment)
{
    struct job *job = journal->job;
    const struct amendment inverse = settings_amend(&job->data.settings, &job->data.arena, amendment);
    data_settle(&job->data, job->options);
    return amendment_copy(job->arena, &inverse);
}

/* Another program may have written the note since it was read. What the user left alone then stays as that
 * has it. */
static void catch_up(const struct journal *journal, struct note *edited)
{
    struct job *job = journal->job;
    struct settings stored;
    struct diag unused; /* storing will fail too, and say why */
    if (!job->data.is_cache || !db_read_settings(job->data.db, job->arena, &stored, &unused))
        return;
    const struct note seen = notes_at(&job->data.settings.notes, edited),
                      fresh = notes_at(&stored.notes, edited);
    edited->state = edited->state == seen.state ? fresh.state : edited->state;
    edited->text = text_equal(edited->text, seen.text) ? fresh.text : edited->text;
    edited->link = text_equal(edited->link, seen.link) ? fresh.link : edited->link;
    settings_amend(&job->data.settings, &job->data.arena, &(struct amendment){.note = fresh});
}

static bool amend(void *context, const struct amendment *amendment, struct diag *diag)
{
    struct journal *journal = context;
    struct amendment made = amendment_copy(journal->job->arena, amendment);
    if (!made.setting.key)
        catch_up(journal, &made.note);
    if (!store(journal, &made, diag))
        return false;
    const struct amendment inverse = apply(journal, &made);
    *PUSH(journal->job->arena, &journal->edits) = (struct edit){made, inverse};
    return true;
}

static bool undo(void *context, struct amendment *undone, struct diag *diag)
{
    struct journal *journal = context;
    if (!journal->edits.count)
        return FAIL(diag, NOWHERE, "There is nothing to undo. T lists earlier notes and settings.");
    const struct amendment *inverse = &journal->edits.items[journal->edits.count - 1].inverse;
    if (!store(journal, inverse, diag))
        return false;
    apply(journal, inverse);
    *undone = journal->edits.items[--journal->edits.count].made;
    return true;
}

/* The demo is for trying things out. */
static size_t count_unsaved(void *context)
{
    const struct journal *journal = context;
    return journal->job->data.is_cache || journal->is_saved || journal->origin->archive
               ? 0
               : journal->edits.count;
}

/* Columns are held under names of their own, so their files are read again. */
static bool store_columns(const struct journal *journal, struct db *cache, struct diag *diag)
{
    struct data data = {.db = cache, .is_quiet = true};
    struct intake intake = {.data = &data, .store.merge = MERGE_UNSTATED};
    const struct origin files = {.paths = columns_paths(&data.arena, journal->origin)};
    bool ok =
        data_import(&intake, &files, &journal->job->options->reading) || FAIL(diag, NOWHERE, "Cancelled.");
    if (ok && data.bad_files)
        ok = FAIL(diag, NOWHERE, "Your edits are saved, but not all runs: %s",
                  data.notices.items[data.notices.count - 1]);
    arena_release(&data.arena);
    return ok;
}

static bool store_all(struct journal *journal, struct db *cache, struct diag *diag)
{
    const struct data *data = &journal->job->data;
    const bool has_columns = data->machines.items[0]->basis == BY_COLUMN;
    struct amendment *all = NEW(journal->job->arena, struct amendment, journal->edits.count);
    for (size_t i = 0; i < journal->edits.count; i++)
        all[i] = journal->edits.items[i].made;
    journal->is_saved =
        (has_columns || db_merge(cache, &(struct store){.merge = MERGE_APPEND}, data->db, NULL, diag)) &&
        db_amend(cache, all, journal->edits.count, diag);
    return journal->is_saved && (!has_columns || store_columns(journal, cache, diag));
}

static bool save(void *context, struct diag *diag)
{
    struct journal *journal = context;
    struct job *job = journal->job;
    if (journal->origin->archive)
        return FAIL(diag, NOWHERE, "The demo stores nothing.");
    if (job->data.is_cache) {
        diag_set(diag, NOWHERE, "This is the cache: everything is stored at once.");
        return true;
    }
    const char *path = cache_path(job->arena, job->options, diag);
    if (job->data.is_read_only && paths_meet(path, journal->origin->paths.items[0]))
        return FAIL(diag, NOWHERE, "This is the cache, opened read-only; start benchtop without naming it.");
    struct db *cache = path ? cache_create(path, diag) : NULL;
    const bool ok = cache && store_all(journal, cache, diag);
    db_close(cache);
    if (ok)
        diag_set(diag, NOWHERE, "Saved in %s; further edits go there at once.", path);
    return ok;
}

struct keeper journal_keeper(struct journal *journal)
{
    return (struct keeper){journal, amend, undo, count_unsaved, save};
}

void journal_replay(const struct journal *journal, struct data *data)
{
    for (size_t i = 0; !data->is_cache && i < journal->edits.count; i++)
        settings_amend(&data->settings, &data->arena, &journal->edits.items[i].made);
    data_settle(data, journal->job->options);
}
