#include "ui/workspace/import.h"

#include <string.h>

#include "db/merge/merge.h"
#include "db/merge/open_foreign.h"
#include "db/placement/builds.h"
#include "db/placement/placement.h"
#include "db/read/catalog.h"
#include "src/base/path.h"
#include "src/import/import.h"

/* Sets `found_history` if the run is at another order than its machine's first run. Labels of which one
 * starts the other may abbreviate the same commit, so they do not count as different. */
static void detect_history(struct import_target *target, const struct run *run)
{
    struct arena *arena = &target->workspace->arena;
    const uint32_t machine = intern(arena, &target->machines, run->machine);
    if (machine == target->first_orders.count)
        *PUSH(arena, &target->first_orders) = arena_copy(arena, run->order);
    const char *first = target->first_orders.items[machine];
    if (!starts_with(first, run->order) && !starts_with(run->order, first))
        target->found_history = true;
}

/* Adapts a run to the import's purpose, and for `stops_at_history` detects a history. A comparison shows
 * neither the machine nor the order of a column, so both become parameters. Earlier runs, and a column's runs
 * whose order is only a file name, get the empty order, and so stay in the sequence of storing. */
static void prepare_run(struct import_target *target, struct arena *arena, struct run *run)
{
    if (target->purpose == IMPORT_COLUMN) {
        *PUSH(arena, &run->parameters) = (struct parameter){SCOPE_MACHINE, "machine", run->machine};
        if (!run->order_is_file_name)
            *PUSH(arena, &run->parameters) = (struct parameter){SCOPE_RUN, "order", run->order};
    }
    if (target->purpose == IMPORT_EARLIER_RUNS ||
        (target->purpose == IMPORT_COLUMN && run->order_is_file_name))
        run->order = "";
    else if (target->stops_at_history)
        detect_history(target, run);
}

/* The batch with prepared copies of its runs, whose machines join `column_machines`. Its profiles keep the
 * orders of the original runs. */
static struct batch prepare_batch(struct import_target *target, struct arena *arena, struct batch batch)
{
    struct workspace *workspace = target->workspace;
    struct run **runs = NEW(arena, struct run *, batch.runs.count);
    for (size_t i = 0; i < batch.runs.count; i++) {
        runs[i] = memcpy(NEW(arena, struct run, 1), batch.runs.items[i], sizeof(struct run));
        runs[i]->parameters.capacity = runs[i]->parameters.count; /* so that parameters are added to a copy */
        prepare_run(target, arena, runs[i]);
        if (!texts_have(&workspace->column_machines, runs[i]->machine))
            *PUSH(&workspace->arena, &workspace->column_machines) =
                arena_copy(&workspace->arena, runs[i]->machine);
    }
    batch.runs.items = runs;
    return batch;
}

/* Records that `source` was read, and opens the cache if the workspace has no database yet. */
static bool begin_file(struct workspace *workspace, const char *source, struct diag *diag)
{
    *PUSH(&workspace->arena, &workspace->sources) = arena_copy(&workspace->arena, source);
    workspace->db = workspace->db ? workspace->db : workspace_connect_cache(workspace, DB_WRITE, diag);
    return workspace->db != NULL;
}

bool import_batch(struct import_target *target, const struct batch *batch, struct diag *diag)
{
    struct workspace *workspace = target->workspace;
    struct arena arena = {0};
    const struct batch prepared =
        target->purpose == IMPORT_HISTORY ? *batch : prepare_batch(target, &arena, *batch);
    const bool ok = target->found_history || (begin_file(workspace, batch->source, diag) &&
                                              db_store(workspace->db, &target->store, &prepared, diag));
    if (workspace->is_cache && (!workspace->db || db_is_unusable(workspace->db)))
        target->has_cache_failed = true;
    arena_release(&arena);
    return ok;
}

