#include "db/merge/merge.h"

#include "db/merge/merger.h"
#include "db/read/read_private.h"
#include "db/write/partial_run.h"

bool merger_is_going(const struct merger *merger)
{
    return !merger->from->failed && !merger->writer.db->failed;
}

void merger_store(struct merger *merger, struct arena *arena, const struct batch *batch,
                  const int64_t *digest, double done)
{
    const struct merge_options *how = merger->how;
    struct run *run = batch->runs.items[0];
    run->machine = how->machine ? how->machine : run->machine;
    run->order = how->order ? how->order : run->order;
    if (how->admit && !how->admit(how->context, arena, run, done))
        sql_fail(merger->from, NOWHERE, "Cancelled.");
    if (merger_is_going(merger))
        writer_add(&merger->writer, batch, digest);
}

const char **merger_copied(struct merger *merger, const char *machine, enum name_kind kind, const char *name,
                           int64_t digest)
{
    struct arena *arena = merger->arena;
    name = kind == NAME_METRIC ? lowercase(arena_copy(arena, name)) : name;
    const uint32_t owner = intern(arena, &merger->names, machine);
    const int64_t key[] = {owner, kind, intern(arena, &merger->names, name), digest};
    const uint32_t number = intern_bytes(arena, &merger->keys, key, sizeof key);
    if (number == merger->copied.count)
        *PUSH(arena, &merger->copied) = NULL;
    return &merger->copied.items[number];
}

static void record(struct merger *merger, const char *machine, enum name_kind kind, const char *name,
                   int64_t digest, const char *stored_as)
{
    if (*merger_copied(merger, machine, kind, name, digest))
        return;
    stored_as = arena_copy(merger->arena, stored_as);
    *merger_copied(merger, machine, kind, name, digest) = stored_as;
    *merger_copied(merger, "", kind, name, digest) = stored_as;
}

/* The order may be there already as another abbreviation of its commit. */
static void record_run(struct merger *merger, const struct stored_run *copy, const char *machine,
                       const char *order)
{
    struct db *into = merger->writer.db;
    sqlite3_stmt *row =
        QUERY(into, "SELECT label FROM run JOIN orders ON orders.id = order_id WHERE run.id = ?",
              sql_integer(merger->writer.store.last_run_id));
    const char *label = sql_step(into, row) ? sql_column_text(merger->arena, row, 0) : order;
    sqlite3_reset(row);
    record(merger, machine, NAME_MACHINE, machine, 0, machine);
    record(merger, machine, NAME_ORDER, order, 0, label);
    record(merger, machine, NAME_ORDER, order, copy->digest, label);
    if (!merger->how->merge_subset)
        return;
    for (size_t i = 0; i < copy->batch.tests.keys.count; i++) {
        const char *test = copy->batch.tests.keys.items[i].text;
        record(merger, machine, NAME_TEST, test, 0, test);
    }
    const struct metric *last = NULL;
    for (size_t i = 0; i < copy->run->results.measurements.count; i++) {
        const struct metric *metric = copy->run->results.measurements.items[i]->metric;
        if (metric != last)
            record(merger, machine, NAME_METRIC, metric->name, 0, metric->name);
        last = metric;
    }
}

static void merge_run(struct merger *merger, int64_t id, const struct result_filter *result_filter,
                      double done)
{
    struct arena arena = {0};
    const struct stored_run copy = copy_stored(merger->from, &arena, id, result_filter);
    const char *machine = copy.run->machine, *order = copy.run->order;
    if (!copy.is_whole)
        excerpt_mark(&arena, copy.run);
    if (merger_is_going(merger) && (!result_filter || copy.batch.tests.keys.count)) {
        merger_store(merger, &arena, &copy.batch, &copy.digest, done);
        record_run(merger, &copy, machine, order);
    }
    arena_release(&arena);
}

/* Orders that nothing else sorts stay in the sequence of their ids. */
static void merge_all_runs(struct merger *merger)
{
    struct db *from = merger->from;
    const double count = (double)sql_first(from, QUERY(from, "SELECT count(*) FROM run"));
    sqlite3_stmt *row = QUERY(from, "SELECT id FROM run ORDER BY order_id, id");
    for (size_t i = 0; merger_is_going(merger) && sql_step(from, row); i++)
        merge_run(merger, sqlite3_column_int64(row, 0), NULL, (double)i / count);
}

static int compare_runs(const void *a, const void *b)
{
    const struct run_entry *left = *(const struct run_entry *const *)a,
                           *right = *(const struct run_entry *const *)b;
    return left->order != right->order ? COMPARE(left->order->id, right->order->id)
                                       : COMPARE(left->id, right->id);
}

static void read_aliases(struct merger *merger)
{
    struct arena *arena = merger->arena;
    sqlite3_stmt *row = QUERY(merger->from, "SELECT machine, test, value FROM setting WHERE key = 'alias'");
    while (sql_step(merger->from, row))
        *PUSH(arena, &merger->aliases) = (struct alias){
            sql_column_text(arena, row, 0), sql_column_text(arena, row, 1), sql_column_text(arena, row, 2)};
}

