#include "ui/cli/commands/layout_scores.h"

#include "ui/cli/commands/explore.h"
#include "ui/cli/messages.h"
#include "ui/cli/output.h"
#include "ui/cli/profile_args.h"
#include "ui/views/layout/scores.h"

static void print_human_readable(struct job *job, const char *label, const struct layout_scores *board,
                                 struct table table)
{
    const struct score least = least_score(board);
    const struct styled_line basis = scores_basis(job->arena, &board->program);
    const struct texts remarks = scores_remarks(job->arena, board);
    struct styled_line title = {0};
    styled_line_add(job->arena, &title, STYLE_BOLD, "Layouts for %s", label);
    print_heading(&job->printer, &title);
    print_styled_line(&job->printer, &basis);
    print_gap(&job->printer);
    *PUSH(job->arena, &table.rows) = &least;
    print_rows(&job->printer, &table);
    print_gap(&job->printer);
    print_line(&job->printer, STYLE_FAINT,
               "Area is under the page-fault curve; less is better. Ratio is to the first one.");
    print_line(&job->printer, STYLE_FAINT, "Pages are those that a run touches, on average.");
    for (size_t i = 0; i < remarks.count; i++)
        print_line(&job->printer, STYLE_FAINT, "%s", remarks.items[i]);
}

static void print_machine_readable(struct job *job, const struct layout_scores *board,
                                   const struct table *table)
{
    const struct program *program = &board->program;
    const struct cell none = {0};
    const struct fact facts[] = {
        {"model", .cell = text_cell(program_model(job->arena, program))},
        {"page_size", .cell = program->has_sizes ? count_cell(program->page_size) : none},
        {"traced_functions", .cell = count_cell(program->profile_index->functions.count)},
        {"resolved", .cell = program->has_sizes ? count_cell(program->resolved) : none},
        {"traces", .cell = count_cell(program->traces->traces.count)},
        {"held_out", .cell = count_cell(program->held_out)},
        {"scored", .cell = count_cell(program->test.count)},
        {"reference", .cell = text_cell(board->scores.items[0]->layout.name)},
        {"least_area", .cell = u64_cell(board->least.area)},
        {"least_pages", .cell = value_cell(board->least.pages, "")},
    };
    struct texts notices = scores_remarks(job->arena, board);
    for (size_t i = 0; i < job->workspace.notices.count; i++)
        *PUSH(job->arena, &notices) = job->workspace.notices.items[i];
    print_table(&job->printer, &(struct preface){table, facts, COUNT_OF(facts), notices});
    if (job->printer.format == &json_output) /* the others have no place for a summary */
        return;
    const struct styled_line basis = scores_basis(job->arena, program);
    for (size_t i = 0; i < basis.count; i++)
        message_print("%s", basis.items[i].text);
}

bool show_scores(struct job *job, const struct loaded_pair *pair, const struct layout_set *layout_set,
                 struct diag *diag)
{
    struct layout_scores *board = layout_scores_of(job->arena, layout_set);
    struct table table = scores_table(job->arena, board);
    if (!table_sort(&table, job->options->sorting, diag))
        return false;
    if (job->options->wants_explorer && explorer_is_possible(job->options))
        return profile_files_explore_at(
            job, (struct start_screen){.tab = "Traces", .profile_files = pair, .scores = board}, diag);
    if (!output_open(job, &text_output, diag))
        return false;
    if (job->printer.format->is_human_readable)
        print_human_readable(job, pair->items[0].label, board, table);
    else
        print_machine_readable(job, board, &table);
    return true;
}
