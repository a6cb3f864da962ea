/* `compare`: a report on the columns that the arguments name, or a table for --last or --by. */
#include <unistd.h>

#include "db/read/catalog.h"
#include "src/analysis/compare/common_order.h"
#include "src/base/path.h"
#include "src/model/selector.h"
#include "ui/cli/commands/explore.h"
#include "ui/cli/launch_explorer.h"
#include "ui/cli/output.h"
#include "ui/views/compare/columns.h"
#include "ui/views/report/columns.h"
#include "ui/views/report/totals.h"
#include "ui/workspace/comparisons.h"
#include "ui/workspace/open.h"

struct comparisons VEC_OF(struct comparison *);

static struct run_set stated_or_newest_runs(const struct selected_machine *selected)
{
    return selected->only_runs.order ? selected->only_runs : machine_newest_point(selected->machine);
}

/* The columns of --by or --last on one machine. NULL on failure, as with too few orders or values. */
static struct comparison *read_comparison(struct job *job, const struct selected_machine *selected,
                                          struct diag *diag)
{
    const struct options *options = job->options;
    const struct run_set last = stated_or_newest_runs(selected);
    if (options->by)
        return read_parameter_values(job->workspace.db, job->arena, last, options->by,
                                     options->selection.filter, &options->criteria, diag);
    const struct run_sets run_sets = run_sets_up_to(job->arena, last, options->last);
    if (run_sets.count > 1)
        return read_side_by_side(job->workspace.db, job->arena, run_sets, &options->criteria, diag);
    diag_set(diag, NOWHERE, "there is no order before it");
    return NULL;
}

/* Reads and judges a comparison for each machine. One that has none gets a notice; fails if none has any. */
static bool read_comparisons(struct job *job, const struct selected_machines *machines,
                             struct comparisons *comparisons, struct diag *diag)
{
    struct texts reasons = {0};
    for (size_t i = 0; i < machines->count; i++) {
        struct comparison *comparison = read_comparison(job, &machines->items[i], diag);
        if (!comparison) {
            *PUSH(job->arena, &reasons) = arena_printf(
                job->arena, "%s@%s: %s", machines->items[i].machine->name,
                run_set_label(job->arena, stated_or_newest_runs(&machines->items[i])), diag->text);
            continue;
        }
        *PUSH(job->arena, comparisons) = comparison;
        if (!judge_all_columns(job->workspace.db, job->arena, comparison, diag))
            return false;
    }
    for (size_t i = 0; comparisons->count && i < reasons.count; i++)
        workspace_notice(&job->workspace, "left out %s", reasons.items[i]);
    return comparisons->count || !reasons.count || FAIL(diag, NOWHERE, "%s", reasons.items[0]);
}

/* The selection to apply to rows. --by has applied --filter already, to the whole test names that it cuts. */
static struct selection row_selection(const struct options *options)
{
    return (struct selection){options->by ? NULL : options->selection.filter, options->selection.metrics};
}

/* Prints the table. As text on a terminal, the columns that do not fit follow in further tables below. */
static void print_wrapped_table(struct job *job, const struct table *table,
                                const struct comparison *comparison)
{
    const int32_t width = job->printer.format == &text_output ? job->printer.width : 0;
    for (size_t first = 0, end; first < comparison->column_count; first = end) {
        end = width ? compare_slice_end(table, comparison, first, width) : comparison->column_count;
        const struct table slice = compare_slice(job->arena, table, first, end);
        print_gap(&job->printer);
        print_rows(&job->printer, &slice);
    }
}

static bool print_for_people(struct job *job, const struct comparisons *comparisons, struct diag *diag)
{
    const struct selection selection = row_selection(job->options);
    struct table *tables = NEW(job->arena, struct table, comparisons->count);
    for (size_t i = 0; i < comparisons->count; i++) {
        tables[i] = compare_table(job->arena, comparisons->items[i], true);
        compare_add_rows(job->arena, &tables[i], comparisons->items[i], &selection, job->options->wants_all);
        if (!table_sort(&tables[i], compare_sorting(&tables[i], comparisons->items[i], job->options->sorting),
                        diag))
            return false;
        compare_add_geomeans(job->arena, &tables[i], comparisons->items[i]);
    }
    if (!output_open(job, diag))
        return false;
    for (size_t i = 0; i < comparisons->count; i++) {
        const struct styled_line title = compare_caption(job->arena, comparisons->items[i]);
        if (i)
            print_gap(&job->printer);
        print_styled_line(&job->printer, &title);
        if (tables[i].rows.count)
            print_wrapped_table(job, &tables[i], comparisons->items[i]);
        else
            print_line(&job->printer, STYLE_PLAIN, "No test matches.");
    }
    return true;
}