static bool import_batch_hook(void *context, const struct batch *batch, struct diag *diag)
{
    struct import_target *target = context;
    for (size_t i = 0; target->compared_cache && i < batch->runs.count; i++)
        if (!db_adopt_machine_of_build(target->compared_cache, &target->workspace->arena, batch->format,
                                       batch->runs.items[i], diag))
            return false;
    return import_batch(target, batch, diag);
}

static void add_notice(void *target, const char *text)
{
    workspace_notice(((struct import_target *)target)->workspace, "%s", text);
}

/* False once the user has cancelled, which is remembered in the workspace's `was_interrupted`. */
static bool may_continue(void *context)
{
    struct workspace *workspace = context;
    workspace->was_interrupted = workspace->was_interrupted || workspace->listener->is_cancelled();
    return !workspace->was_interrupted;
}

/* Passes the progress to the listener. False, to stop, after a cancel, a failed cache or `found_history`. */
static bool report_progress(void *context, const char *path, size_t size, double done)
{
    const struct import_target *target = context;
    if (target->workspace->listener->progress)
        target->workspace->listener->progress(path, size, done);
    return may_continue(target->workspace) && !target->has_cache_failed && !target->found_history;
}

/* An SQLite file that is being merged. */
struct merge_context {
    struct import_target *target;
    const struct file *file;
};

/* Prepares a run that is about to be merged, and reports progress. False if the merge is to stop. */
static bool admit_merged_run(void *context, struct arena *arena, struct run *run, double done)
{
    const struct merge_context *merge = context;
    const struct file *file = merge->file;
    prepare_run(merge->target, arena, run);
    return report_progress(merge->target, file->path, 0,
                           file->progress_start + done * (file->progress_end - file->progress_start));
}

static void add_merge_notice(void *merge, const char *text)
{
    add_notice(((struct merge_context *)merge)->target, text);
}

/* The names of the user's machines that the workspace's database lacks: the machines of other columns and of
 * the cache. A cache that cannot be read is reported later, when its settings are read. */
static struct texts machines_outside_database(struct workspace *workspace)
{
    struct texts names = workspace->column_machines;
    struct machines machines = {0};
    struct diag unused;
    struct db *cache = workspace->is_cache ? NULL : workspace_connect_cache(workspace, DB_READ, &unused);
    names.capacity = names.count; /* so that names are added to a copy */
    if (cache && db_read_machines(cache, &workspace->arena, &machines, &unused))
        for (size_t i = 0; i < machines.count; i++)
            *PUSH(&workspace->arena, &names) = machines.items[i]->name;
    db_close(cache);
    return names;
}

/* Whether `file` is the cache and must be refused. The cache may be named as an input, but is never read as
 * part of a folder, nor into itself. */
static bool is_cache_itself(struct workspace *workspace, const struct file *file)
{
    struct diag unused;
    return file->is_in_place && (file->is_member || workspace->is_cache) &&
           is_same_file(cache_path(&workspace->arena, workspace->options.cache, &unused), file->path);
}

/* Stores the contents of an SQLite file: a bundle, another cache or LNT's database. */
static enum merge_result merge_file(void *context, const struct file *file, struct diag *diag)
{
    struct import_target *target = context;
    struct workspace *workspace = target->workspace;
    if (is_cache_itself(workspace, file)) {
        diag_set(diag, WHOLE_FILE(file->path), "that is the cache itself; --db names another to import into");
        return MERGE_UNRECOGNISED;
    }
    bool is_unknown;
    struct db *from = db_open_foreign(file, &is_unknown, diag);
    if (!from)
        return is_unknown ? MERGE_UNRECOGNISED : MERGE_FAILED;
    if (target->options->machine_by.count) {
        diag_set(diag, WHOLE_FILE(file->path),
                 "--machine-by does not apply to a database, whose machines stay as they are");
        db_close(from);
        return MERGE_FAILED;
    }
    const struct merge_options options = {.machine = target->options->machine,
                                          .order = target->options->order,
                                          .applies_settings = workspace->options.applies_settings,
                                          .own_machines = machines_outside_database(workspace),
                                          .is_column = target->purpose == IMPORT_COLUMN,
                                          .context = &(struct merge_context){target, file},
                                          .before_run = admit_merged_run,
                                          .notice = add_merge_notice};
    const bool ok = begin_file(workspace, file->path, diag) &&
                    db_merge(workspace->db, &target->store, from, &options, diag);
    db_close(from);
    return ok ? MERGE_STORED : MERGE_FAILED;
}

