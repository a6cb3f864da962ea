/* `history`: the chart and the table of one test, or several series overlaid. */
#include <unistd.h>

#include "db/read/test_series.h"
#include "src/base/suggest.h"
#include "ui/cli/launch_explorer.h"
#include "ui/cli/output.h"
#include "ui/views/history/chart.h"
#include "ui/views/history/overlay.h"
#include "ui/views/history/samples.h"
#include "ui/workspace/change_search.h"

enum { CHART_WIDTH = 80, CHART_HEIGHT = 11 + CHART_FOOTER_ROWS, OVERLAY_HEIGHT = 15 + CHART_FOOTER_ROWS };
enum { MAX_LISTED = 8 }; /* test names in an error */

struct series_match {
    const struct selected_machine *selected;
    const struct series *series;
};

struct series_matches VEC_OF(struct series_match);

/* Looks only at the series of the test `only`, unless that is NULL. */
static bool add_matching_series(struct job *job, const struct selected_machine *selected,
                                const struct pattern *pattern, const char *only,
                                struct series_matches *matches, struct diag *diag)
{
    struct series_list list;
    struct db *db = job->workspace.db;
    if (only ? !db_read_test_series(db, job->arena, selected->machine, only, &list, diag)
             : !db_read_series_list(db, job->arena, selected->machine, &list, diag))
        return false;
    for (size_t i = 0; i < list.count; i++) {
        const struct series *series = &list.items[i].series;
        if ((only ? text_equal(series->test, only) : pattern_matches(pattern, series->test)) &&
            selection_matches(&job->options->selection, series->test, series->metric))
            *PUSH(job->arena, matches) = (struct series_match){selected, series};
    }
    return true;
}

/* Keeps the series of the test with exactly that name, or else of the only test that matched; or fails. */
static bool keep_one_test(struct job *job, const char *name, struct series_matches *matches,
                          struct diag *diag)
{
    struct texts names = {0};
    struct series_matches exact = {0};
    for (size_t i = 0; i < matches->count; i++) {
        if (text_equal(matches->items[i].series->test, name))
            *PUSH(job->arena, &exact) = matches->items[i];
        if (names.count < MAX_LISTED)
            texts_add_once(job->arena, &names, matches->items[i].series->test);
    }
    if (exact.count)
        *matches = exact;
    else if (names.count > 1)
        return FAIL(diag, NOWHERE, "several tests match \"%s\": %s%s", name,
                    texts_join(job->arena, &names, ", "), names.count == MAX_LISTED ? ", ..." : "");
    return true;
}

/* Says that no test matches `name`, and suggests a close one; or blames the flags, if they left the test out.
 * Always false.
 */
static bool describe_missing_test(struct job *job, const struct selected_machines *machines, const char *name,
                                  struct diag *diag)
{
    struct texts names = {0};
    for (size_t i = 0; i < machines->count; i++) {
        struct series_list list;
        if (!db_read_series_list(job->workspace.db, job->arena, machines->items[i].machine, &list, diag))
            return false;
        for (size_t j = 0; j < list.count; j++)
            *PUSH(job->arena, &names) = list.items[j].series.test;
    }
    if (texts_have(&names, name))
        return FAIL(diag, NOWHERE,
                    "--metric or --filter leaves out all of \"%s\"; `benchtop list tests` shows its metrics",
                    name);
    for (size_t i = 0; name != job->words.items[0] && i < job->workspace.machines.count; i++)
        *PUSH(job->arena, &names) = job->workspace.machines.items[i]->name; /* --with also takes those */
    return FAIL(diag, NOWHERE, "no test matches \"%s\"; %s", name,
                did_you_mean(job->arena, name, &names, "`benchtop list tests` shows them"));
}

/* Whether `a` is of the same machine as `b`, and of a more important metric. */
static bool is_more_important(const struct series_match *a, const struct series_match *b)
{
    return a->selected == b->selected &&
           metric_display_rank(a->series->metric) < metric_display_rank(b->series->metric);
}

/* Sorts each machine's metrics by metric_display_rank(), and otherwise keeps the sequence. */
static void sort_by_importance(struct series_matches *matches)
{
    for (size_t i = 1; i < matches->count; i++) {
        const struct series_match match = matches->items[i];
        size_t place = i;
        for (; place && is_more_important(&match, &matches->items[place - 1]); place--)
            matches->items[place] = matches->items[place - 1];
        matches->items[place] = match;
    }
}

