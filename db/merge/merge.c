#include "db/merge/merge.h"

#include "db/merge/merge_private.h"
#include "db/read/read_private.h"
#include "db/write/partial_run.h"
#include "db/write/profile_files.h"

/* Calls merger_record_name() for the machine and order of the run just stored, and in a subset for its tests
 * and metrics. The order may have been stored as another abbreviation of its commit. */
static void record_copied_run(struct merger *merger, const struct stored_run *copy, const char *machine,
                              const char *order)
{
    struct db *into = merger->writer.db;
    sqlite3_stmt *row =
        QUERY(into, "SELECT label FROM run JOIN orders ON orders.id = order_id WHERE run.id = ?",
              sql_integer(merger->writer.store.last_run_id));
    const char *stored_label = sql_first_text(into, merger->arena, row);
    const char *label = stored_label ? stored_label : order;
    merger_record_name(merger, machine, NAME_MACHINE, machine, 0, machine);
    merger_record_name(merger, machine, NAME_ORDER, order, 0, label);
    merger_record_name(merger, machine, NAME_ORDER, order, copy->digest, label);
    if (!merger->options->subset)
        return;
    for (size_t i = 0; i < copy->batch.tests.keys.count; i++) {
        const char *test = copy->batch.tests.keys.items[i].text;
        merger_record_name(merger, machine, NAME_TEST, test, 0, test);
    }
    const struct metric *last = NULL;
    for (size_t i = 0; i < copy->run->results.measurements.count; i++) {
        const struct metric *metric = copy->run->results.measurements.items[i]->metric;
        if (metric != last)
            merger_record_name(merger, machine, NAME_METRIC, metric->name, 0, metric->name);
        last = metric;
    }
}

/* Copies the results of a run that pass `filter`, if any. A copy that lacks some is marked as partial. */
static void merge_run(struct merger *merger, int64_t id, const struct result_filter *filter, double done)
{
    struct arena arena = {0};
    const struct stored_run copy = read_stored_run(merger->from, &arena, id, filter);
    const char *machine = copy.run->machine, *order = copy.run->order;
    if (!copy.is_whole)
        partial_run_mark(&arena, copy.run);
    if (merge_ok(merger) && (!filter || copy.batch.tests.keys.count)) {
        merger_store(merger, &arena, &copy.batch, &copy.digest, done);
        record_copied_run(merger, &copy, machine, order);
    }
    arena_release(&arena);
}

/* Copies order by order, since orders that nothing else sorts must keep the sequence of their ids. Where all
 * runs become one order or column, a bundle's history stays out, since it does not repeat the chosen runs. */
static void merge_all_runs(struct merger *merger)
{
    struct db *from = merger->from;
    const double count = (double)QUERY_INT(from, "SELECT count(*) FROM run");
    merger->skips_history = (merger->options->order || merger->options->is_column) &&
                            QUERY_INT(from, "SELECT 1 FROM history_run");
    sqlite3_stmt *row =
        QUERY(from, "SELECT id FROM run WHERE NOT (? AND id IN history_run) ORDER BY order_id, id",
              sql_integer(merger->skips_history));
    for (size_t i = 0; merge_ok(merger) && sql_step(from, row); i++)
        merge_run(merger, sqlite3_column_int64(row, 0), NULL, (double)i / count);
}

static int compare_by_order_and_id(const void *a, const void *b)
{
    const struct run_entry *left = *(const struct run_entry *const *)a,
                           *right = *(const struct run_entry *const *)b;
    return left->order != right->order ? COMPARE(left->order->id, right->order->id)
                                       : COMPARE(left->id, right->id);
}

static void read_test_aliases(struct merger *merger)
{
    struct arena *arena = merger->arena;
    sqlite3_stmt *row = QUERY(merger->from, "SELECT machine, test, value FROM setting WHERE key = 'alias'");
    while (sql_step(merger->from, row))
        *PUSH(arena, &merger->aliases) = (struct alias){
            sql_column_text(arena, row, 0), sql_column_text(arena, row, 1), sql_column_text(arena, row, 2)};
}

static bool alias_applies_to(const struct alias *alias, const char *machine)
{
    return !*alias->machine || text_equal(alias->machine, machine);
}

/* The name that an alias gives the test; NULL if the test was never renamed. */
static const char *new_test_name(const struct merger *merger, const char *machine, const char *test)
{
    for (size_t i = 0; i < merger->aliases.count; i++)
        if (alias_applies_to(&merger->aliases.items[i], machine) &&
            text_equal(merger->aliases.items[i].old_name, test))
            return merger->aliases.items[i].new_name;
    return NULL;
}

struct filter_context {
    const struct merger *merger;
    const struct machine *machine;
};

static bool subset_has_any_name(const void *context, const char *test, const char *metric_name)
{
    const struct merger *merger = ((const struct filter_context *)context)->merger;
    const struct machine *machine = ((const struct filter_context *)context)->machine;
    const struct merge_subset *subset = merger->options->subset;
    const struct metric *metric = NULL;
    for (size_t i = 0; !metric && i < machine->metric_count; i++)
        metric = text_equal(machine->metrics[i].name, metric_name) ? &machine->metrics[i] : NULL;
    for (size_t renames = 0; test && renames <= merger->aliases.count; renames++) {
        if (subset->includes(subset->selection, test, metric))
            return true;
        test = new_test_name(merger, machine->name, test);
    }
    return false;
}

