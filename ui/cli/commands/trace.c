#include "ui/cli/commands/trace.h"

#include "src/base/demangle.h"
#include "src/base/suggest.h"
#include "ui/cli/launch_explorer.h"
#include "ui/cli/output.h"
#include "ui/cli/profile_args.h"
#include "ui/views/layout/first_calls.h"
#include "ui/views/profile/spans.h"

enum { MAX_SECTION_ROWS = 15 /* without --all */, MAX_SUGGESTED = 8 };

/* Prints a gap and the table's first rows; nothing if the table is empty. */
static void print_section(struct job *job, struct table table)
{
    if (table.rows.count)
        print_gap(&job->printer);
    output_first_rows(job, table, MAX_SECTION_ROWS);
}

/* Adds the span name that each --metric stands for to `names`. Fails if one stands for none. */
static bool resolve_span_names(struct job *job, const struct span_times *times, struct texts *names,
                               struct diag *diag)
{
    const struct texts *wanted = &job->options->selection.metrics;
    struct texts known = {0}, all = {0};
    for (size_t i = 0; wanted->count && i < times->count; i++)
        *PUSH(job->arena, &all) = times->items[i].label.name;
    for (size_t i = 0; i < times->count && known.count < MAX_SUGGESTED; i++)
        texts_add_once(job->arena, &known, times->items[i].label.name);
    for (size_t i = 0; i < wanted->count; i++) {
        const char *name = find_span_name(times, wanted->items[i]);
        if (!times->count)
            return FAIL(diag, NOWHERE,
                        "no span ended before the recording did, so --metric has none to choose");
        if (!name)
            return FAIL(diag, NOWHERE, "no span is called \"%s\"; %s", wanted->items[i],
                        did_you_mean(job->arena, wanted->items[i], &all,
                                     arena_printf(job->arena, "the foremost are %s",
                                                  texts_join(job->arena, &known, ", "))));
        texts_add_once(job->arena, names, name);
    }
    return true;
}

static bool span_text_matches_filter(struct job *job, const char *text)
{
    const struct pattern *filter = &job->options->filter;
    return text &&
           (pattern_matches(filter, text) || pattern_matches(filter, readable_span_label(job->arena, text)));
}

static bool filtered_sorted_span_table(struct job *job, const struct span_times *times,
                                       const struct span_choice *choice, struct table *table,
                                       struct diag *diag)
{
    *table = spans_table(job->arena, times, job->words.count > 1, choice);
    size_t kept = 0;
    for (size_t i = 0; i < table->rows.count; i++) {
        const struct span_time *time = table->rows.items[i];
        if (span_text_matches_filter(job, time->label.name) ||
            span_text_matches_filter(job, time->label.detail))
            table->rows.items[kept++] = time;
    }
    table->rows.count = kept;
    return table_sort(table, job->options->sorting, diag);
}

static void print_spans_human_readable(struct job *job, const struct loaded_files *pair,
                                       const struct span_times *times, const struct table *names,
                                       const struct table *details)
{
    struct styled_line title = profile_files_caption(job->arena, pair);
    const struct styled_line totals = timeline_totals(job->arena, pair);
    const struct styled_line headline = timeline_headline(job->arena, pair, times);
    for (size_t i = 0; i < totals.count; i++)
        *PUSH(job->arena, &title) = totals.items[i];
    print_heading(&job->printer, &title);
    if (headline.count && !job->options->filter.text && !job->options->selection.metrics.count)
        print_styled_line(&job->printer, &headline);
    print_section(job, *names);
    print_section(job, *details);
    if (!names->rows.count && !details->rows.count)
        print_line(&job->printer, STYLE_PLAIN, "%s",
                   job->options->filter.text ? "No name or detail matches the filter."
                                             : "No span ended before the recording did.");
}

