#include "ui/workspace/compare_sources.h"

#include <string.h>

#include "db/read/catalog.h"
#include "db/read/stored_run.h"
#include "db/write/columns.h"
#include "db/write/settings.h"
#include "src/analysis/compare/machine_pairing.h"
#include "src/base/path.h"
#include "src/model/apply_settings.h"
#include "src/model/selector.h"
#include "ui/workspace/import.h"

/* To learn the noise of the first column, the runs of the MAX_EARLIER_POINTS points before it are copied from
 * the cache. Once as many runs are copied, the copying stops at MAX_EARLIER_TESTS tests in all. */
enum { MAX_EARLIER_POINTS = 24, MAX_EARLIER_TESTS = 250000 };

struct argument_groups VEC_OF(struct texts); /* the arguments of each column */

struct column_loader {
    struct workspace *workspace;
    struct stored_columns stored;
    struct db *cache; /* NULL, and its machines unread, unless an argument is a selector */
    struct machines cached_machines;
};

static bool group_arguments_by_column(struct arena *arena, const struct texts *words,
                                      struct argument_groups *groups, struct diag *diag)
{
    const bool has_vs = texts_have(words, "vs");
    bool starts_group = true;
    for (size_t i = 0; i < words->count; i++) {
        const bool is_vs = text_equal(words->items[i], "vs");
        if (is_vs && (starts_group || i + 1 == words->count))
            return FAIL(diag, NOWHERE, "`vs` needs something to compare on both sides");
        if (starts_group)
            PUSH(arena, groups);
        if (!is_vs)
            *PUSH(arena, &groups->items[groups->count - 1]) = words->items[i];
        starts_group = is_vs || !has_vs;
    }
    return groups->count > 1 ||
           FAIL(diag, NOWHERE, "compare needs two or more files, folders or selectors such as @ORDER");
}

struct texts column_files(struct arena *arena, const struct input_spec *input, const char *cache)
{
    struct texts paths = {0};
    for (size_t i = 0; i < input->paths.count; i++) {
        const char *path = input->paths.items[i];
        if (!is_selector(path) && !text_equal(path, "vs") && !is_same_file(cache, path))
            *PUSH(arena, &paths) = path;
    }
    return paths;
}

/* Opens the cache and reads its machines, with their exclusions and baselines. Later calls do nothing. */
static bool open_cache(struct column_loader *loader, struct diag *diag)
{
    struct arena *arena = &loader->workspace->arena;
    struct settings settings;
    if (loader->cache)
        return true;
    loader->cache = workspace_connect_cache(loader->workspace, DB_READ, diag);
    if (!loader->cache || !db_read_machines(loader->cache, arena, &loader->cached_machines, diag) ||
        !db_read_settings(loader->cache, arena, &settings, diag))
        return false;
    for (size_t i = 0; i < loader->cached_machines.count; i++)
        machine_apply_order_settings(loader->cached_machines.items[i], &settings);
    return true;
}

static struct run_range last_runs_before(struct run_set run_set)
{
    const size_t point = run_set_point_index(run_set);
    const struct run_set oldest =
        machine_point(run_set.order->machine, point - MIN(point, MAX_EARLIER_POINTS));
    const struct run_entry *end = run_set_runs(run_set).first, *first = end;
    for (int64_t tests = 0; first > run_set_runs(oldest).first; first--) {
        tests += first[-1].test_count;
        if (end - first >= MAX_EARLIER_POINTS && tests > MAX_EARLIER_TESTS)
            break;
    }
    return (struct run_range){first, end};
}

/* Copies a run set, or for IMPORT_EARLIER_RUNS the runs before it, from the cache into the workspace, where
 * all columns share one numbering of tests. Skips excluded runs, unless the run set uses them. */
static bool copy_run_set(struct import_target *target, struct db *cache, struct run_set run_set,
                         struct diag *diag)
{
    const struct run_range runs =
        target->purpose == IMPORT_EARLIER_RUNS ? last_runs_before(run_set) : run_set_runs(run_set);
    bool ok = true;
    for (const struct run_entry *run = runs.first; ok && run != runs.end; run++) {
        struct arena arena = {0};
        struct batch batch;
        if (!run->is_excluded || run_set_uses(run_set, run))
            ok = db_copy_run(cache, &arena, run, &batch, diag) && import_batch(target, &batch, diag);
        arena_release(&arena);
    }
    return ok;
}

/* Copies the runs that a selector names, once a machine. A bare @ORDER is looked up for each --machine. */
static bool copy_selected(struct column_loader *loader, struct import_target *target, const char *selector,
                          struct diag *diag)
{
    struct arena *arena = &loader->workspace->arena;
    const struct texts *wanted = &loader->workspace->options.machines;
    const size_t lookups = strrchr(selector, '@') == selector ? MAX(wanted->count, 1) : 1;
    struct interner copied = {0}; /* the names of machines */
    for (size_t i = 0; i < lookups; i++) {
        struct run_sets found;
        if (!selector_parse(arena, &loader->cached_machines, wanted->count ? wanted->items[i] : NULL,
                            selector, &found, diag))
            return false;
        for (const struct run_set *run_set = found.items; run_set < found.items + found.count; run_set++) {
            const size_t known = copied.keys.count;
            if (intern(arena, &copied, run_set->order->machine->name) == known &&
                !copy_run_set(target, loader->cache, *run_set, diag))
                return false;
        }
    }
    return true;
}

