/* `layout`: writes an order of functions for the linker or, with --evaluate or --explore, scores several. */
#include "src/layout/faults.h"
#include "src/layout/order_file.h"
#include "src/layout/scores.h"
#include "src/layout/sizes.h"
#include "ui/cli/launch_explorer.h"
#include "ui/cli/messages.h"
#include "ui/cli/output.h"
#include "ui/cli/profile_args.h"
#include "ui/views/catalog/profile_files.h"
#include "ui/views/layout/scores.h"

/* Moves the order files to `files`, and leaves the traces as the job's only word. The traces are the first
 * word if they stand before --evaluate, or else the last. */
static bool split_words(struct job *job, struct texts *files, struct diag *diag)
{
    const struct options *options = job->options;
    const size_t count = job->words.count,
                 traces_at = options->layout.words_before_evaluate > 1 ? 0 : count - 1;
    if (!count || (count > 1 && !options->layout.first_evaluated))
        return FAIL(
            diag, NOWHERE,
            "name one profile with temporal traces, or a selector; `llvm-profdata merge` joins several");
    if (options->layout.first_evaluated)
        *PUSH(job->arena, files) = options->layout.first_evaluated;
    for (size_t i = 0; i < count; i++)
        if (i != traces_at)
            *PUSH(job->arena, files) = job->words.items[i];
    job->words = (struct texts){job->words.items + traces_at, 1, 1};
    return true;
}

/* Reads the file, and lists it among the job's inputs so that -o cannot overwrite it. */
static bool load_source(struct job *job, const char *path, struct source *source, struct diag *diag)
{
    *source = (struct source){.path = path, .options = &job->options->reading};
    *PUSH(&job->workspace.arena, &job->workspace.sources) = path;
    return source_load(source, job->arena, diag);
}

/* Makes the program from the traces and, with --sizes, from the listing of its symbols. */
static bool load_program(struct job *job, const struct profile_file *profile_file, struct program *program,
                         struct diag *diag)
{
    const struct temporal_traces *traces = profile_file->traces;
    const size_t held_out = job->options->layout.held_out, page_size = job->options->layout.page_size;
    const char *sizes = job->options->layout.sizes_path;
    struct source listing;
    if (held_out >= traces->traces.count)
        return FAIL(diag, WHOLE_FILE(job->words.items[0]), "has %zu trace%s; --num-test-traces must be fewer",
                    traces->traces.count, plural(traces->traces.count));
    *program = program_from_file(job->arena, profile_file, held_out);
    if (!sizes)
        return !page_size ||
               FAIL(diag, NOWHERE, "--page-size needs --sizes; without them, a page is %d functions",
                    FUNCTIONS_PER_PAGE);
    if (!load_source(job, sizes, &listing, diag) ||
        !program_read_sizes(job->arena, program, &listing,
                            page_size ? (uint32_t)page_size : DEFAULT_PAGE_BYTES, diag))
        return false;
    if (program_symbol_size(program, "__llvm_profile_write_file"))
        workspace_notice(
            &job->workspace,
            "%s: lists an instrumented program, whose functions are larger; run nm on the one that you ship",
            sizes);
    return true;
}

static void show_progress(void *unused, double done)
{
    (void)unused;
    progress_show("laying out", 0, done);
}

static struct layout make_layout(struct job *job, const struct program *program, const struct method *method)
{
    const struct layout layout =
        layout_by_method(job->arena, method, program,
                         &(struct search_options){job->options->layout.effort, .progress = show_progress});
    progress_hide();
    return layout;
}

/* Writes the linker's name, after a comment with a local function's file. With --mach-o, all names but those
 * of Objective-C's methods get an underscore in front. */
static void write_symbol(struct job *job, const char *name)
{
    const char *symbol = linker_symbol(name);
    const bool is_method = starts_with(symbol, "-[") || starts_with(symbol, "+[");
    if (symbol != name)
        fprintf(job->printer.out, "# %s\n",
                visible_utf8(job->arena, arena_copy_part(job->arena, name, (size_t)(symbol - name - 1))));
    fprintf(job->printer.out, "%s%s\n", job->options->layout.is_mach_o && !is_method ? "_" : "",
            visible_utf8(job->arena, symbol));
}

/* With --sizes, prints the page model and any linker flag, for a user who does not see the order file. */
static void print_advice(struct job *job, const struct program *program, const struct method *method)
{
    const bool lacks_some = program->resolved < program->original_traces->functions.count;
    if (program->has_sizes)
        message_print("%s%s", describe_page_model(job->arena, program),
                      lacks_some ? " (inlined functions have no symbol)" : "");
    if (program->has_sizes && method->uses_sizes)
        message_print("link with -z separate-code: this layout counts on code that starts on a page");
}

/* Makes a layout and writes its order file. The first two lines are worded as llvm-profdata's, for the
 * scripts that read those. */
static bool write_layout(struct job *job, const struct program *program, struct diag *diag)
{
    const struct method *method = job->options->layout.method ? job->options->layout.method : methods;
    if (output_format(job) != &text_output)
        return FAIL(diag, NOWHERE,
                    "a layout is plain text, as linkers read it: name a file such as app.order; --format is "
                    "for --evaluate");
    const struct layout layout = make_layout(job, program, method);
    if (!output_open(job, diag))
        return false;
    fprintf(job->printer.out, "# Ordered %zu functions\n", layout.listed);
    if (program->held_out)
        fprintf(job->printer.out, "# Total area under the page fault curve: %e\n",
                (double)count_faults(&layout, program).llvm_area);
    fprintf(job->printer.out, "# Method: %s. Model: %s.\n", method->name,
            describe_page_model(job->arena, program));
    for (size_t i = 0; i < layout.listed; i++)
        write_symbol(job, layout.slots.items[i].name);
    if (job->options->output_path || !job->printer.width)
        print_advice(job, program, method);
    return true;
}

