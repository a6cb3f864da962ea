#include "ui/cli/commands/profile.h"

#include <math.h>

#include "ui/cli/launch_explorer.h"
#include "ui/cli/output.h"
#include "ui/cli/profile_args.h"
#include "ui/views/profile/counts.h"
#include "ui/views/profile/headline.h"
#include "ui/views/profile/parts.h"
#include "ui/views/profile/summary.h"

enum { MAX_ROWS = 20, CURVE_WIDTH = 78, CURVE_HEIGHT = 8 }; /* --all lifts MAX_ROWS */

struct facts VEC_OF(struct fact);

static struct cell cell_if(bool is_known, struct cell cell)
{
    return is_known ? cell : (struct cell){0};
}

static void add_summary_facts(struct arena *arena, struct facts *facts, const struct profile *profile,
                              const char *prefix)
{
    const struct profile_summary *summary = &profile->summary;
    struct table *detailed = NEW(arena, struct table, 1);
    *detailed = cutoffs_table(arena, profile);
    const struct fact plain[] = {
        {"kind", .cell = text_cell(profile_kind_names[profile->kind])},
        {"name", .cell = text_cell(profile->name)},
        {"functions", .cell = u64_cell(summary->functions)},
        {"counts", .cell = u64_cell(summary->counts)},
        {"total_count", .cell = profile_count_cell(profile, summary->total_count)},
        {"max_count", .cell = profile_count_cell(profile, summary->max_count)},
        {"max_function_count", .cell = profile_count_cell(profile, summary->max_function_count)},
        {"max_internal_count", .cell = profile_count_cell(profile, summary->max_internal_count)},
        {"hot_threshold",
         .cell = cell_if(summary->has_thresholds, profile_count_cell(profile, summary->hot_threshold))},
        {"cold_threshold",
         .cell = cell_if(summary->has_thresholds, profile_count_cell(profile, summary->cold_threshold))},
        {"working_set", .cell = text_cell(working_set_names[summary->working_set])},
        {"working_set_size", .cell = cell_if(summary->working_set, u64_cell(summary->working_set_size))},
        {"partial", .cell = flag_cell(summary->is_partial)},
        {"partial_ratio", .cell = value_cell(summary->is_partial ? summary->partial_ratio : NAN, "")},
        {"detailed", .table = detailed},
    };
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        *PUSH(arena, facts) =
            (struct fact){arena_printf(arena, "%s%s", prefix, plain[i].name), plain[i].cell, plain[i].table};
}

static void print_for_programs(struct job *job, const struct profile_view *view, const struct table *table)
{
    const struct overlap *overlap = &view->overlap;
    const struct fact figures[] = {
        {"overlap_pct", .cell = share_cell(overlap->overlap)},
        {"mismatch_pct", .cell = share_cell(overlap->mismatch)},
        {"only_in_test_pct", .cell = share_cell(overlap->only_in_test)},
        {"call_overlap_pct", .cell = share_cell(overlap->calls)},
        {"memory_size_overlap_pct", .cell = share_cell(overlap->memory_sizes)},
        {"vtable_overlap_pct", .cell = share_cell(overlap->vtables)},
        {"sample_overlap_pct", .cell = share_cell(overlap->sample_overlap)},
    };
    struct facts facts = {0};
    add_summary_facts(job->arena, &facts, view->after, "");
    for (size_t i = 0; view->before && i < COUNT_OF(figures); i++)
        *PUSH(job->arena, &facts) = figures[i];
    if (view->before)
        add_summary_facts(job->arena, &facts, view->before, "base_");
    *PUSH(job->arena, &facts) = (struct fact){"unit", .cell = text_cell(view->after->unit)};
    if (view->before)
        *PUSH(job->arena, &facts) = (struct fact){"base_unit", .cell = text_cell(view->before->unit)};
    print_table(&job->printer, &(struct preface){table, facts.items, facts.count, job->workspace.notices});
}

/* Prints a line of totals and, without --filter, the cumulative curve, to which --all adds the cutoffs. */
static void print_summary(struct job *job, const struct profile *profile)
{
    const struct styled_line summary = profile_summary_line(job->arena, profile);
    const struct area curve = canvas_new(
        job->arena, job->printer.width ? MIN(job->printer.width, CURVE_WIDTH) : CURVE_WIDTH, CURVE_HEIGHT);
    const struct table cutoffs = cutoffs_table(job->arena, profile);
    print_styled_line(&job->printer, &summary);
    if (job->options->filter.text || !draw_cumulative_curve(curve, profile))
        return;
    print_gap(&job->printer);
    print_picture(&job->printer, curve.canvas);
    if (job->options->wants_all) {
        print_gap(&job->printer);
        print_rows(&job->printer, &cutoffs);
    }
}

/* Prints what grew and shrank most, what is compared and, of LLVM's profiles, their overlap. */
static void print_growth(struct job *job, const struct profile_view *view)
{
    const bool folds = !job->options->wants_all && !job->options->filter.text;
    const struct styled_line headline = growth_headline(job->arena, view,
                                                        job->printer.width ? job->printer.width : INT32_MAX),
                             notes = growth_notes(job->arena, view, folds ? "--all" : NULL);
    for (size_t i = 0; i < headline.count; i++)
        print_line(&job->printer, headline.items[i].style, "%s", headline.items[i].text);
    print_styled_line(&job->printer, &notes);
    if (view->after->kind < PROFILE_STACKS) {
        const struct styled_line overlap = profile_difference_line(job->arena, view);
        print_styled_line(&job->printer, &overlap);
    }
}