/* Prints totals by name and then by detail; with --metric only the latter, so the rows are of one kind. */
static void print_spans_machine_readable(struct job *job, const struct loaded_files *pair,
                                         const struct table *names, const struct table *details)
{
    const struct timeline_trace *first = pair->items[0].profile_file.timeline,
                                *last = pair->items[pair->count - 1].profile_file.timeline;
    const struct fact facts[] = {
        {"duration", .cell = value_cell((double)last->duration / NS_PER_SECOND, "s")},
        {"busy", .cell = value_cell(timeline_busy_ns(last) / NS_PER_SECOND, "s")},
        {"spans", .cell = count_cell(last->span_count)},
        {"threads", .cell = count_cell(last->threads.count)},
        {"unfinished", .cell = count_cell(last->unfinished_count)},
        {"reference_duration", .cell = value_cell((double)first->duration / NS_PER_SECOND, "s")},
        {"reference_busy", .cell = value_cell(timeline_busy_ns(first) / NS_PER_SECOND, "s")},
        {"reference_spans", .cell = count_cell(first->span_count)},
        {"reference_threads", .cell = count_cell(first->threads.count)},
        {"reference_unfinished", .cell = count_cell(first->unfinished_count)},
    };
    print_begin(&job->printer,
                &(struct preface){details, facts, COUNT_OF(facts) / 2 * pair->count, job->workspace.notices});
    if (!job->options->selection.metrics.count)
        print_rows(&job->printer, names);
    print_rows(&job->printer, details);
    print_end(&job->printer);
}

bool print_timelines(struct job *job, const struct loaded_files *pair, struct diag *diag)
{
    const bool is_human_readable = output_is_human_readable(job);
    const struct span_times times = span_times_of_pair(job->arena, pair);
    struct span_choice choice = {.is_mangled = job->options->wants_mangled || !is_human_readable};
    struct table names, details;
    if (!resolve_span_names(job, &times, &choice.names, diag) ||
        !filtered_sorted_span_table(job, &times, &choice, &names, diag))
        return false;
    choice.is_by_detail = true;
    if (!filtered_sorted_span_table(job, &times, &choice, &details, diag) || !output_open(job, diag))
        return false;
    if (is_human_readable)
        print_spans_human_readable(job, pair, &times, &names, &details);
    else
        print_spans_machine_readable(job, pair, &names, &details);
    return true;
}

static bool check_timeline_options(const struct job *job, struct diag *diag)
{
    const struct trace_choice *choice = &job->options->traces;
    return (!choice->numbers[0] && !choice->is_list) ||
           FAIL(diag, WHOLE_FILE(job->words.items[0]), "is a timeline, and %s is for temporal traces",
                choice->is_list ? "--list" : "--trace");
}

struct temporal_tables {
    struct traced_files files;
    struct call_view view;
    struct table traces, functions;
};

/* Fails if a flag does not suit these files. The printer and the explorer rely on this check. */
static bool check_temporal_options(const struct job *job, const struct loaded_files *pair, struct diag *diag)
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

/* Prints the functions of both files, then those of only the earlier, then those of only the later. */
static void print_by_side(struct job *job, const struct table *functions)
{
    enum { BOTH, ONLY_EARLIER, ONLY_LATER, PART_COUNT }; /* only BOTH have a shift to be ranked by */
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
        print_section(job, parts[i]);
}

static void print_calls_human_readable(struct job *job, const struct temporal_tables *tables)
{
    const struct call_view *view = &tables->view;
    const bool is_of_files = view->kind == ONE_FILE || view->kind == TWO_FILES;
    const struct styled_line functions = call_view_totals(job->arena, view),
                             totals = is_of_files ? traces_totals(job->arena, &tables->files) : functions;
    struct styled_line title = call_view_caption(job->arena, view);
    for (size_t i = 0; i < totals.count; i++)
        *PUSH(job->arena, &title) = totals.items[i];
    print_heading(&job->printer, &title);
    if (job->options->traces.is_list) {
        print_gap(&job->printer);
        print_rows(&job->printer, &tables->traces);
        return;
    }
    if (view->kind == ONE_FILE)
        print_section(job, tables->traces);
    if (view->kind == TWO_FILES) {
        print_styled_line(&job->printer, &functions);
        print_by_side(job, &tables->functions);
    } else {
        print_section(job, tables->functions);
    }
    if (view->calls.count && !tables->functions.rows.count)
        print_line(&job->printer, STYLE_PLAIN, "No function matches the filter.");
}