static bool load_path_or_selector(struct column_loader *loader, struct import_target *target,
                                  const char *word, struct diag *diag)
{
    if (is_selector(word))
        return copy_selected(loader, target, word, diag);
    return import_input(target, &(struct input_spec){.paths = {&word, 1, 1}},
                        &loader->workspace->options.reading) ||
           FAIL(diag, NOWHERE, "interrupted");
}

/* Stores a group of arguments as the next column. Fails if an IMPORT_COLUMN has no runs; and for
 * READ_AS_EITHER, without a message, if the arguments hold a history. */
static bool load_column(struct column_loader *loader, const struct texts *words, enum import_purpose purpose,
                        struct diag *diag)
{
    struct workspace *workspace = loader->workspace;
    struct import_target target = {workspace,
                                   {.merge = MERGE_ALWAYS},
                                   purpose,
                                   .stops_at_history = workspace->input.mode == READ_AS_EITHER,
                                   .compared_cache = loader->cache};
    for (size_t i = 0; i < words->count; i++)
        if (!load_path_or_selector(loader, &target, words->items[i], diag) || target.found_history)
            return false;
    if (!import_check_paths_read(workspace, diag))
        return false;
    if (!target.store.counts.runs && target.store.counts.profile_files)
        return FAIL(diag, WHOLE_FILE(words->items[0]),
                    "holds no runs, only profiles or traces; `benchtop profile A B` and `benchtop trace A B` "
                    "compare those");
    if (!target.store.counts.runs && purpose == IMPORT_COLUMN)
        return import_fail_no_runs(workspace, diag);
    return db_end_column(workspace->db, &workspace->arena, &loader->stored, diag);
}

static bool is_one_selector(const struct texts *words)
{
    return words->count == 1 && is_selector(words->items[0]);
}

/* The label of the order that `import` would give the machine's runs; NULL if they would get several. */
static const char *import_order_label(struct arena *arena, const struct machine *machine)
{
    if (*machine->orders->label)
        return machine->order_count == 1 ? machine->orders->label : NULL;
    return machine->run_count == 1 ? name_without_extensions(arena, machine->runs->source) : NULL;
}

/* The column as pair_columns() needs it. Also sets `stored_label` in the first order of each machine. */
static struct paired_column describe_column(struct arena *arena, const struct texts *words,
                                            struct machines machines)
{
    for (size_t i = 0; i < machines.count; i++)
        machines.items[i]->orders->stored_label = import_order_label(arena, machines.items[i]);
    return (struct paired_column){
        .label = words->count > 1 ? arena_printf(arena, "%s +%zu", words->items[0], words->count - 1)
                                  : words->items[0],
        .machines = machines,
        .pairs_only_by_name = machines.count > 1 && is_one_selector(words),
        .is_from_cache = is_one_selector(words)};
}

/* Adds a notice for each machine that has several orders in the column. True if there is such a machine. */
static bool warn_of_pooled_orders(struct workspace *workspace, const struct paired_column *column)
{
    const size_t notices = workspace->notices.count;
    for (size_t i = 0; i < column->machines.count; i++) {
        const struct machine *machine = column->machines.items[i];
        if (machine->order_count > 1)
            workspace_notice(workspace, "%s: its %zu orders of %s are taken as repeats of one", column->label,
                             machine->order_count, machine->name);
    }
    return workspace->notices.count > notices;
}

/* Reads the columns back, and pairs their machines to make the workspace's. A column with several orders gets
 * a notice, and fails READ_AS_EITHER. If the first column is a selector, its earlier runs were stored as one
 * more column, after the others. */
static bool pair_stored_columns(struct column_loader *loader, const struct argument_groups *groups,
                                struct diag *diag)
{
    struct workspace *workspace = loader->workspace;
    struct arena *arena = &workspace->arena;
    const struct machines *stored = db_read_columns(workspace->db, arena, &loader->stored, diag);
    if (!stored)
        return false;
    struct paired_column *columns = NEW(arena, struct paired_column, groups->count);
    for (size_t i = 0; i < groups->count; i++) {
        columns[i] = describe_column(arena, &groups->items[i], stored[i]);
        if (warn_of_pooled_orders(workspace, &columns[i]) && workspace->input.mode == READ_AS_EITHER)
            return false;
    }
    columns->earlier = columns->is_from_cache ? stored[groups->count] : (struct machines){0};
    struct texts notices = {0};
    workspace->machines = pair_columns(arena, columns, groups->count, &notices);
    workspace->columns = COLUMNS_OF_ARGUMENTS;
    for (size_t i = 0; i < notices.count; i++)
        workspace_notice(workspace, "%s", notices.items[i]);
    return workspace->machines.count ||
           FAIL(diag, NOWHERE, "several machines have that order; say MACHINE@ORDER");
}

bool load_columns(struct workspace *workspace, struct diag *diag)
{
    struct column_loader loader = {.workspace = workspace};
    struct argument_groups groups = {0};
    bool ok = group_arguments_by_column(&workspace->arena, &workspace->input.paths, &groups, diag);
    for (size_t i = 0; ok && i < workspace->input.paths.count; i++)
        ok = !is_selector(workspace->input.paths.items[i]) || open_cache(&loader, diag);
    for (size_t i = 0; ok && i < groups.count; i++)
        ok = load_column(&loader, &groups.items[i], IMPORT_COLUMN, diag);
    if (ok && is_one_selector(groups.items))
        ok = load_column(&loader, groups.items, IMPORT_EARLIER_RUNS, diag);
    db_close(loader.cache);
    return ok && pair_stored_columns(&loader, &groups, diag);
}