/* Finds the series of the one test that `name` stands for: in full, in part or as a regular expression.
 * Reads all series only if the names of the tests do not settle it. */
static bool find_test(struct job *job, const struct selected_machines *machines, const char *name,
                      struct series_matches *matches, struct diag *diag)
{
    struct pattern pattern = {0};
    pattern_set(&pattern, name, true, diag); /* a name need not be a valid expression */
    const char *only;
    bool ok = db_find_test_name(job->workspace.db, job->arena, &pattern, &only, diag);
    for (size_t i = 0; ok && only && i < machines->count; i++)
        ok = add_matching_series(job, &machines->items[i], &pattern, only, matches, diag);
    const bool is_found = matches->count > 0;
    for (size_t i = 0; ok && !is_found && i < machines->count; i++)
        ok = add_matching_series(job, &machines->items[i], &pattern, NULL, matches, diag);
    pattern_clear(&pattern);
    if (ok && !matches->count)
        describe_missing_test(job, machines, name, diag);
    return ok && matches->count && keep_one_test(job, name, matches, diag);
}

static bool is_same_series(const struct series_match *a, const struct series_match *b)
{
    return a->selected->machine == b->selected->machine && a->series->test_id == b->series->test_id &&
           text_equal(a->series->metric->name, b->series->metric->name);
}

/* Adds the new series of one --with: a test or, if `name` is a machine's, the main test on that machine. */
static bool add_overlaid_series(struct job *job, const struct selected_machines *machines, const char *name,
                                struct series_matches *matches, struct diag *diag)
{
    struct selected_machines named = {0};
    struct series_matches others = {0};
    for (size_t i = 0; i < job->workspace.machines.count; i++)
        if (text_equal(job->workspace.machines.items[i]->name, name))
            *PUSH(job->arena, &named) =
                (struct selected_machine){.machine = job->workspace.machines.items[i]};
    if (!find_test(job, named.count ? &named : machines, named.count ? matches->items->series->test : name,
                   &others, diag))
        return false;
    for (size_t i = 0; i < others.count; i++) {
        bool is_known = false;
        for (size_t j = 0; j < matches->count; j++)
            is_known = is_known || is_same_series(&matches->items[j], &others.items[i]);
        if (!is_known)
            *PUSH(job->arena, matches) = others.items[i];
    }
    return true;
}

/* All matches with the same metric as the match at `index`; empty if an earlier match has that metric. */
static struct series_matches lines_of_new_metric(struct job *job, const struct series_matches *matches,
                                                 size_t index)
{
    const char *metric = matches->items[index].series->metric->name;
    struct series_matches lines = {0};
    for (size_t i = 0; i < matches->count; i++) {
        if (!text_equal(matches->items[i].series->metric->name, metric))
            continue;
        if (i < index)
            return (struct series_matches){0};
        *PUSH(job->arena, &lines) = matches->items[i];
    }
    return lines;
}

/* Opens the output, or prints a gap in an open one. Then prints the title, with the machine if asked. */
static bool print_series_title(struct job *job, const struct history *history, bool names_machine,
                               struct diag *diag)
{
    struct printer *printer = &job->printer;
    if (printer->out)
        print_gap(printer);
    else if (!output_open(job, diag))
        return false;
    struct styled_line title = history_title(job->arena, history->test, history->metric);
    if (names_machine)
        styled_line_add(job->arena, &title, STYLE_FAINT, "on %s", history->machine->name);
    print_styled_line(printer, &title);
    print_gap(printer);
    return true;
}

/* Prints the chart, and then its legend after the parts that `legend` already has. `odd_points` may be NULL.
 */
static void print_chart_and_legend(struct job *job, const struct charted_history *history, int32_t height,
                                   struct styled_line legend, const struct history_summary *odd_points)
{
    struct printer *printer = &job->printer;
    const struct area area = canvas_new(job->arena, printer->width ? printer->width : CHART_WIDTH, height);
    const struct chart_window window = {.scale = job->options->wants_log ? SCALE_LOG : SCALE_AUTOMATIC};
    const struct history_chart chart = history_chart_of(job->arena, history, &window, area.width);
    const struct styled_line own = history_chart_legend(job->arena, history, &chart);
    for (size_t i = 0; i < own.count; i++)
        *PUSH(job->arena, &legend) = own.items[i];
    if (odd_points)
        odd_points_add_to_line(job->arena, &legend, odd_points);
    draw_chart(area, &chart.chart);
    print_picture(printer, area.canvas);
    print_styled_line(printer, &legend);
}

