#include "ui/cli/commands/compare_within.h"

#include "ui/cli/commands/explore.h"
#include "ui/cli/output.h"
#include "ui/views/compare/columns.h"
#include "ui/views/report/columns.h"
#include "ui/views/report/totals.h"
#include "ui/workspace/comparisons.h"

struct comparisons VEC_OF(struct comparison *);

static struct run_set last_run_set(const struct subject *subject)
{
    return subject->only.order ? subject->only : machine_newest_point(subject->machine);
}

/* NULL if the machine has too few orders or values. */
static struct comparison *read_comparison(struct job *job, const struct subject *subject, struct diag *diag)
{
    const struct options *options = job->options;
    const struct run_set last = last_run_set(subject);
    if (options->by)
        return read_parameter_values(job->workspace.db, job->arena, last, options->by,
                                     options->selection.filter, &options->criteria, diag);
    const struct run_sets run_sets = run_sets_up_to(job->arena, last, options->last);
    if (run_sets.count > 1)
        return read_side_by_side(job->workspace.db, job->arena, run_sets, &options->criteria, diag);
    diag_set(diag, NOWHERE, "there is no order before it");
    return NULL;
}

/* A machine that makes no matrix is left out, as long as another makes one. */
static bool read_comparisons(struct job *job, const struct subjects *subjects,
                             struct comparisons *comparisons, struct diag *diag)
{
    struct texts reasons = {0};
    for (size_t i = 0; i < subjects->count; i++) {
        struct comparison *comparison = read_comparison(job, &subjects->items[i], diag);
        if (!comparison) {
            *PUSH(job->arena, &reasons) =
                arena_printf(job->arena, "%s@%s: %s", subjects->items[i].machine->name,
                             run_set_label(job->arena, last_run_set(&subjects->items[i])), diag->text);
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

/* Under a parameter the filter has had the whole names, of which the rows keep only a part. */
static struct selection selection_of(const struct options *options)
{
    return (struct selection){options->by ? NULL : options->selection.filter, options->selection.metrics};
}

/* On a terminal, columns that do not fit follow in a table below. */
static void print_in_bands(struct job *job, const struct table *table, const struct comparison *comparison)
{
    const int32_t width = job->printer.format == &text_output ? job->printer.width : 0;
    for (size_t first = 0, end; first < comparison->column_count; first = end) {
        end = width ? compare_band_end(table, comparison, first, width) : comparison->column_count;
        const struct table band = compare_band(job->arena, table, first, end);
        print_gap(&job->printer);
        print_rows(&job->printer, &band);
    }
}

static bool print_human_readable(struct job *job, const struct comparisons *comparisons, struct diag *diag)
{
    const struct selection selection = selection_of(job->options);
    struct table *tables = NEW(job->arena, struct table, comparisons->count);
    for (size_t i = 0; i < comparisons->count; i++) {
        tables[i] = compare_table(job->arena, comparisons->items[i], true);
        compare_add_rows(job->arena, &tables[i], comparisons->items[i], &selection, job->options->wants_all);
        if (!table_sort(&tables[i], job->options->sorting, diag))
            return false;
        compare_add_geomeans(job->arena, &tables[i], comparisons->items[i]);
    }
    if (!output_open(job, &text_output, diag))
        return false;
    for (size_t i = 0; i < comparisons->count; i++) {
        const struct styled_line title = compare_caption(job->arena, comparisons->items[i]);
        if (i)
            print_gap(&job->printer);
        print_styled_line(&job->printer, &title);
        if (tables[i].rows.count)
            print_in_bands(job, &tables[i], comparisons->items[i]);
        else
            print_line(&job->printer, STYLE_PLAIN, "No test matches.");
    }
    return true;
}

static bool print_machine_readable(struct job *job, const struct comparisons *comparisons, struct diag *diag)
{
    const struct criteria *criteria = &job->options->criteria;
    const struct selection selection = selection_of(job->options);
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
        {"rule", .cell = text_cell(criteria->rule->name)},
        {"aggregate", .cell = text_cell(aggregate_names[criteria->aggregate])},
        {"counts", .table = &counts},
        {"geomeans", .table = &geomeans},
    };
    if (!table_sort(&table, job->options->sorting, diag) || !output_open(job, &text_output, diag))
        return false;
    print_table(&job->printer, &(struct preface){&table, facts, COUNT_OF(facts), job->workspace.notices});
    return true;
}

static bool check_options(const struct options *options, struct diag *diag)
{
    if (options->by && options->last)
        return FAIL(diag, NOWHERE, "--by makes columns within one order, and --last of several; choose one");
    if (options->last == 1 || options->last > MAX_COMPARED_COLUMNS)
        return FAIL(diag, NOWHERE, "--last takes a number from 2 to %d", MAX_COMPARED_COLUMNS);
    if (options->fail_on || options->against != PREVIOUS)
        return FAIL(diag, NOWHERE, "%s does not go with %s; `benchtop report` judges the newest order",
                    options->fail_on ? "--fail-on" : "--against", options->by ? "--by" : "--last");
    return true;
}

bool compare_within(struct job *job, struct diag *diag)
{
    const struct options *options = job->options;
    const struct input_spec input = {.paths = job->words};
    struct subjects subjects;
    if (!check_options(options, diag) || !subjects_open(job, &input, &subjects, diag) ||
        !subjects_require(job, &subjects, diag))
        return false;
    if (options->wants_explorer && explorer_is_possible(options))
        return explore_at(
            job, most_recent_machine(&subjects),
            (struct start_screen){.tab = "Compare", .parameter = options->by, .last = options->last}, diag);
    struct comparisons comparisons = {0};
    const bool is_human_readable = output_format(options, &text_output)->is_human_readable;
    return read_comparisons(job, &subjects, &comparisons, diag) &&
           (is_human_readable ? print_human_readable : print_machine_readable)(job, &comparisons, diag);
}