/* Adds the layouts of the `files` and of --method or, without either, those of the default methods. */
static bool collect_layouts(struct job *job, const struct texts *files, struct layout_set *set,
                            struct diag *diag)
{
    struct source source;
    for (size_t i = 0; i < files->count; i++)
        if (!load_source(job, files->items[i], &source, diag) ||
            !layout_read(job->arena, &set->program, &source, PUSH(job->arena, &set->layouts), diag))
            return false;
    if (job->options->layout.method)
        *PUSH(job->arena, &set->layouts) = make_layout(job, &set->program, job->options->layout.method);
    else if (!files->count)
        for (size_t i = 0; i < COUNT_OF(default_methods); i++)
            *PUSH(job->arena, &set->layouts) = make_layout(job, &set->program, default_methods[i]);
    return true;
}

static void print_scores_human_readable(struct job *job, const char *label,
                                        const struct layout_scores *scores, struct table table)
{
    const struct score least = lower_bound_score(scores);
    const struct styled_line caption = scores_caption(job->arena, &scores->program);
    const struct texts remarks = scores_remarks(job->arena, scores);
    struct styled_line title = {0};
    styled_line_add(job->arena, &title, STYLE_BOLD, "Layouts for %s", label);
    print_heading(&job->printer, &title);
    print_styled_line(&job->printer, &caption);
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

static void print_scores_machine_readable(struct job *job, const struct layout_scores *scores,
                                          const struct table *table)
{
    const struct program *program = &scores->program;
    const struct cell none = {0};
    const struct fact facts[] = {
        {"model", .cell = text_cell(describe_page_model(job->arena, program))},
        {"page_size", .cell = program->has_sizes ? count_cell(program->page_size) : none},
        {"traced_functions", .cell = count_cell(program->original_traces->functions.count)},
        {"resolved", .cell = program->has_sizes ? count_cell(program->resolved) : none},
        {"traces", .cell = count_cell(program->traces->traces.count)},
        {"held_out", .cell = count_cell(program->held_out)},
        {"scored", .cell = count_cell(program->test.count)},
        {"reference", .cell = text_cell(scores->scores.items[0]->layout.name)},
        {"least_area", .cell = u64_cell(scores->lower_bound.area)},
        {"least_pages", .cell = value_cell(scores->lower_bound.pages, "")},
    };
    struct texts notices = scores_remarks(job->arena, scores);
    for (size_t i = 0; i < job->workspace.notices.count; i++)
        *PUSH(job->arena, &notices) = job->workspace.notices.items[i];
    print_table(&job->printer, &(struct preface){table, facts, COUNT_OF(facts), notices});
    if (job->printer.format == &json_output) /* only JSON has a place for the summary */
        return;
    const struct styled_line caption = scores_caption(job->arena, program);
    for (size_t i = 0; i < caption.count; i++)
        message_print("%s", caption.items[i].text);
}

/* Prints the scores, or shows them in the explorer. The set has at least one layout. */
static bool show_scores(struct job *job, const struct loaded_files *pair, const struct layout_set *set,
                        struct diag *diag)
{
    struct layout_scores *scores = score_layouts(job->arena, set);
    struct table table = scores_table(job->arena, scores);
    if (!table_sort(&table, job->options->sorting, diag))
        return false;
    if (explorer_is_requested(job->options))
        return profile_args_explore(
            job, (struct start_screen){.tab = "Traces", .profile_files = pair, .scores = scores}, diag);
    if (!output_open(job, diag))
        return false;
    if (job->printer.format->is_human_readable)
        print_scores_human_readable(job, pair->items[0].label, scores, table);
    else
        print_scores_machine_readable(job, scores, &table);
    return true;
}

static bool run(struct job *job, struct diag *diag)
{
    struct texts files = {0};
    struct loaded_files pair;
    struct layout_set set = {0};
    if (!split_words(job, &files, diag) || !profile_args_load(job, HAS_TRACES, &pair, diag) ||
        !load_program(job, &pair.items[0].profile_file, &set.program, diag))
        return false;
    if (!files.count && !job->options->wants_explorer)
        return write_layout(job, &set.program, diag);
    return collect_layouts(job, &files, &set, diag) && show_scores(job, &pair, &set, diag);
}

const struct command layout_command = {
    .name = "layout",
    .arguments = "TRACES [--evaluate FILE...]",
    .summary = "Order functions so that a program starts with fewer page faults",
    .topic = TOPIC_CAUSE,
    .label = "order code for fast start",
    .manual = "benchtop-profile",
    .details = "TRACES is an LLVM profile with temporal traces, or a stored one, written @ORDER.\n"
               "The result is a list of symbols for ld.lld --symbol-ordering-file. With --sizes,\n"
               "page faults are counted on real pages. Without it, a page holds 32 functions, as\n"
               "in llvm-profdata.\n",
    .examples = "  benchtop layout app.profdata --sizes app.nm --effort high -o app.order\n"
                "  benchtop layout app.profdata --method llvm --num-test-traces 20\n"
                "  benchtop layout app.profdata --evaluate old.order app.order --explore\n",
    .flag_groups =
        FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_PROFILING | FLAGS_LAYOUT | FLAGS_EXPLORING,
    .run = run,
};
