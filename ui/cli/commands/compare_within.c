#include "ui/cli/commands/compare_within.h"

#include "ui/cli/commands/explore.h"
#include "ui/cli/output.h"
#include "ui/views/compare/columns.h"
#include "ui/views/report/columns.h"
#include "ui/views/report/totals.h"

struct matrices VEC_OF(struct matrix *);

static struct run_set last_run_set(const struct subject *subject)
{
    return subject->only.order ? subject->only : machine_newest_point(subject->machine);
}

static bool read_matrix(struct job *job, const struct subject *subject, struct matrix *matrix,
                        struct diag *diag)
{
    const struct options *options = job->options;
    const struct run_set run_set = last_run_set(subject);
    if (options->by)
        return matrix_read_pivot(matrix, job->data.db, &options->criteria, run_set, options->by,
                                 options->selection.filter, diag);
    const struct run_sets run_sets = run_sets_up_to(job->arena, run_set, options->last);
    return run_sets.count > 1 ? matrix_read(matrix, job->data.db, &options->criteria, run_sets, diag)
                              : FAIL(diag, NOWHERE, "there is no order before it");
}

/* A machine that makes no matrix is left out, as long as another makes one. */
static bool read_matrices(struct job *job, const struct subjects *subjects, struct matrices *matrices,
                          struct diag *diag)
{
    struct texts reasons = {0};
    for (size_t i = 0; i < subjects->count; i++) {
        struct matrix *matrix = NEW(job->arena, struct matrix, 1);
        if (!read_matrix(job, &subjects->items[i], matrix, diag)) {
            *PUSH(job->arena, &reasons) =
                arena_printf(job->arena, "%s@%s: %s", subjects->items[i].machine->name,
                             run_set_label(job->arena, last_run_set(&subjects->items[i])), diag->text);
            continue;
        }
        *PUSH(job->arena, matrices) = matrix;
        if (!matrix_judge_all(matrix, diag))
            return false;
    }
    for (size_t i = 0; matrices->count && i < reasons.count; i++)
        data_notice(&job->data, "left out %s", reasons.items[i]);
    return matrices->count || !reasons.count || FAIL(diag, NOWHERE, "%s", reasons.items[0]);
}

/* Under a parameter the filter has had the whole names, of which the rows keep only a part. */
static struct selection selection_of(const struct options *options)
{
    return (struct selection){options->by ? NULL : options->selection.filter, options->selection.metrics};
}

/* On a terminal, columns that do not fit follow in a table below. */
static void print_in_bands(struct job *job, const struct table *table, const struct matrix *matrix)
{
    const int32_t width = job->printer.format == &text_output ? job->printer.width : 0;
    for (size_t first = 0, end; first < matrix->column_count; first = end) {
        end = width ? matrix_band_end(table, matrix, first, width) : matrix->column_count;
        const struct table band = matrix_band(job->arena, table, first, end);
        print_gap(&job->printer);
        print_rows(&job->printer, &band);
    }
}

static bool print_human_readable(struct job *job, const struct matrices *matrices, struct diag *diag)
{
    const struct selection selection = selection_of(job->options);
    struct table *tables = NEW(job->arena, struct table, matrices->count);
    for (size_t i = 0; i < matrices->count; i++) {
        tables[i] = matrix_table(job->arena, matrices->items[i], true);
        matrix_add_rows(job->arena, &tables[i], matrices->items[i], &selection, job->options->wants_all);
        if (!table_sort(&tables[i], job->options->sorting, diag))
            return false;
        matrix_add_geomeans(job->arena, &tables[i], matrices->items[i]);
    }
    if (!output_open(job, &text_output, diag))
        return false;
    for (size_t i = 0; i < matrices->count; i++) {
        const struct styled_line title = matrix_line(job->arena, matrices->items[i]);
        if (i)
            print_gap(&job->printer);
        print_styled_line(&job->printer, &title);
        if (tables[i].rows.count)
            print_in_bands(job, &tables[i], matrices->items[i]);
        else
            print_line(&job->printer, STYLE_PLAIN, "No test matches.");
    }
    return true;
}

static bool print_machine_readable(struct job *job, const struct matrices *matrices, struct diag *diag)
{
    const struct criteria *criteria = &job->options->criteria;
    const struct selection selection = selection_of(job->options);
    struct table table = report_table(job->arena, NULL, PREVIOUS);
    VEC(struct report_view) views = {0};
    for (size_t i = 0; i < matrices->count; i++)
        for (size_t column = 1; column < matrices->items[i]->column_count; column++) {
            const struct report_view view =
                report_view(job->arena, matrix_report(job->arena, matrices->items[i], column), PREVIOUS,
                            &selection, EVERY_ROW);
            for (size_t row = 0; row < view.table.rows.count; row++)
                *PUSH(job->arena, &table.rows) = view.table.rows.items[row];
            *PUSH(job->arena, &views) = view;
        }
    const struct table counts = verdict_counts_table(job->arena, views.items, views.count);
    const struct table geomeans = geomeans_table(job->arena, views.items, views.count);
    const struct fact facts[] = {
        {"rule", .cell = text_cell(criteria->rule->name)},
        {"aggregate", .cell = text_cell(aggregate_names[criteria->aggregate])},
        {"counts", .table = &counts},
        {"geomeans", .table = &geomeans},
    };
    if (!table_sort(&table, job->options->sorting, diag) || !output_open(job, &text_output, diag))
        return false;
    print_table(&job->printer, &(struct preface){&table, facts, COUNT_OF(facts), job->data.notices});
    return true;
}

static bool check_options(const struct options *options, struct diag *diag)
{
    if (options->by && options->last)
        return FAIL(diag, NOWHERE, "--by makes columns within one order, and --last of several; choose one");
    if (options->last == 1 || options->last > MAX_MATRIX_COLUMNS)
        return FAIL(diag, NOWHERE, "--last takes a number from 2 to %d", MAX_MATRIX_COLUMNS);
    if (options->fail_on || options->against != PREVIOUS)
        return FAIL(diag, NOWHERE, "%s does not go with %s; `benchtop report` judges the newest order",
                    options->fail_on ? "--fail-on" : "--against", options->by ? "--by" : "--last");
    return true;
}

bool compare_within(struct job *job, struct diag *diag)
{
    const struct options *options = job->options;
    const struct origin origin = {.paths = job->words};
    struct subjects subjects;
    if (!check_options(options, diag) || !subjects_open(job, &origin, &subjects, diag) ||
        !subjects_require(job, &subjects, diag))
        return false;
    if (options->wants_explorer && explorer_is_possible(options))
        return explore_at(job, &origin, most_recent_machine(&subjects),
                          (struct opening){.tab = "Compare", .parameter = options->by, .last = options->last},
                          diag);
    struct matrices matrices = {0};
    const bool is_human_readable = output_format(options, &text_output)->is_human_readable;
    const bool ok = read_matrices(job, &subjects, &matrices, diag) &&
                    (is_human_readable ? print_human_readable : print_machine_readable)(job, &matrices, diag);
    for (size_t i = 0; i < matrices.count; i++)
        matrix_clear(matrices.items[i]);
    return ok;
}
