#include "ui/workspace/bundle/bundle.h"

#include "db/file_kind.h"
#include "db/merge/merge.h"
#include "db/merge/open_foreign.h"
#include "db/read/catalog.h"
#include "db/write/bookmark.h"
#include "db/write/bundle.h"
#include "db/write/settings.h"
#include "src/base/atomic_file.h"
#include "src/base/path.h"
#include "src/export/redact.h"
#include "src/model/apply_settings.h"
#include "src/model/profile/profile_lookup.h"
#include "ui/workspace/bundle/excerpt.h"

struct bundler {
    struct bundle *bundle;
    struct workspace *workspace;
    const struct bundle_request *request;
    struct diag *diag;

    struct arena arena;
    VEC(struct excerpt *) excerpts;
    struct run_list runs;   /* the chosen runs and their history, by machine */
    struct machines copies; /* the redacted bundle's machines, with its settings applied */
};

static bool add_runs_of_machine(struct bundler *bundler, struct run_list chosen)
{
    struct arena *arena = &bundler->arena;
    struct excerpt *excerpt = NEW(arena, struct excerpt, 1);
    *PUSH(arena, &bundler->excerpts) = excerpt;
    excerpt->machine = chosen.items[0]->order->machine;
    if (!bundler->request->omits_history && !excerpt_choose(excerpt, bundler->workspace, arena, chosen,
                                                            &bundler->request->selection, bundler->diag))
        return false;
    for (size_t i = 0; i < excerpt->history.count; i++)
        *PUSH(arena, &bundler->runs) = excerpt->history.items[i];
    for (size_t i = 0; i < chosen.count; i++)
        *PUSH(arena, &bundler->runs) = chosen.items[i];
    return true;
}

static bool choose_runs(struct bundler *bundler)
{
    const struct run_list *runs = &bundler->request->runs;
    for (size_t first = 0, end = 0; first < runs->count; first = end) {
        while (end < runs->count && runs->items[end]->order->machine == runs->items[first]->order->machine)
            end++;
        if (!add_runs_of_machine(bundler, (struct run_list){runs->items + first, end - first, 0}))
            return false;
    }
    return true;
}

static bool is_selected(const void *selection, const char *test, const struct metric *metric)
{
    return selection_matches(selection, test, metric);
}

static bool report_progress(void *context, struct arena *arena, struct run *run, double done)
{
    const struct workspace_listener *listener = ((struct workspace *)context)->listener;
    (void)arena;
    if (listener->progress)
        listener->progress(run->machine, 0, done);
    return true;
}

/* The workspace's settings with --better; NULL if those are what its database holds. */
static const struct settings *settings_in_force(struct arena *arena, const struct workspace *workspace)
{
    const struct settings *directions = &workspace->options.directions;
    if (!directions->count &&
        (workspace->is_cache || (workspace->is_bundle && !workspace->edit_log.edits.count)))
        return NULL;
    struct settings *settings = NEW(arena, struct settings, 1);
    *settings = workspace->settings;
    settings->capacity = settings->count; /* so that --better is added to a copy */
    for (size_t i = 0; i < directions->count; i++)
        *PUSH(arena, settings) = directions->items[i];
    return settings;
}

static bool copy_runs(struct bundler *bundler)
{
    struct workspace *workspace = bundler->workspace;
    const struct selection *selection = &bundler->request->selection;
    const bool selects = (selection->filter && selection->filter->text) || selection->metrics.count;
    const struct merge_subset subset = {bundler->runs.items,
                                        bundler->runs.count,
                                        selects ? is_selected : NULL,
                                        selection,
                                        bundler->request->profile_files,
                                        settings_in_force(&bundler->arena, workspace)};
    const struct merge_options options = {
        .subset = &subset, .context = workspace, .before_run = report_progress};
    struct import_state store = {.merge = MERGE_APPEND};
    const bool ok = db_merge(bundler->bundle->db, &store, workspace->db, &options, bundler->diag);
    bundler->bundle->counts = store.counts;
    return ok;
}

/* Reads the machines as the bundle's reader will see them. */
static bool read_copies(struct bundler *bundler)
{
    struct db *db = bundler->bundle->db;
    struct settings settings;
    if (!db_read_settings(db, &bundler->arena, &settings, bundler->diag) ||
        !db_read_machines(db, &bundler->arena, &bundler->copies, bundler->diag))
        return false;
    for (size_t i = 0; i < bundler->copies.count; i++)
        machine_apply_settings(bundler->copies.items[i], &bundler->arena, &settings);
    return true;
}