static bool print_overlay(struct job *job, const struct series_matches *lines, struct diag *diag)
{
    struct printer *printer = &job->printer;
    struct histories histories = {0};
    if (lines->count > MAX_OVERLAY_LINES)
        return FAIL(diag, NOWHERE,
                    "that makes %zu lines, and a chart has at most %d; --machine chooses one machine",
                    lines->count, MAX_OVERLAY_LINES);
    for (size_t i = 0; i < lines->count; i++)
        if (!db_read_history(job->workspace.db, job->arena, lines->items[i].selected->machine,
                             lines->items[i].series, PUSH(job->arena, &histories), diag))
            return false;
    const struct overlay overlay = overlay_of(job->arena, &histories, job->options->wants_normalised);
    struct table table =
        overlay_table(job->arena, &overlay, run_set_label(job->arena, lines->items->selected->only_runs));
    if (!table_sort(&table, job->options->sorting, diag) ||
        !print_series_title(job, histories.items, overlay.has_one_machine, diag))
        return false;
    const struct charted_history charted = chart_overlay(job->arena, &overlay, (struct changes){0}, NULL);
    print_chart_and_legend(job, &charted, OVERLAY_HEIGHT, overlay_legend(job->arena, &overlay, NULL), NULL);
    print_gap(printer);
    print_rows(printer, &table);
    return true;
}

static bool print_overlay_per_metric(struct job *job, const struct series_matches *matches, struct diag *diag)
{
    for (size_t i = 0; i < matches->count; i++) {
        const struct series_matches lines = lines_of_new_metric(job, matches, i);
        if (lines.count && !print_overlay(job, &lines, diag))
            return false;
    }
    return true;
}

/* A row for each point of the history or, if `only` has an order, for the points of that run set. */
static struct table points_table(struct arena *arena, const struct history_summary *summary,
                                 struct run_set only)
{
    struct table table = history_summary_table(arena, summary);
    const size_t count = table.rows.count;
    table.rows.count = 0;
    for (size_t i = 0; i < count; i++) {
        const struct point_summary *point = table.rows.items[i];
        if (!only.order || (point->run_set.order == only.order &&
                            (!only.run || run_set_point_index(only) == run_set_point_index(point->run_set))))
            table.rows.items[table.rows.count++] = point;
    }
    return table;
}

/* Prints the chart and its legend. */
static bool print_chart(struct job *job, const struct history *history, const struct history_summary *summary,
                        struct diag *diag)
{
    struct printer *printer = &job->printer;
    struct change_search search;
    const bool ok =
        change_search_for_history(&search, job->workspace.db, history, &job->options->criteria, diag);
    const struct changes changes = changes_of_series(&search.changes, history->test, history->metric);
    const struct charted_history charted =
        chart_history(job->arena, summary, changes, NULL, (struct judged_points){0});
    print_chart_and_legend(job, &charted, CHART_HEIGHT, (struct styled_line){0}, summary);
    if (search.may_differ)
        print_line(printer, STYLE_FAINT,
                   "Searched alone; `changes` uses all tests, and may differ on small changes.");
    print_gap(printer);
    change_search_clear(&search);
    return ok;
}

static bool print_chart_and_points(struct job *job, const struct history *history, struct run_set only,
                                   struct diag *diag)
{
    struct printer *printer = &job->printer;
    const struct history_summary summary = history_summary_of(job->arena, history);
    struct table table = points_table(job->arena, &summary, only);
    if (!table_sort(&table, job->options->sorting, diag) || !print_series_title(job, history, true, diag))
        return false;
    if (summary.count > 1 && !print_chart(job, history, &summary, diag))
        return false;
    print_rows(printer, &table);
    return true;
}