/* The fields that name an order in the stored LNT schemas. A database that cannot be read fails the import
 * later, with its own message. */
static struct texts stored_lnt_order_fields(struct workspace *workspace)
{
    struct texts fields = {0};
    struct schemas schemas;
    struct diag unused;
    if (workspace->db && db_read_schemas(workspace->db, &workspace->arena, &schemas, &unused))
        for (size_t i = 0; i < schemas.count; i++)
            texts_add_once(&workspace->arena, &fields, schemas.items[i].order_fields);
    return fields;
}

/* Completes the choice of machine and order for a history's runs, unless the import was cut short, and adds
 * the notices about that choice. A failure is a notice too, and counts in `bad_files`. */
static void finish_placement(struct import_target *target)
{
    struct workspace *workspace = target->workspace;
    const struct placement *placement = target->store.placement;
    struct diag diag;
    if (!placement || !workspace->db || target->has_cache_failed || !may_continue(workspace))
        return;
    if (!db_finish_placement(workspace->db, &target->store, &diag)) {
        workspace_notice(workspace, "%s", diag.text);
        workspace->bad_files++;
        return;
    }
    for (size_t i = 0; i < placement->notices.count; i++)
        workspace_notice(workspace, "%s", placement->notices.items[i]);
}

bool import_input(struct import_target *target, const struct input_spec *input,
                  const struct import_options *options)
{
    struct workspace *workspace = target->workspace;
    const struct workspace_listener *listener = workspace->listener;
    struct importer importer = {
        .arena = &workspace->arena,
        .options = options,
        .order_fields = stored_lnt_order_fields(workspace),
        .expected = workspace->expected,
        .hooks = {target, import_batch_hook, add_notice, add_notice, report_progress, merge_file}};
    struct placement placement = {&workspace->arena, .is_machine_stated = options->machine,
                                  .is_order_stated = options->order};
    target->options = options;
    target->store.placement = target->purpose == IMPORT_HISTORY ? &placement : NULL;
    target->store.separates_builds = !options->machine;
    if (workspace->is_cache && workspace->db)
        db_set_cancel_check(workspace->db, may_continue, workspace);
    if (listener->import_begins)
        listener->import_begins();
    if (input->archive)
        import_bytes(&importer, "samples", input->archive, input->archive_size);
    import_paths(&importer, input->paths.items, input->paths.count);
    finish_placement(target);
    if (listener->import_ends)
        listener->import_ends();

    target->store.placement = NULL;
    target->store.separates_builds = false;
    target->files += importer.stored;
    workspace->expected = importer.expected;
    workspace->bad_files += importer.failed;
    if (!workspace->unread_path_error)
        workspace->unread_path_error = importer.unread_path_error;
    return may_continue(workspace);
}

bool import_check_paths_read(const struct workspace *workspace, struct diag *diag)
{
    return !workspace->unread_path_error ||
           FAIL(diag, NOWHERE, "%s", workspace->listener->notice ? "" : workspace->unread_path_error);
}

bool import_fail_no_runs(const struct workspace *workspace, struct diag *diag)
{
    if (workspace->bad_files)
        return FAIL(diag, NOWHERE, "%s", workspace->listener->notice ? "" : workspace->notices.items[0]);
    return FAIL(diag, NOWHERE, "that holds no runs; if it is a suite's schema, name its reports too");
}
