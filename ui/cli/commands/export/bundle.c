#include "ui/cli/commands/export/bundle.h"

#include <unistd.h>

#include "db/file_kind.h"
#include "db/merge/merge.h"
#include "db/merge/open_foreign.h"
#include "db/write/bundle.h"
#include "ui/cli/messages.h"
#include "ui/cli/output.h"

static bool is_selected(const void *selection, const char *test, const struct metric *metric)
{
    return selection_matches(selection, test, metric);
}

static bool show_progress(void *context, struct arena *arena, struct run *run, double done)
{
    (void)context, (void)arena;
    progress_show(run->machine, 0, done);
    return true;
}

/* Copies the selected part of the workspace, and counts it in `store`. Fails if that copies nothing. */
static bool copy_into_bundle(struct job *job, const struct run_list *runs,
                             const struct profile_file_entries *profile_files, struct db *bundle,
                             struct import_state *store, struct diag *diag)
{
    const struct options *options = job->options;
    const bool selects = options->filter.text || options->selection.metrics.count;
    const struct merge_subset subset = {runs->items, runs->count, selects ? is_selected : NULL,
                                        &options->selection, *profile_files};
    const bool ok = db_merge(bundle, store, job->workspace.db,
                             &(struct merge_options){.subset = &subset, .before_run = show_progress}, diag);
    progress_hide();
    return ok && (store->counts.runs || store->counts.profile_files ||
                  FAIL(diag, NOWHERE, "no test matches, so the bundle would be empty"));
}

static void notice_pinned_baselines_left_out(struct job *job, const struct run_list *runs)
{
    bool has_baseline = false;
    for (size_t i = 0; i < runs->count; i++) {
        const struct machine *machine = runs->items[i]->order->machine;
        has_baseline = has_baseline || runs->items[i]->order == machine->pinned_baseline;
        if (i + 1 < runs->count && runs->items[i + 1]->order->machine == machine)
            continue;
        if (machine->pinned_baseline && !has_baseline)
            workspace_notice(&job->workspace,
                             "the bundle lacks %s, the pinned baseline of %s; the oldest order stands in",
                             machine->pinned_baseline->label, machine->name);
        has_baseline = false;
    }
}

/* Fails if `path` is an earlier bundle that holds something that the new `bundle` lacks. */
static bool check_nothing_is_lost(struct db *bundle, const char *path, struct diag *diag)
{
    if (!path || db_file_kind(path, NULL) != KIND_BUNDLE)
        return true;
    struct db *earlier = db_open_bundle(path, diag);
    if (!earlier) {
        const struct diag reason = *diag;
        return FAIL(diag, NOWHERE, "-o would overwrite a bundle that cannot be read: %s", reason.text);
    }
    const bool ok = db_bundle_supersedes(bundle, earlier, diag);
    db_close(earlier);
    return ok;
}

/* Makes the bundle no more readable than the cache, or any other database, that it is made from. */
static void limit_permissions(const struct workspace *workspace, int descriptor)
{
    if (workspace->is_cache)
        restrict_to_readers_of(descriptor, db_path(workspace->db));
    for (size_t i = 0; i < workspace->sources.count; i++)
        if (db_file_kind(workspace->sources.items[i], NULL) != KIND_NO_DATABASE)
            restrict_to_readers_of(descriptor, workspace->sources.items[i]);
}

static bool write_and_commit_bundle(struct job *job, struct db *bundle, struct diag *diag)
{
    if (!output_open(job, diag))
        return false;
    if (isatty(fileno(job->printer.out)))
        return FAIL(diag, NOWHERE, "a bundle is not text; say -o FILE");
    limit_permissions(&job->workspace, fileno(job->printer.out));
    return db_write_bundle(bundle, job->printer.out, diag) && output_commit(job, diag);
}

static void print_counts(struct arena *arena, const char *name, const struct store_counts *counts)
{
    const char *files = arena_printf(arena, ", %zu file%s of profiles or traces", counts->profile_files,
                                     plural(counts->profile_files));
    message_print("%s: %zu run%s with %zu sample%s%s, %zu note%s and %zu setting%s", name, counts->runs,
                  plural(counts->runs), counts->samples, plural(counts->samples),
                  counts->profile_files ? files : "", counts->notes, plural(counts->notes), counts->settings,
                  plural(counts->settings));
}

bool export_bundle(struct job *job, const struct run_list *runs,
                   const struct profile_file_entries *profile_files, struct diag *diag)
{
    const char *path = output_file(job->options);
    struct import_state store = {.merge = MERGE_APPEND};
    struct db *bundle = db_open(NULL, DB_WRITE, diag);
    const bool ok = bundle && copy_into_bundle(job, runs, profile_files, bundle, &store, diag) &&
                    db_redact_bundle(bundle, diag) && check_nothing_is_lost(bundle, path, diag) &&
                    write_and_commit_bundle(job, bundle, diag);
    db_close(bundle);
    if (ok)
        notice_pinned_baselines_left_out(job, runs);
    if (ok && job->output.target)
        print_counts(job->arena, path, &store.counts);
    return ok;
}
