#include "ui/cli/commands/trace/temporal.h"

#include "src/base/demangle.h"
#include "ui/cli/output.h"
#include "ui/views/layout/first_calls.h"

struct document {
    struct traced_files files;
    struct call_view view;
    struct table traces, functions;
};

bool check_temporal_options(const struct job *job, const struct loaded_pair *pair, struct diag *diag)
{
    const struct options *options = job->options;
    const struct trace_choice *choice = &options->traces;
    if (options->selection.metrics.count)
        return FAIL(diag, NOWHERE, "--metric chooses the spans of a timeline; --filter chooses functions");
    if (choice->is_list && (choice->numbers[0] || options->filter.text))
        return FAIL(diag, NOWHERE, "--list shows no functions, so it takes neither --trace nor --filter");
    for (size_t side = 0; side < COUNT_OF(choice->numbers); side++) {
        const size_t file = MIN(side, pair->count - 1), number = trace_number(choice, side),
                     count = pair->items[file].profile_file.traces->traces.count;
        if (number > count)
            return FAIL(diag, WHOLE_FILE(job->words.items[file]), "has %zu trace%s, so there is no trace %zu",
                        count, plural(count), number);
    }
    return true;
}

static void filter_functions(struct job *job, struct table *table)
{
    const struct pattern *filter = &job->options->filter;
    size_t kept = 0;
    for (size_t i = 0; i < table->rows.count; i++) {
        const struct paired_call *call = table->rows.items[i];
        if (pattern_matches(filter, call->function->name) ||
            pattern_matches(filter, demangled(job->arena, call->function->name)))
            table->rows.items[kept++] = call;
    }
    table->rows.count = kept;
}

/* Prints the functions of both files, and then those that only one file has, which have no shift to rank by.
 */
static void print_by_side(struct job *job, const struct table *functions)
{
    enum { BOTH, ONLY_EARLIER, ONLY_LATER, PART_COUNT };
    struct table parts[PART_COUNT];
    for (size_t i = 0; i < PART_COUNT; i++)
        parts[i] = (struct table){.columns = functions->columns, .column_count = functions->column_count};
    for (size_t i = 0; i < functions->rows.count; i++) {
        const struct paired_call *call = functions->rows.items[i];
        struct table *part = &parts[!call->later.count     ? ONLY_EARLIER
                                    : !call->earlier.count ? ONLY_LATER
                                                           : BOTH];
        *PUSH(job->arena, &part->rows) = call;
    }
    for (size_t i = 0; i < PART_COUNT; i++)
        output_section(job, parts[i]);
}

static void print_human_readable(struct job *job, const struct document *document)
{
    const struct call_view *view = &document->view;
    const bool is_of_files = view->kind == ONE_FILE || view->kind == TWO_FILES;
    const struct styled_line functions = call_view_totals(job->arena, view),
                             totals = is_of_files ? traces_totals(job->arena, &document->files) : functions;
    struct styled_line title = call_view_caption(job->arena, view);
    for (size_t i = 0; i < totals.count; i++)
        *PUSH(job->arena, &title) = totals.items[i];
    print_heading(&job->printer, &title);
    if (job->options->traces.is_list) {
        print_gap(&job->printer);
        print_rows(&job->printer, &document->traces);
        return;
    }
    if (view->kind == ONE_FILE)
        output_section(job, document->traces);
    if (view->kind == TWO_FILES) {
        print_styled_line(&job->printer, &functions);
        print_by_side(job, &document->functions);
    } else {
        output_section(job, document->functions);
    }
    if (view->calls.count && !document->functions.rows.count)
        print_line(&job->printer, STYLE_PLAIN, "No function matches the filter.");
}

static void print_machine_readable(struct job *job, const struct document *document, const struct table *rows)
{
    enum { FACTS_PER_FILE = 3 };
    const struct traced_files *files = &document->files;
    const struct temporal_traces *first = &files->items[0].calls.file,
                                 *last = &files->items[files->count - 1].calls.file;
    const struct fact facts[] = {
        {"trace_list", .table = &document->traces},
        {"traces", .cell = count_cell(last->traces.count)},
        {"runs_seen", .cell = u64_cell(last->runs_seen)},
        {"functions", .cell = count_cell(last->functions.count)},
        {"reference_traces", .cell = count_cell(first->traces.count)},
        {"reference_runs_seen", .cell = u64_cell(first->runs_seen)},
        {"reference_functions", .cell = count_cell(first->functions.count)},
    };
    print_table(&job->printer,
                &(struct preface){rows, facts, 1 + FACTS_PER_FILE * files->count, job->workspace.notices});
}

bool print_temporal_traces(struct job *job, const struct loaded_pair *pair, struct diag *diag)
{
    const struct options *options = job->options;
    const bool is_human_readable = output_is_human_readable(job);
    struct document document = {.files = traced_files_of(job->arena, pair)};
    const struct chosen_traces chosen = traces_choose(&document.files, &options->traces);
    document.view = call_view_of(job->arena, &chosen);
    document.traces = traces_table(job->arena, &document.files, (struct chosen_trace){0});
    document.functions =
        first_calls_table(job->arena, &document.view, options->wants_mangled || !is_human_readable);
    filter_functions(job, &document.functions);
    struct table *rows = options->traces.is_list ? &document.traces : &document.functions;
    if (!table_sort(rows, options->sorting, diag) || !output_open(job, diag))
        return false;
    if (is_human_readable)
        print_human_readable(job, &document);
    else
        print_machine_readable(job, &document, rows);
    return true;
}