static struct run_set find_copy(const struct bundler *bundler, struct run_set run_set)
{
    return run_set_in_bundle(machines_find(&bundler->copies, run_set.order->machine->name), run_set);
}

/* Marks and counts the history that was copied. Fails if the bundle has nothing else. */
static bool mark_history(struct bundler *bundler)
{
    struct bundle *bundle = bundler->bundle;
    struct run_list copies = {0};
    for (size_t i = 0; i < bundler->excerpts.count; i++) {
        const struct run_list *history = &bundler->excerpts.items[i]->history;
        for (size_t j = 0; j < history->count; j++) {
            const struct run_set copy =
                find_copy(bundler, (struct run_set){history->items[j]->order, history->items[j]->number});
            if (copy.order)
                *PUSH(&bundler->arena, &copies) = run_set_runs(copy).first;
        }
    }
    bundle->history_runs = copies.count;
    if (bundle->counts.runs == copies.count && !bundle->counts.profile_files)
        return FAIL(bundler->diag, NOWHERE, "no test matches, so the bundle would be empty");
    return db_mark_history(bundle->db, &copies, bundler->diag);
}

static bool store_changes(struct bundler *bundler)
{
    for (size_t i = 0; i < bundler->excerpts.count; i++) {
        const struct excerpt *excerpt = bundler->excerpts.items[i];
        const struct machine *copy = machines_find(&bundler->copies, excerpt->machine->name);
        if (copy &&
            !excerpt_store_changes(excerpt, bundler->workspace, bundler->bundle->db, copy, bundler->diag))
            return false;
    }
    return true;
}

/* A column's label without its folders, which may be private; with a hash if another column has that name. */
static const char *column_label_in_bundle(struct bundler *bundler, const char *label)
{
    struct arena *arena = &bundler->arena;
    const struct bundled_columns *columns = &bundler->request->columns;
    const char *name = path_file_name(arena, label);
    for (size_t i = 0; i < columns->count; i++)
        if (!text_equal(columns->items[i].label, label) &&
            text_equal(path_file_name(arena, columns->items[i].label), name))
            return redact_folders_distinctly(arena, label);
    return name;
}

/* Adds the runs of the columns to the bookmark, unless the bundle lacks a whole column. */
static void add_column_runs(struct bundler *bundler, struct bookmark *bookmark)
{
    const struct bundled_columns *columns = &bundler->request->columns;
    for (const struct bundled_column *column = columns->items; column < columns->items + columns->count;
         column++) {
        const size_t count = bookmark->column_runs.count;
        for (size_t i = 0; i < column->runs.count; i++) {
            const struct run_entry *run = column->runs.items[i];
            const struct run_set copy = find_copy(bundler, (struct run_set){run->order, run->number});
            if (copy.order)
                *PUSH(&bundler->arena, &bookmark->column_runs) =
                    (struct column_run){column_label_in_bundle(bundler, column->label),
                                        {copy.order->machine->name, run_set_label(&bundler->arena, copy)}};
        }
        if (bookmark->column_runs.count == count) {
            bookmark->column_runs.count = 0;
            return;
        }
    }
}

/* The label that one of the workspace's run sets has in the bundle; NULL if the bundle lacks it. */
static const char *label_in_bundle(struct bundler *bundler, const char *machine, const char *label)
{
    if (label && bundler->request->columns.count)
        return column_label_in_bundle(bundler, label);
    const struct run_set run_set =
        label ? find_run_set(&bundler->workspace->machines, machine, label) : (struct run_set){0};
    return run_set.order ? run_set_label(&bundler->arena, find_copy(bundler, run_set)) : NULL;
}

/* Stores only the bundle's own labels, since the workspace's may be private paths. */
static bool store_bookmark(struct bundler *bundler)
{
    const struct bookmark *original =
        bundler->request->bookmark ? bundler->request->bookmark : &(struct bookmark){0};
    struct bookmark bookmark = *original;
    add_column_runs(bundler, &bookmark);
    /* A comparison names its machine as the first column does, but a history may name it otherwise. */
    if (bookmark.machine && bookmark.column_runs.count && !machines_find(&bundler->copies, bookmark.machine))
        bookmark.machine = bookmark.column_runs.items->run.machine;
    for (enum role role = 0; role < ROLE_COUNT; role++)
        bookmark.run_sets[role] = label_in_bundle(bundler, original->machine, original->run_sets[role]);
    bookmark.event = label_in_bundle(bundler, original->machine, original->event);
    bookmark.marks.items = NEW(&bundler->arena, struct mark, original->marks.count);
    for (size_t i = 0; i < original->marks.count; i++) {
        const struct mark *mark = &original->marks.items[i];
        bookmark.marks.items[i] =
            (struct mark){mark->machine, label_in_bundle(bundler, mark->machine, mark->label)};
    }
    return db_write_bookmark(bundler->bundle->db, &bookmark, bundler->diag);
}

