#include "ui/workspace/open.h"

#include <string.h>

#include "db/merge/open_foreign.h"
#include "db/read/catalog.h"
#include "db/read/profile_files.h"
#include "db/write/settings.h"
#include "src/base/heap.h"
#include "src/base/path.h"
#include "src/import/formats.h"
#include "ui/workspace/bookmarked_columns.h"
#include "ui/workspace/command_columns.h"
#include "ui/workspace/compare_sources.h"
#include "ui/workspace/edits.h"
#include "ui/workspace/import.h"

/* Warns if only the listing of a folder made the last order the newest: fast.csv is listed before slow.csv,
 * whichever was measured first. */
static void warn_of_listing_order(struct workspace *workspace, const struct machine *machine)
{
    if (machine->basis != BY_IMPORT || machine->order_count < 2)
        return;
    const struct order *last = &machine->orders[machine->order_count - 1];
    const char *source = last->runs->source, *source_before = last[-1].runs->source;
    if (!text_equal(source, source_before) && !texts_have(&workspace->input.paths, source) &&
        texts_have(&workspace->sources, source) && !compare_old_and_new_names(source_before, source))
        workspace_notice(
            workspace,
            "\"%s\" is taken to follow \"%s\" only because of where its file lies or when it was written; "
            "name the files oldest first, or say --current and --previous",
            last->label, last[-1].label);
}

/* Warns if a machine's commits came in alphabetical order, as a shell's wildcard or a sorted archive lists
 * them. Two commits do so by chance half of the time, and three only once in six, so the warning starts at
 * three. */
static void warn_of_sorted_hashes(struct workspace *workspace, const struct machine *machine)
{
    enum { MIN_ORDERS = 3 };
    bool is_sorted = machine->basis == BY_IMPORT && machine->order_count >= MIN_ORDERS;
    for (size_t i = 0; is_sorted && i < machine->order_count; i++)
        is_sorted = hash_in_label(&workspace->arena, machine->orders[i].label) &&
                    (!i || strcmp(machine->orders[i - 1].label, machine->orders[i].label) < 0);
    if (is_sorted)
        workspace_notice(
            workspace,
            "the commits of %s have no dates and came in alphabetical order, so %s may not be the newest; "
            "`benchtop import --git DIR` sorts them by ancestry",
            machine->name, machine->orders[machine->order_count - 1].label);
}

/* Imports the input, reads its machines and warns of a guessed newest order. Fails if nothing was stored,
 * or if a named path could not be read. */
static bool load_history(struct workspace *workspace, struct diag *diag)
{
    struct import_target target = {.workspace = workspace, .store.merge = MERGE_BY_PATH};
    if (!import_input(&target, &workspace->input, &workspace->options.reading))
        return FAIL(diag, NOWHERE, "interrupted");
    if (!import_check_paths_read(workspace, diag))
        return false;
    if (!target.store.counts.runs && !target.store.counts.profile_files)
        return import_fail_no_runs(workspace, diag);
    if (!db_read_machines(workspace->db, &workspace->arena, &workspace->machines, diag))
        return false;
    for (size_t i = 0; !workspace->options.is_current_stated && i < workspace->machines.count; i++)
        warn_of_listing_order(workspace, workspace->machines.items[i]);
    return true;
}

static bool load_in_memory(struct workspace *workspace, bool as_columns, struct diag *diag)
{
    workspace->db = db_open_in_memory(diag);
    return workspace->db && (as_columns ? load_columns : load_history)(workspace, diag);
}

/* Loads two paths as columns if they hold an order each, and otherwise as a history. Only their content
 * tells, so they are first read as columns; after any failure but a cancel, the import starts again. */
static bool load_columns_or_history(struct workspace *workspace, struct diag *diag)
{
    workspace->defers_notices = true;
    const bool are_columns = load_in_memory(workspace, true, diag);
    workspace->defers_notices = false;
    for (size_t i = 0; are_columns && workspace->listener->notice && i < workspace->notices.count; i++)
        workspace->listener->notice(workspace->notices.items[i]);
    if (are_columns || workspace->was_interrupted)
        return are_columns;
    const struct input_spec input = workspace->input;
    workspace_close(workspace);
    workspace->input = input;
    return load_in_memory(workspace, false, diag);
}