static bool print_for_programs(struct job *job, const struct comparisons *comparisons, struct diag *diag)
{
    const struct criteria *criteria = &job->options->criteria;
    const struct selection selection = row_selection(job->options);
    struct verdict_summaries summaries = {0};
    for (size_t i = 0; i < comparisons->count; i++)
        for (size_t column = 1; column < comparisons->items[i]->column_count; column++) {
            comparison_list_column_rows(comparisons->items[i], job->arena, column);
            const struct verdict_summary summary =
                summarise_column(job->arena, comparisons->items[i], column, &selection, EVERY_ROW);
            *PUSH(job->arena, &summaries) = summary;
        }
    struct table table = joined_summary_table(job->arena, &summaries);
    const struct table counts = verdict_counts_table(job->arena, &summaries);
    const struct table geomeans = geomeans_table(job->arena, &summaries);
    const struct fact facts[] = {
        {"rule", .cell = text_cell(summaries_rule(&summaries, criteria)->name)},
        {"aggregate", .cell = text_cell(aggregate_names[criteria->aggregate])},
        {"counts", .table = &counts},
        {"geomeans", .table = &geomeans},
    };
    if (!table_sort(&table, job->options->sorting, diag) || !output_open(job, diag))
        return false;
    print_table(&job->printer, &(struct preface){&table, facts, COUNT_OF(facts), job->workspace.notices});
    return true;
}

static bool check_by_or_last_options(const struct options *options, struct diag *diag)
{
    if (options->max_bytes)
        return FAIL(diag, NOWHERE,
                    "--max-bytes does not go with --by or --last; --filter and --metric narrow them");
    if (options->by && options->last)
        return FAIL(diag, NOWHERE, "--by makes columns within one order, and --last of several; choose one");
    if (options->last == 1 || options->last > MAX_COMPARED_COLUMNS)
        return FAIL(diag, NOWHERE, "--last takes a number from 2 to %d", MAX_COMPARED_COLUMNS);
    if (options->fail_on || options->against != PREVIOUS)
        return FAIL(diag, NOWHERE, "%s does not go with %s; `benchtop report` judges the newest order",
                    options->fail_on ? "--fail-on" : "--against", options->by ? "--by" : "--last");
    return true;
}

static bool compare_by_or_last(struct job *job, struct diag *diag)
{
    const struct options *options = job->options;
    const struct input_spec input = {.paths = job->words};
    struct selected_machines machines;
    if (!check_by_or_last_options(options, diag) || !selected_machines_require(job, &input, &machines, diag))
        return false;
    if (explorer_is_requested(options))
        return launch_explorer(
            job, most_recent_machine(&machines),
            (struct start_screen){.tab = "Compare", .parameter = options->by, .last = options->last}, diag);
    struct comparisons comparisons = {0};
    return read_comparisons(job, &machines, &comparisons, diag) &&
           (output_is_human_readable(job) ? print_for_people : print_for_programs)(job, &comparisons, diag);
}

/* Lists the machines of --machine as selectors, in the sequence given: each at --order, or else all at their
 * newest common order. `notice` says which order that is, or is left NULL. */
static bool list_machine_columns(struct job *job, struct texts *selectors, const char **notice,
                                 struct diag *diag)
{
    const struct texts *names = &job->options->machines;
    const char *order = job->options->order;
    const struct machine **machines = NEW(job->arena, const struct machine *, names->count);
    struct run_set *run_sets = NEW(job->arena, struct run_set, names->count);
    if (!job->workspace.machines.count)
        return fail_without_runs(job, diag);
    for (size_t i = 0; i < names->count; i++) {
        machines[i] = find_named_machine(job, names->items[i], diag);
        if (!machines[i])
            return false;
        const enum match match = order ? run_set_parse(machines[i], order, &run_sets[i], diag) : MATCH_EXACT;
        if (match == MATCH_NONE)
            suggest_order(&(struct machines){(struct machine **)&machines[i], 1, 1}, order, diag);
        if (match < MATCH_DATE)
            return false;
    }
    if (!order)
        *notice = find_common_order(machines, names->count, run_sets)
                      ? arena_printf(job->arena, "the newest order that the machines have in common is %s",
                                     run_sets->order->label)
                      : "the machines have no order in common, so each is at its newest, and the code may "
                        "differ too";
    for (size_t i = 0; i < names->count; i++)
        *PUSH(job->arena, selectors) =
            arena_printf(job->arena, "%s@%s", machines[i]->name, run_set_label(job->arena, run_sets[i]));
    return true;
}