static void print_calls_machine_readable(struct job *job, const struct temporal_tables *tables,
                                         const struct table *rows)
{
    enum { FACTS_PER_FILE = 3 };
    const struct traced_files *files = &tables->files;
    const struct temporal_traces *first = &files->items[0].calls.file,
                                 *last = &files->items[files->count - 1].calls.file;
    const struct fact facts[] = {
        {"trace_list", .table = &tables->traces},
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

static bool print_temporal_traces(struct job *job, const struct loaded_files *pair, struct diag *diag)
{
    const struct options *options = job->options;
    const bool is_human_readable = output_is_human_readable(job);
    struct temporal_tables tables = {.files = traced_files_of(job->arena, pair)};
    const struct chosen_traces chosen = traces_choose(&tables.files, &options->traces);
    tables.view = call_view_of(job->arena, &chosen);
    tables.traces = traces_table(job->arena, &tables.files, (struct chosen_trace){0});
    tables.functions =
        first_calls_table(job->arena, &tables.view, options->wants_mangled || !is_human_readable);
    filter_functions(job, &tables.functions);
    struct table *rows = options->traces.is_list ? &tables.traces : &tables.functions;
    if (!table_sort(rows, options->sorting, diag) || !output_open(job, diag))
        return false;
    if (is_human_readable)
        print_calls_human_readable(job, &tables);
    else
        print_calls_machine_readable(job, &tables, rows);
    return true;
}

static bool run(struct job *job, struct diag *diag)
{
    struct loaded_files pair;
    if (!profile_args_load(job, HAS_TIMELINE | HAS_TRACES, &pair, diag))
        return false;
    const bool is_temporal = pair.items[0].profile_file.traces != NULL;
    if (is_temporal != (pair.items[pair.count - 1].profile_file.traces != NULL))
        return FAIL(diag, WHOLE_FILE(job->words.items[is_temporal]),
                    "is a timeline, which cannot be compared with the temporal traces of %s",
                    job->words.items[!is_temporal]);
    if (is_temporal ? !check_temporal_options(job, &pair, diag) : !check_timeline_options(job, diag))
        return false;
    if (explorer_is_requested(job->options))
        return profile_args_explore(job, (struct start_screen){.tab = "Traces", .profile_files = &pair},
                                    diag);
    return (is_temporal ? print_temporal_traces : print_timelines)(job, &pair, diag);
}

const struct command trace_command = {
    .name = "trace",
    .arguments = "A [B]",
    .summary = "Show where a trace spent its time, or what changed between two traces",
    .topic = TOPIC_CAUSE,
    .label = "where a trace spent time",
    .manual = "benchtop-profile",
    .details = "A and B are trace files, or stored traces, written @ORDER or MACHINE@ORDER.\n"
               "\n"
               "A timeline is a Chrome trace-event file, as from clang -ftime-trace. Its spans\n"
               "are added up by name, and by name and detail. Total time counts no span twice;\n"
               "self time leaves out nested spans. --metric chooses a span name, and --filter\n"
               "matches names and details.\n"
               "\n"
               "A temporal trace, in an LLVM profile, lists the functions of one run in order\n"
               "of first call. Each function gets its median position, counted from 1, and the\n"
               "interquartile range as its spread. A trace of weight N counts N times.\n",
    .examples = "  benchtop trace main.json\n"
                "  benchtop trace before.json after.json --metric Source\n"
                "  benchtop trace main.json --sort -self --explore\n"
                "  benchtop trace startup.profdata --sort -spread\n"
                "  benchtop trace startup.profdata --trace 1 --trace 7\n",
    .flag_groups = FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_PROFILING |
                   FLAGS_TRACING | FLAGS_EXPLORING,
    .run = run,
};
