#include <inttypes.h>

#include "src/layout/faults.h"
#include "src/layout/order_file.h"
#include "src/layout/sizes.h"
#include "ui/cli/commands/layout_scores.h"
#include "ui/cli/messages.h"
#include "ui/cli/output.h"
#include "ui/cli/profile_args.h"
#include "ui/views/layout/scores.h"

/* The traces stand before --evaluate, or else last. Leaves them as the job's only word. */
static bool take_words(struct job *job, struct texts *files, struct diag *diag)
{
    const struct options *options = job->options;
    const size_t count = job->words.count, at = options->layout.words_before > 1 ? 0 : count - 1;
    if (!count || (count > 1 && !options->layout.evaluated))
        return FAIL(
            diag, NOWHERE,
            "name one profile with temporal traces, or a selector; `llvm-profdata merge` joins several");
    if (options->layout.evaluated)
        *PUSH(job->arena, files) = options->layout.evaluated;
    for (size_t i = 0; i < count; i++)
        if (i != at)
            *PUSH(job->arena, files) = job->words.items[i];
    job->words = (struct texts){job->words.items + at, 1, 1};
    return true;
}

/* The file counts among the data, so that -o cannot overwrite it. */
static bool load_source(struct job *job, const char *path, struct source *source, struct diag *diag)
{
    *source = (struct source){.path = path, .options = &job->options->reading};
    *PUSH(&job->workspace.arena, &job->workspace.sources) = path;
    return source_load(source, job->arena, diag);
}

static bool open_program(struct job *job, const struct profile_file *profile_file, struct program *program,
                         struct diag *diag)
{
    const struct temporal_traces *traces = profile_file->traces;
    const size_t held_out = job->options->layout.held_out, page_size = job->options->layout.page_size;
    const char *sizes = job->options->layout.sizes;
    struct source listing;
    if (held_out >= traces->traces.count)
        return FAIL(diag, WHOLE_FILE(job->words.items[0]), "has %zu trace%s; --num-test-traces must be fewer",
                    traces->traces.count, plural(traces->traces.count));
    *program = program_of_profile_file(job->arena, profile_file, held_out);
    if (!sizes)
        return !page_size ||
               FAIL(diag, NOWHERE, "--page-size needs --sizes; without them, a page is %d functions",
                    FUNCTIONS_A_PAGE);
    if (!load_source(job, sizes, &listing, diag) ||
        !program_read_sizes(job->arena, program, &listing, page_size ? (uint32_t)page_size : USUAL_PAGE_SIZE,
                            diag))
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
        layout_by(job->arena, method, program,
                  &(struct search_options){job->options->layout.effort, .progress = show_progress});
    progress_hide();
    return layout;
}

/* Mach-O puts an underscore before all symbols but Objective-C's methods. */
static void write_symbol(struct job *job, const char *name)
{
    const char *symbol = symbol_of(name);
    const bool is_method = starts_with(symbol, "-[") || starts_with(symbol, "+[");
    if (symbol != name)
        fprintf(job->printer.out, "# %s\n",
                visible_utf8(job->arena, arena_copy_part(job->arena, name, (size_t)(symbol - name - 1))));
    fprintf(job->printer.out, "%s%s\n", job->options->layout.is_mach_o && !is_method ? "_" : "",
            visible_utf8(job->arena, symbol));
}

/* For the person who does not see the layout's comments. */
static void advise(struct job *job, const struct program *program, const struct method *method)
{
    const bool lacks_some = program->resolved < program->profile_index->functions.count;
    if (program->has_sizes)
        message_print("%s%s", program_model(job->arena, program),
                      lacks_some ? " (inlined functions have no symbol)" : "");
    if (program->has_sizes && method->minds_sizes)
        message_print("link with -z separate-code: this layout counts on code that starts on a page");
}

/* The first two lines are worded as llvm-profdata's, for the scripts that read those. */
static bool write_layout(struct job *job, const struct program *program, struct diag *diag)
{
    const struct method *method = job->options->layout.method ? job->options->layout.method : methods;
    if (output_format(job->options, &text_output) != &text_output)
        return FAIL(diag, NOWHERE,
                    "a layout is plain text, as linkers read it: name a file such as app.order; --format is "
                    "for --evaluate");
    const struct layout layout = make_layout(job, program, method);
    if (!output_open(job, &text_output, diag))
        return false;
    fprintf(job->printer.out, "# Ordered %zu functions\n", layout.listed);
    if (program->held_out)
        fprintf(job->printer.out, "# Total area under the page fault curve: %e\n",
                (double)faults_of(&layout, program).llvm_area);
    fprintf(job->printer.out, "# Method: %s. Model: %s.\n", method->name, program_model(job->arena, program));
    for (size_t i = 0; i < layout.listed; i++)
        write_symbol(job, layout.slots.items[i].name);
    if (job->options->output_path || !job->printer.width)
        advise(job, program, method);
    return true;
}

/* The files and the method that were named, or else all methods. */
static bool gather(struct job *job, const struct texts *files, struct layout_set *layout_set,
                   struct diag *diag)
{
    struct source source;
    for (size_t i = 0; i < files->count; i++)
        if (!load_source(job, files->items[i], &source, diag) ||
            !layout_read(job->arena, &layout_set->program, &source, PUSH(job->arena, &layout_set->layouts),
                         diag))
            return false;
    if (job->options->layout.method)
        *PUSH(job->arena, &layout_set->layouts) =
            make_layout(job, &layout_set->program, job->options->layout.method);
    else if (!files->count)
        for (size_t i = 0; i < COUNT_OF(default_methods); i++)
            *PUSH(job->arena, &layout_set->layouts) =
                make_layout(job, &layout_set->program, default_methods[i]);
    return true;
}

static bool run(struct job *job, struct diag *diag)
{
    struct texts files = {0};
    struct loaded_pair pair;
    struct layout_set layout_set = {0};
    if (!take_words(job, &files, diag) || !profile_files_open(job, HAS_TRACES, &pair, diag) ||
        !open_program(job, &pair.items[0].profile_file, &layout_set.program, diag))
        return false;
    if (!files.count && !job->options->wants_explorer)
        return write_layout(job, &layout_set.program, diag);
    return gather(job, &files, &layout_set, diag) && show_scores(job, &pair, &layout_set, diag);
}

const struct command layout_command = {
    .name = "layout",
    .arguments = "TRACES [--evaluate FILE...]",
    .summary = "Order functions so that a program starts with fewer page faults",
    .details = "TRACES is a profile with temporal traces, or a selector such as @ORDER. The\n"
               "result is for ld.lld --symbol-ordering-file. --sizes fits it to the real pages.\n"
               "Without it, figures count 32 functions a page, as llvm-profdata's do.\n",
    .examples = "  benchtop layout app.profdata --sizes app.nm --effort high -o app.order\n"
                "  benchtop layout app.profdata --method llvm --num-test-traces 20\n"
                "  benchtop layout app.profdata --evaluate old.order app.order --explore\n",
    .flag_groups =
        FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_PROFILING | FLAGS_LAYOUT | FLAGS_EXPLORING,
    .run = run,
};