/* Compares the cache's machines as columns. --machine has then been used, and selects nothing more. */
static bool compare_machines(struct job *job, struct diag *diag)
{
    struct input_spec input = {.mode = READ_AS_COLUMNS};
    const char *notice = NULL;
    if (!workspace_open(&job->workspace, &(struct input_spec){0}, diag) ||
        !list_machine_columns(job, &input.paths, &notice, diag))
        return false;
    workspace_close(&job->workspace);
    struct options *options = memcpy(NEW(job->arena, struct options, 1), job->options, sizeof *options);
    options->machines = job->workspace.options.machines = (struct texts){0};
    options->machine = options->order = NULL;
    job->options = options;
    if (notice)
        workspace_notice(&job->workspace, "%s", notice);
    return print_or_explore_report(job, &input, diag);
}

/* Fails if a column is no file, and is an order of the cache that lacks its @. */
static bool check_orders_have_at_sign(struct job *job, struct diag *diag)
{
    for (size_t i = 0; i < job->words.count; i++) {
        const char *word = job->words.items[i];
        if (is_selector(word) || is_stream(word) || text_equal(word, "vs") || access(word, F_OK) == 0)
            continue;
        struct diag unused;
        struct machines machines;
        struct db *cache = workspace_connect_cache(&job->workspace, DB_READ, &unused);
        const bool is_order = cache && db_read_machines(cache, job->arena, &machines, &unused) &&
                              !describe_unknown_order(&machines, word, &unused);
        db_close(cache);
        return !is_order ||
               FAIL(diag, WHOLE_FILE(word), "there is no such file; for the order in the cache, write %s",
                    shell_quote(job->arena, arena_printf(job->arena, "@%s", word)));
    }
    return true;
}

static bool run(struct job *job, struct diag *diag)
{
    const struct input_spec input = {.paths = job->words, .mode = READ_AS_COLUMNS};
    if (job->options->by || job->options->last)
        return compare_by_or_last(job, diag);
    if (!job->words.count && job->options->machines.count > 1)
        return compare_machines(job, diag);
    if (job->options->order)
        return FAIL(diag, NOWHERE,
                    "--order goes with --by or --last; as a column, an order is written @ORDER");
    return check_orders_have_at_sign(job, diag) && print_or_explore_report(job, &input, diag);
}

const struct command compare_command = {
    .name = "compare",
    .arguments = "A B [C...]",
    .summary = "Compare two or more results side by side, each against the first",
    .topic = TOPIC_REVIEW,
    .label = "two results, side by side",
    .manual = "benchtop-report",
    .details = "Each argument is a column: a file, a folder of repeated runs, or a stored order\n"
               "(revision), written @ORDER or MACHINE@ORDER. With `vs`, all arguments on one\n"
               "side of it are repeats in one column. The machines of the columns may differ.\n"
               "\n"
               "Three options make the columns from the cache instead:\n"
               "  --machine A --machine B  the machines at --order, or their newest common order\n"
               "  --last N                 the last N orders\n"
               "  --by PARAMETER           the parameter's values, in --order or the newest\n"
               "With PATHs, --last and --by read those as one history, and not the cache.\n",
    .examples = "  benchtop compare old.json new.json\n"
                "  benchtop compare O0-*.json vs O3-*.json\n"
                "  benchtop compare @9f31c2e mine.json --fail-on regressed,failed\n"
                "  benchtop compare --machine ci-x86 --machine ci-arm\n"
                "  benchtop compare --last 5 --metric execution_time\n"
                "  benchtop compare --by Elements nvbench.json\n",
    .flag_groups = FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_JUDGING |
                   FLAGS_EXPLORING | FLAGS_COLUMNS | FLAGS_ONE_ORDER,
    .run = run,
};