/* Records the old and new names of copied tests as copied too, since notes and settings may use any name. */
static void record_aliases(struct merger *merger, const char *machine)
{
    for (bool has_added = true; has_added;) {
        has_added = false;
        for (size_t i = 0; i < merger->aliases.count; i++) {
            const struct alias *alias = &merger->aliases.items[i];
            const bool has_old = merger_copied_name(merger, machine, NAME_TEST, alias->old_name, 0);
            const bool has_new = merger_copied_name(merger, machine, NAME_TEST, alias->new_name, 0);
            if (has_old == has_new || !alias_applies_to(alias, machine))
                continue;
            const char *other = has_old ? alias->new_name : alias->old_name;
            merger_record_name(merger, machine, NAME_TEST, other, 0, other);
            has_added = true;
        }
    }
}

/* Records the display names of the copied metrics, since a setting may name its metric by those. */
static void record_titles(struct merger *merger, const struct machine *machine)
{
    for (size_t i = 0; i < machine->metric_count; i++) {
        const struct metric *metric = &machine->metrics[i];
        if (merger_copied_name(merger, machine->name, NAME_METRIC, metric->name, 0))
            merger_record_name(merger, machine->name, NAME_METRIC, metric->title, 0, metric->name);
    }
}

static void merge_chosen_runs(struct merger *merger, const struct merge_subset *subset)
{
    const size_t count = subset->run_count;
    const struct run_entry **runs = NEW(merger->arena, const struct run_entry *, count);
    for (size_t i = 0; i < count; i++)
        runs[i] = subset->runs[i];
    sort_items(runs, count, sizeof *runs, compare_by_order_and_id);
    read_test_aliases(merger);
    for (size_t i = 0; i < count && merge_ok(merger); i++) {
        const struct machine *machine = runs[i]->order->machine;
        const struct result_filter filter = {subset_has_any_name, &(struct filter_context){merger, machine}};
        merge_run(merger, runs[i]->id, subset->includes ? &filter : NULL, (double)i / (double)count);
    }
    for (size_t i = 0; i < count; i++) {
        const struct machine *machine = subset->runs[i]->order->machine;
        if (i && machine == subset->runs[i - 1]->order->machine)
            continue;
        record_aliases(merger, machine->name);
        record_titles(merger, machine);
    }
}

/* False only for a file that is tied to a test which the subset leaves out. */
static bool is_profile_file_included(struct merger *merger, const struct profile_file_entry *entry)
{
    const struct merge_subset *subset = merger->options->subset;
    return !subset || !subset->includes || !*entry->test ||
           merger_copied_name(merger, entry->machine, NAME_TEST, entry->test, 0) ||
           subset->includes(subset->selection, entry->test, NULL);
}

static void merge_profile_file(struct merger *merger, struct profile_file_entry entry)
{
    const struct merge_options *options = merger->options;
    const char *label = merger_copied_name(merger, entry.machine, NAME_ORDER, entry.order, 0);
    entry.order = label ? label : options->order ? options->order : entry.order;
    entry.machine = options->machine ? options->machine : entry.machine;

    struct arena arena = {0};
    const struct stored_bytes stored = scan_profile_file_bytes(merger->from, &arena, entry.id);
    merger->writer.arena = &arena;
    if (merge_ok(merger))
        write_stored_profile_file(&merger->writer, entry, &stored);
    merger->writer.arena = NULL;
    arena_release(&arena);
}

/* Copies the included files unparsed; they are parsed, and so checked, when they are shown. */
static void merge_profile_files(struct merger *merger)
{
    const struct merge_subset *subset = merger->options->subset;
    const struct profile_file_entries entries =
        subset ? subset->profile_files : scan_profile_files(merger->from, merger->arena);
    for (size_t i = 0; i < entries.count && merge_ok(merger); i++)
        if (is_profile_file_included(merger, &entries.items[i]))
            merge_profile_file(merger, entries.items[i]);
}

static void report_withheld(const struct merger *merger)
{
    const struct merge_options *options = merger->options;
    const size_t count = merger->withheld.count;
    options->notice(
        options->context,
        arena_printf(merger->arena,
                     "%s: left out %zu setting%s for machines that you already have; --settings applies %s:",
                     merger->from->path, count, plural(count), count == 1 ? "it" : "them"));
    for (size_t i = 0; i < count; i++)
        options->notice(options->context, arena_printf(merger->arena, "  %s", merger->withheld.items[i]));
}

bool db_merge(struct db *into, struct import_state *store, struct db *from,
              const struct merge_options *options, struct diag *diag)
{
    struct arena arena = {0};
    struct merger merger = {
        .from = from, .options = options ? options : &(struct merge_options){0}, .arena = &arena};
    merger.writer = writer_begin(into, store, from->path);
    merger.last_own_machine = QUERY_INT(into, "SELECT max(id) FROM machine");
    sql_begin(from, DB_READ);
    if (from->is_lnt) {
        merge_lnt(&merger);
    } else {
        if (merger.options->subset)
            merge_chosen_runs(&merger, merger.options->subset);
        else
            merge_all_runs(&merger);
        merge_annotations(&merger);
        merge_profile_files(&merger);
    }
    merger.writer.store.counts.withheld += merger.withheld.count;
    if (!sql_end(from, diag))
        sql_fail(into, NOWHERE, "%s", diag->text);
    const bool ok = writer_end(&merger.writer, store, diag);
    if (ok && merger.withheld.count && merger.options->notice)
        report_withheld(&merger);
    arena_release(&arena);
    return ok;
}