/* Reads the cache's settings into the workspace. Files can do without them, so a failure is a notice. */
static void read_cached_settings(struct workspace *workspace)
{
    struct diag diag;
    if (!cache_path(&workspace->arena, workspace->options.cache, &diag))
        return;
    struct db *cache = workspace_connect_cache(workspace, DB_READ, &diag);
    if (!cache || !db_read_settings(cache, &workspace->arena, &workspace->settings, &diag))
        workspace_notice(workspace, "no settings apply: %s", diag.text);
    db_close(cache);
}

/* Imports the input into memory and reads the settings: the cache's (not for the demo), then any bundles'. */
static bool open_files(struct workspace *workspace, struct diag *diag)
{
    const enum input_mode mode = workspace->input.mode;
    struct arena *arena = &workspace->arena;
    struct settings bundled;
    const bool ok = mode == READ_AS_EITHER ? load_columns_or_history(workspace, diag)
                                           : load_in_memory(workspace, mode == READ_AS_COLUMNS, diag);
    if (!ok || !db_read_settings(workspace->db, arena, &bundled, diag))
        return false;
    if (workspace->input.paths.count)
        read_cached_settings(workspace);
    for (size_t i = 0; i < bundled.count; i++)
        settings_put(&workspace->settings, arena, &(struct annotation){.setting = bundled.items[i]});
    for (size_t i = 0; i < bundled.notes.count; i++)
        settings_put(&workspace->settings, arena, &(struct annotation){.note = bundled.notes.items[i]});
    return true;
}

/* Opens the cache or a lone bundle where it lies, and reads its settings and machines. */
static bool open_database(struct workspace *workspace, struct diag *diag)
{
    const char *bundle = workspace->is_bundle ? workspace->input.paths.items[0] : NULL;
    if (bundle)
        *PUSH(&workspace->arena, &workspace->sources) = bundle;
    workspace->db = bundle ? db_open_bundle(bundle, diag) : workspace_connect_cache(workspace, DB_READ, diag);
    return workspace->db && db_read_settings(workspace->db, &workspace->arena, &workspace->settings, diag) &&
           db_read_machines(workspace->db, &workspace->arena, &workspace->machines, diag);
}

bool workspace_open(struct workspace *workspace, const struct input_spec *input, struct diag *diag)
{
    const struct format *stated = workspace->options.reading.format;
    heap_prefer_huge_pages();
    workspace->input = *input;
    workspace->is_cache =
        input->mode == READ_AS_HISTORY && !input->paths.count && !workspace_is_demo(workspace);
    workspace->is_bundle = input->mode == READ_AS_HISTORY && input->paths.count == 1 &&
                           (!stated || stated == &sqlite_format) && db_is_bundle(input->paths.items[0]);
    if (!(workspace->is_cache || workspace->is_bundle ? open_database : open_files)(workspace, diag) ||
        !db_read_profile_files(workspace->db, &workspace->arena, &workspace->profile_files, diag))
        return false;
    if (workspace->is_bundle && !workspace->machines.count && !workspace->profile_files.count)
        return FAIL(diag, WHOLE_FILE(input->paths.items[0]), "holds no runs");
    if (workspace->is_bundle && input->restores_columns && !restore_bookmarked_columns(workspace, diag))
        return false;
    workspace_apply_settings(workspace);
    const bool guesses_newest = !workspace->options.is_current_stated && !workspace->columns;
    for (size_t i = 0; guesses_newest && i < workspace->machines.count; i++)
        warn_of_sorted_hashes(workspace, workspace->machines.items[i]);
    return true;
}

bool workspace_reload(struct workspace *workspace, struct diag *diag)
{
    for (size_t i = 0; i < workspace->input.paths.count; i++)
        if (is_stream(workspace->input.paths.items[i]))
            return FAIL(diag, NOWHERE, "a pipe cannot be read again");
    struct workspace fresh = {.options = workspace->options, .listener = workspace->listener};
    if (!workspace_open(&fresh, &workspace->input, diag) ||
        (workspace->columns == COLUMNS_OF_COMMANDS && !commands_to_columns(&fresh, diag))) {
        workspace_close(&fresh);
        return false;
    }
    fresh.revision += workspace->revision;
    fresh.edit_log = workspace->edit_log;
    workspace->edit_log = (struct edit_log){0};
    workspace_close(workspace);
    *workspace = fresh;
    workspace_replay_edits(workspace);
    return true;
}