static bool is_alias_on(const struct alias *alias, const char *machine)
{
    return !*alias->machine || text_equal(alias->machine, machine);
}

/* NULL if it was never renamed. */
static const char *next_name(const struct merger *merger, const char *machine, const char *test)
{
    for (size_t i = 0; i < merger->aliases.count; i++)
        if (is_alias_on(&merger->aliases.items[i], machine) &&
            text_equal(merger->aliases.items[i].old_name, test))
            return merger->aliases.items[i].new_name;
    return NULL;
}

struct sifting {
    const struct merger *merger;
    const struct machine *machine;
};

static bool is_in_portion(const void *context, const char *test, const char *metric_name)
{
    const struct sifting *sifting = context;
    const struct merge_subset *merge_subset = sifting->merger->how->merge_subset;
    const struct machine *machine = sifting->machine;
    const struct metric *metric = NULL;
    for (size_t i = 0; !metric && i < machine->metric_count; i++)
        metric = text_equal(machine->metrics[i].name, metric_name) ? &machine->metrics[i] : NULL;
    for (size_t renames = 0; test && renames <= sifting->merger->aliases.count; renames++) {
        if (merge_subset->holds(merge_subset->selection, test, metric))
            return true;
        test = next_name(sifting->merger, machine->name, test);
    }
    return false;
}

/* A test's notes and settings may go by any of its names. */
static void record_aliases(struct merger *merger, const char *machine)
{
    for (bool is_spreading = true; is_spreading;) {
        is_spreading = false;
        for (size_t i = 0; i < merger->aliases.count; i++) {
            const struct alias *alias = &merger->aliases.items[i];
            const bool has_old = *merger_copied(merger, machine, NAME_TEST, alias->old_name, 0);
            const bool has_new = *merger_copied(merger, machine, NAME_TEST, alias->new_name, 0);
            if (has_old == has_new || !is_alias_on(alias, machine))
                continue;
            const char *other = has_old ? alias->new_name : alias->old_name;
            record(merger, machine, NAME_TEST, other, 0, other);
            is_spreading = true;
        }
    }
}

/* A setting may name its metric by the display name. */
static void record_titles(struct merger *merger, const struct machine *machine)
{
    for (size_t i = 0; i < machine->metric_count; i++) {
        const struct metric *metric = &machine->metrics[i];
        if (*merger_copied(merger, machine->name, NAME_METRIC, metric->name, 0))
            record(merger, machine->name, NAME_METRIC, metric->title, 0, metric->name);
    }
}

static void merge_portion(struct merger *merger, const struct merge_subset *merge_subset)
{
    const size_t count = merge_subset->run_count;
    const struct run_entry **runs = NEW(merger->arena, const struct run_entry *, count);
    for (size_t i = 0; i < count; i++)
        runs[i] = merge_subset->runs[i];
    sort_items(runs, count, sizeof *runs, compare_runs);
    read_aliases(merger);
    for (size_t i = 0; i < count && merger_is_going(merger); i++) {
        const struct machine *machine = runs[i]->order->machine;
        const struct result_filter result_filter = {is_in_portion, &(struct sifting){merger, machine}};
        merge_run(merger, runs[i]->id, merge_subset->holds ? &result_filter : NULL,
                  (double)i / (double)count);
    }
    for (size_t i = 0; i < count; i++) {
        const struct machine *machine = merge_subset->runs[i]->order->machine;
        if (i && machine == merge_subset->runs[i - 1]->order->machine)
            continue;
        record_aliases(merger, machine->name);
        record_titles(merger, machine);
    }
}

static void list_withheld(const struct merger *merger)
{
    const struct merge_options *how = merger->how;
    const size_t count = merger->withheld.count;
    how->notice(
        how->context,
        arena_printf(merger->arena,
                     "%s: left out %zu setting%s for machines that you already have; --settings applies %s:",
                     merger->from->path, count, plural(count), count == 1 ? "it" : "them"));
    for (size_t i = 0; i < count; i++)
        how->notice(how->context, arena_printf(merger->arena, "  %s", merger->withheld.items[i]));
}

bool db_merge(struct db *into, struct store *store, struct db *from, const struct merge_options *how,
              struct diag *diag)
{
    struct arena arena = {0};
    struct merger merger = {.from = from, .how = how ? how : &(struct merge_options){0}, .arena = &arena};
    merger.writer = writer_begin(into, store, from->path);
    merger.last_own_machine = sql_first(into, QUERY(into, "SELECT max(id) FROM machine"));
    sql_begin(from, DB_READ);
    if (from->is_lnt)
        merge_lnt(&merger);
    else if (merger.how->merge_subset)
        merge_portion(&merger, merger.how->merge_subset);
    else
        merge_all_runs(&merger);
    if (!from->is_lnt) {
        merge_rows(&merger);
        merge_profile_files(&merger);
    }
    merger.writer.store.counts.withheld += merger.withheld.count;
    if (!sql_end(from, diag))
        sql_fail(into, NOWHERE, "%s", diag->text);
    const bool ok = writer_end(&merger.writer, store, diag);
    if (ok && merger.withheld.count && merger.how->notice)
        list_withheld(&merger);
    arena_release(&arena);
    return ok;
}