static bool print_histories_or_samples(struct job *job, const struct series_matches *matches,
                                       struct diag *diag)
{
    const bool is_human_readable = output_is_human_readable(job);
    struct table samples = samples_table();
    for (const struct series_match *match = matches->items; match < matches->items + matches->count;
         match++) {
        struct history history;
        if (!db_read_history(job->workspace.db, job->arena, match->selected->machine, match->series, &history,
                             diag))
            return false;
        if (!is_human_readable)
            samples_add_history(job->arena, &samples, &history, match->selected->only_runs);
        else if (!print_chart_and_points(job, &history, match->selected->only_runs, diag))
            return false;
    }
    return is_human_readable || output_table(job, &samples, diag);
}

static bool explore_history(struct job *job, const struct series_matches *matches, bool wants_overlay,
                            struct diag *diag)
{
    struct start_screen start_screen = {.series = matches->items->series,
                                        .is_normalised = job->options->wants_normalised,
                                        .is_log = job->options->wants_log};
    const struct series_matches lines = lines_of_new_metric(job, matches, 0);
    for (size_t i = 1; wants_overlay && i < lines.count; i++)
        *PUSH(job->arena, &start_screen.overlaid) =
            (struct machine_series){lines.items[i].selected->machine, lines.items[i].series};
    return launch_explorer(job, matches->items->selected, start_screen, diag);
}

static bool has_several_machines(const struct series_matches *matches)
{
    for (size_t i = 1; i < matches->count; i++)
        if (matches->items[i].selected->machine != matches->items->selected->machine)
            return true;
    return false;
}

/* If the TEST is a file's name, adds to the error that the test comes first. Always false. */
static bool fail_with_usage_hint(struct job *job, struct diag *diag)
{
    const char *test = job->words.items[0];
    if (access(test, F_OK) == 0)
        diag_set(diag, NOWHERE, "%s%sname a test before the files, as in `benchtop history TEST %s`",
                 arena_copy(job->arena, diag->text), *diag->text ? "; " : "", shell_quote(job->arena, test));
    return false;
}

static bool run(struct job *job, struct diag *diag)
{
    if (!job->words.count)
        return FAIL(diag, NOWHERE, "history needs the name of a test; `benchtop list tests` shows them");
    const struct input_spec input = {.paths = {job->words.items + 1, job->words.count - 1, 0}};
    struct selected_machines machines;
    struct series_matches matches = {0};
    if (!selected_machines_require(job, &input, &machines, diag) ||
        !find_test(job, &machines, job->words.items[0], &matches, diag))
        return fail_with_usage_hint(job, diag);
    const struct options *options = job->options;
    if (output_is_human_readable(job))
        sort_by_importance(&matches);
    for (size_t i = 0; i < options->overlaid.count; i++)
        if (!add_overlaid_series(job, &machines, options->overlaid.items[i], &matches, diag))
            return false;
    const bool wants_overlay = options->overlaid.count || options->wants_normalised ||
                               (options->wants_log && has_several_machines(&matches));
    if (explorer_is_requested(options))
        return explore_history(job, &matches, wants_overlay, diag);
    if (wants_overlay && output_is_human_readable(job))
        return print_overlay_per_metric(job, &matches, diag);
    return print_histories_or_samples(job, &matches, diag);
}

const struct command history_command = {
    .name = "history",
    .arguments = "TEST [PATH...]",
    .summary = "Chart one test over time",
    .topic = TOPIC_REVIEW,
    .label = "one test over time",
    .manual = "benchtop-history",
    .details = "TEST is a test's name, or a part or regular expression that matches only one.\n"
               "Text and Markdown have a chart for each metric, the headline metric first, and a\n"
               "row for each order (revision). CSV, TSV and JSON have a row for each sample.\n"
               "With --with, --normalize or --log, all tests and machines share one chart\n"
               "for each metric.\n"
               "With PATHs, it reads those files or folders and stores nothing. Without any, it\n"
               "reads the cache, which `benchtop import` fills.\n",
    .examples = "  benchtop history 401.bzip2 --metric execution_time\n"
                "  benchtop history sort/random --format csv nightly/\n"
                "  benchtop history sort/random --with sort/sorted --normalize\n",
    .flag_groups = FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_ONE_ORDER |
                   FLAGS_THRESHOLD | FLAGS_EXPLORING | FLAGS_OVERLAYING,
    .run = run,
};
