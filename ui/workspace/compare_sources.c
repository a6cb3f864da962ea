#include "ui/workspace/compare_sources.h"

#include <stdlib.h>
#include <string.h>

#include "db/read/catalog.h"
#include "db/read/stored_run.h"
#include "db/write/settings.h"
#include "src/analysis/compare/machine_pairing.h"
#include "src/import/sink.h"
#include "src/model/selector.h"

enum { EARLIER_RUNS = 24 }; /* that are taken from the cache, to learn the noise of a first column */

struct groups VEC_OF(struct texts);

static bool split_groups(struct arena *arena, const struct origin *origin, struct groups *groups,
                         struct diag *diag)
{
    const struct texts *words = &origin->paths;
    bool has_vs = false, starts_group = true;
    for (size_t i = 0; i < words->count; i++)
        has_vs = has_vs || text_equal(words->items[i], "vs");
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

/* Each column's machines are stored apart, as "COLUMN:NAME". Since the comparison shows neither
 * their names nor their orders, those become parameters, and are listed where they differ. */
static void relabel(struct arena *arena, struct run *run, size_t column)
{
    *PUSH(arena, &run->parameters) = (struct parameter){SCOPE_MACHINE, "machine", run->machine};
    if (!run->order_is_file_name)
        *PUSH(arena, &run->parameters) = (struct parameter){SCOPE_RUN, "order", run->order};
    run->machine = arena_printf(arena, "%zu:%s", column, run->machine);
    run->order = run->order_is_file_name ? "" : run->order;
}

/* One order keeps them in sequence. */
static void relabel_earlier(struct arena *arena, struct run *run, size_t column)
{
    run->machine = arena_printf(arena, "%zu:%s", column, run->machine);
    run->order = "";
}

static struct run_range runs_before(struct run_set run_set)
{
    const struct run_entry *first = run_set.order->machine->runs, *end = run_set_runs(run_set).first;
    return (struct run_range){end - MIN(end - first, EARLIER_RUNS), end};
}

static bool copy_run_set(struct intake *intake, struct db *cache, struct run_set run_set, struct diag *diag)
{
    const struct run_range runs =
        intake->relabel == relabel_earlier ? runs_before(run_set) : run_set_runs(run_set);
    bool ok = true;
    for (const struct run_entry *run = runs.first; ok && run != runs.end; run++) {
        struct arena arena = {0};
        struct batch batch;
        if (!run->is_excluded || run_set_includes(run_set, run))
            ok = db_copy_run(cache, &arena, run, &batch, diag) && data_store(intake, &batch, diag);
        arena_release(&arena);
    }
    return ok;
}

/* A selector that names no machine is read once for each --machine. */
static bool copy_selected(struct intake *intake, struct db *cache, const char *selector,
                          const struct options *options, struct diag *diag)
{
    struct arena *arena = &intake->data->arena;
    const struct texts *wanted = &options->machines;
    const size_t readings = strrchr(selector, '@') == selector ? MAX(wanted->count, 1) : 1;
    struct machines machines;
    struct interner copied = {0};
    struct settings settings;
    if (!db_read_machines(cache, arena, &machines, diag) || !db_read_settings(cache, arena, &settings, diag))
        return false;
    for (size_t i = 0; i < machines.count; i++)
        machine_apply_order_settings(machines.items[i], &settings);
    for (size_t i = 0; i < readings; i++) {
        struct selected run_sets;
        if (!selector_parse(arena, &machines, wanted->count ? wanted->items[i] : NULL, selector, &run_sets,
                            diag))
            return false;
        for (const struct run_set *run_set = run_sets.items; run_set < run_sets.items + run_sets.count;
             run_set++) {
            const size_t known = copied.keys.count;
            if (intern(arena, &copied, run_set->order->machine->name) == known &&
                !copy_run_set(intake, cache, *run_set, diag))
                return false;
        }
    }
    return true;
}

struct texts columns_paths(struct arena *arena, const struct origin *origin)
{
    struct texts paths = {0};
    for (size_t i = 0; i < origin->paths.count; i++)
        if (!is_selector(origin->paths.items[i]) && !text_equal(origin->paths.items[i], "vs"))
            *PUSH(arena, &paths) = origin->paths.items[i];
    return paths;
}

static bool load_word(struct intake *intake, const char *word, const struct options *options,
                      struct diag *diag)
{
    if (!is_selector(word))
        return data_import(intake, &(struct origin){.paths = {&word, 1, 1}}, &options->reading) ||
               FAIL(diag, NOWHERE, "interrupted");
    const char *path = cache_path(&intake->data->arena, options, diag);
    struct db *cache = path ? db_open(path, DB_READ, diag) : NULL;
    const bool ok = cache && copy_selected(intake, cache, word, options, diag);
    db_close(cache);
    return ok;
}

static bool load_group(struct data *data, const struct texts *words, size_t column,
                       const struct options *options, struct diag *diag)
{
    struct intake intake = {.data = data, .store.merge = MERGE_ALWAYS, .relabel = relabel, .column = column};
    for (size_t i = 0; i < words->count; i++)
        if (!load_word(&intake, words->items[i], options, diag))
            return false;
    if (!intake.store.counts.runs && intake.store.counts.profile_files)
        return FAIL(diag, WHOLE_FILE(words->items[0]),
                    "holds no runs, only profiles or traces; `benchtop profile A B` and `benchtop trace A B` "
                    "compare those");
    return intake.store.counts.runs || data_fail_empty(data, diag);
}

/* They are stored as one more column. */
static bool load_earlier(struct data *data, const struct groups *groups, const struct options *options,
                         struct diag *diag)
{
    struct intake intake = {
        .data = data, .store.merge = MERGE_ALWAYS, .relabel = relabel_earlier, .column = groups->count};
    const struct texts *words = groups->items;
    return words->count > 1 || !is_selector(words->items[0]) ||
           load_word(&intake, words->items[0], options, diag);
}

static int compare_ids(const void *a, const void *b)
{
    return COMPARE((*(struct machine *const *)a)->id, (*(struct machine *const *)b)->id);
}

/* What `import` would call its order; NULL if that would be several. */
static const char *own_label_of(struct arena *arena, const struct machine *machine)
{
    if (*machine->orders->label)
        return machine->order_count == 1 ? machine->orders->label : NULL;
    return machine->run_count == 1 ? name_without_extensions(arena, machine->runs->source) : NULL;
}

static struct paired_column *sort_into_columns(struct data *data, const struct groups *groups)
{
    struct arena *arena = &data->arena;
    struct paired_column *columns = NEW(arena, struct paired_column, groups->count);
    for (size_t i = 0; i < groups->count; i++) {
        const struct texts *words = &groups->items[i];
        columns[i].label = words->count > 1
                               ? arena_printf(arena, "%s +%zu", words->items[0], words->count - 1)
                               : words->items[0];
        columns[i].is_from_cache = words->count == 1 && is_selector(words->items[0]);
    }
    sort_items(data->machines.items, data->machines.count, sizeof(struct machine *), compare_ids);
    for (size_t i = 0; i < data->machines.count; i++) {
        struct machine *machine = data->machines.items[i];
        const size_t number = strtoul(machine->name, NULL, 10);
        machine->name = strchr(machine->name, ':') + 1;
        if (number == groups->count) {
            *PUSH(arena, &columns->earlier) = machine;
            continue;
        }
        struct paired_column *column = &columns[number];
        machine->orders->own_label = own_label_of(arena, machine);
        *PUSH(arena, &column->machines) = machine;
        column->pairs_only_by_name = column->machines.count > 1 && column->is_from_cache;
        data->has_histories = data->has_histories || machine->order_count > 1;
        if (machine->order_count > 1)
            data_notice(data, "%s: its %zu orders of %s are taken as repeats of one", column->label,
                        machine->order_count, machine->name);
    }
    return columns;
}

bool columns_load(struct data *data, const struct origin *origin, const struct options *options,
                  struct diag *diag)
{
    struct groups groups = {0};
    if (!split_groups(&data->arena, origin, &groups, diag))
        return false;
    for (size_t i = 0; i < groups.count; i++)
        if (!load_group(data, &groups.items[i], i, options, diag))
            return false;
    if (!load_earlier(data, &groups, options, diag) ||
        !db_read_machines(data->db, &data->arena, &data->machines, diag))
        return false;
    struct texts notices = {0};
    data->machines = pair_columns(&data->arena, sort_into_columns(data, &groups), groups.count, &notices);
    for (size_t i = 0; i < notices.count; i++)
        data_notice(data, "%s", notices.items[i]);
    return data->machines.count || FAIL(diag, NOWHERE, "several machines have that order; say MACHINE@ORDER");
}