/* Prints a heading, a summary and the first functions. If --filter leaves one, also prints its parts. */
static void print_for_people(struct job *job, const struct profile_view *view, struct table *table)
{
    struct printer *printer = &job->printer;
    const struct styled_line title = profile_title(job->arena, view);
    const size_t count = table->rows.count;
    const struct table parts = count == 1 && job->options->filter.text
                                   ? parts_table(job->arena, table->rows.items[0])
                                   : (struct table){0};
    print_heading(printer, &title);
    if (view->before)
        print_growth(job, view);
    else
        print_summary(job, view->after);
    if (!count && view->before && !job->options->filter.text)
        return;
    print_gap(printer);
    table->rows.count = job->options->wants_all ? count : MIN(count, MAX_ROWS);
    if (count)
        print_rows(printer, table);
    else
        print_line(printer, STYLE_PLAIN, "%s",
                   job->options->filter.text ? "No function matches." : "It has no functions.");
    if (table->rows.count < count)
        print_line(printer, STYLE_FAINT, "and %zu more; --all shows them", count - table->rows.count);
    if (parts.rows.count) {
        print_gap(printer);
        print_rows(printer, &parts);
    }
}

/* The functions that --filter matches; without it, all, or if `folds` those that are not folded. For people,
 * a filter that is the whole name of a function selects only that function. */
static struct table filter_functions(struct job *job, const struct profile_view *view, bool folds)
{
    const struct pattern *filter = &job->options->filter;
    struct table table = functions_table(job->arena, view), exact = table;
    for (const struct function_row *row = view->rows.items; row != view->rows.items + view->rows.count;
         row++) {
        const char *name = row_function(row)->name;
        if (filter->text ? pattern_matches(filter, name) || pattern_matches(filter, row_name(row))
                         : !folds || !function_row_is_folded(row))
            *PUSH(job->arena, &table.rows) = row;
        if (text_equal(filter->text, name))
            *PUSH(job->arena, &exact.rows) = row;
    }
    return exact.rows.count && output_is_human_readable(job) ? exact : table;
}

static void notice_other_profiles(struct job *job, const struct loaded_file *loaded,
                                  const struct profile *shown)
{
    struct texts names = {0};
    for (size_t i = 0; i < loaded->profile_file.profiles.count; i++)
        if (&loaded->profile_file.profiles.items[i] != shown)
            *PUSH(job->arena, &names) = loaded->profile_file.profiles.items[i].name;
    if (names.count)
        workspace_notice(&job->workspace, "%s also has %s; --metric chooses", loaded->label,
                         texts_join(job->arena, &names, ", "));
}

static bool open_view_of_metric(struct job *job, const struct loaded_files *pair, struct profile_view *view,
                                struct diag *diag)
{
    const struct texts *names = &job->options->selection.metrics;
    if (names->count > 1)
        return FAIL(diag, NOWHERE, "profile shows one --metric at a time");
    return profile_view_open(view, job->arena, pair, names->count ? names->items[0] : NULL, diag);
}

bool print_profiles(struct job *job, const struct loaded_files *pair, struct diag *diag)
{
    const struct options *options = job->options;
    const bool is_human_readable = output_is_human_readable(job);
    struct profile_view view;
    if (!open_view_of_metric(job, pair, &view, diag))
        return false;
    view.shows_mangled = options->wants_mangled;
    if (view.compares_counts && !is_human_readable) /* programs get counts, also for --sort change */
        profile_view_set_basis(&view, BASIS_COUNT);
    struct table table = filter_functions(job, &view, is_human_readable && !options->wants_all);
    if (is_human_readable)
        sort_functions_for_people(&table);
    if (!options->selection.metrics.count)
        notice_other_profiles(job, &pair->items[pair->count - 1], view.after);
    if (!table_sort(&table, options->sorting, diag) || !output_open(job, diag))
        return false;
    if (is_human_readable)
        print_for_people(job, &view, &table);
    else
        print_for_programs(job, &view, &table);
    return true;
}

void print_profile_growth(struct arena *arena, struct printer *printer, const struct loaded_files *pair,
                          bool shows_all)
{
    const struct options options = {.arena = arena, .wants_all = shows_all};
    struct job job = {.arena = arena, .options = &options, .printer = *printer};
    struct profile_view view;
    struct diag diag;
    if (!profile_view_open(&view, arena, pair, NULL, &diag)) {
        print_line(printer, STYLE_PLAIN, "%s", diag.text);
        return;
    }
    struct table table = filter_functions(&job, &view, !shows_all);
    sort_functions_for_people(&table);
    print_for_people(&job, &view, &table);
    *printer = job.printer;
}

static bool run(struct job *job, struct diag *diag)
{
    struct loaded_files pair;
    struct profile_view view; /* so that a wrong --metric is refused before the screen opens */
    if (!profile_args_load(job, HAS_PROFILE, &pair, diag))
        return false;
    if (explorer_is_requested(job->options))
        return open_view_of_metric(job, &pair, &view, diag) &&
               profile_args_explore(job, (struct start_screen){.tab = "Profiles", .profile_files = &pair},
                                    diag);
    return print_profiles(job, &pair, diag);
}

const struct command profile_command = {
    .name = "profile",
    .arguments = "A [B]",
    .summary = "Show a profile's hottest functions, or which functions grew between two",
    .topic = TOPIC_CAUSE,
    .label = "functions that grew",
    .manual = "benchtop-profile",
    .details = "A and B are profile files, or stored profiles, written @ORDER or MACHINE@ORDER;\n"
               "--test chooses among several profiles of one order (revision). If --filter\n"
               "leaves one function, its callers, lines or counters are shown too.\n",
    .examples = "  benchtop profile default.profdata\n"
                "  benchtop profile before.folded after.folded --explore\n"
                "  benchtop profile @1041 @1042 --test sort/random\n",
    .flag_groups =
        FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_PROFILING | FLAGS_EXPLORING,
    .run = run,
};