/* Fails if `path` is an earlier bundle that holds something that the new `bundle` lacks. */
static bool check_nothing_is_lost(struct db *bundle, const char *path, struct diag *diag)
{
    if (!path || db_file_kind(path, NULL) != KIND_BUNDLE)
        return true;
    struct db *earlier = db_open_bundle(path, diag);
    if (!earlier) {
        const struct diag reason = *diag;
        return FAIL(diag, NOWHERE, "the export would overwrite a bundle that cannot be read: %s",
                    reason.text);
    }
    const bool ok = db_bundle_supersedes(bundle, earlier, diag);
    db_close(earlier);
    return ok;
}

static void notice_pinned_baselines_left_out(const struct bundler *bundler)
{
    for (size_t i = 0; i < bundler->excerpts.count; i++) {
        const struct machine *machine = bundler->excerpts.items[i]->machine;
        if (machine->pinned_baseline &&
            !find_copy(bundler, (struct run_set){machine->pinned_baseline, 0}).order)
            workspace_notice(bundler->workspace,
                             "the bundle lacks %s, the pinned baseline of %s; the oldest order stands in",
                             machine->pinned_baseline->label, machine->name);
    }
}

bool bundle_make(struct bundle *bundle, struct workspace *workspace, const struct bundle_request *request,
                 struct diag *diag)
{
    *bundle = (struct bundle){.db = db_open(NULL, DB_WRITE, diag)};
    struct bundler bundler = {bundle, workspace, request, .diag = diag};
    const bool ok = bundle->db && choose_runs(&bundler) && copy_runs(&bundler) &&
                    db_redact_bundle(bundle->db, diag) && read_copies(&bundler) && mark_history(&bundler) &&
                    check_nothing_is_lost(bundle->db, request->path, diag) && store_changes(&bundler) &&
                    store_bookmark(&bundler);
    if (ok)
        notice_pinned_baselines_left_out(&bundler);
    for (size_t i = 0; i < bundler.excerpts.count; i++)
        excerpt_clear(bundler.excerpts.items[i]);
    arena_release(&bundler.arena);
    return ok;
}

/* Open files take their notes and settings from the cache. */
static bool draws_on_cache(const struct bundle *bundle, const struct workspace *workspace)
{
    return workspace->is_cache ||
           (!workspace->is_bundle && (bundle->counts.notes || bundle->counts.settings));
}

bool bundle_write(const struct bundle *bundle, const struct workspace *workspace, FILE *out,
                  struct diag *diag)
{
    struct arena arena = {0};
    struct diag unused;
    const char *cache = cache_path(&arena, workspace->options.cache, &unused);
    if (cache && draws_on_cache(bundle, workspace))
        restrict_to_readers_of(fileno(out), cache);
    arena_release(&arena);
    for (size_t i = 0; i < workspace->sources.count; i++)
        if (db_file_kind(workspace->sources.items[i], NULL) != KIND_NO_DATABASE)
            restrict_to_readers_of(fileno(out), workspace->sources.items[i]);
    return db_write_bundle(bundle->db, out, diag);
}

const char *bundle_contents_text(struct arena *arena, const struct bundle *bundle)
{
    const struct store_counts *counts = &bundle->counts;
    const char *history = arena_printf(arena, " (%zu as history)", bundle->history_runs);
    const char *files = arena_printf(arena, ", %zu file%s of profiles or traces", counts->profile_files,
                                     plural(counts->profile_files));
    return arena_printf(arena, "%zu run%s%s with %zu sample%s%s, %zu note%s and %zu setting%s", counts->runs,
                        plural(counts->runs), bundle->history_runs ? history : "", counts->samples,
                        plural(counts->samples), counts->profile_files ? files : "", counts->notes,
                        plural(counts->notes), counts->settings, plural(counts->settings));
}
