#include "db/read/measurements.h"
#include "ui/cli/commands/explore.h"
#include "ui/cli/output.h"
#include "ui/cli/selected_machines.h"
#include "ui/views/history/changes.h"
#include "ui/views/history/chart.h"
#include "ui/views/history/samples.h"

enum { CHART_WIDTH = 80, CHART_HEIGHT = 9 + CHART_FOOT, OVERLAY_HEIGHT = 15 + CHART_FOOT, MAX_LISTED = 8 };

struct find {
    const struct subject *subject;
    const struct series *series;
};

struct finds VEC_OF(struct find);

static bool find_matches(struct job *job, const struct subject *subject, const struct pattern *pattern,
                         struct finds *finds, struct diag *diag)
{
    struct series_list list;
    if (!db_read_series(job->workspace.db, job->arena, subject->machine, &list, diag))
        return false;
    for (size_t i = 0; i < list.count; i++) {
        const struct series *series = &list.items[i].series;
        if (pattern_matches(pattern, series->test) &&
            selection_holds(&job->options->selection, series->test, series->metric))
            *PUSH(job->arena, finds) = (struct find){subject, series};
    }
    return true;
}

/* Keeps the test of exactly that name, or else the only one that matched. */
static bool keep_one_test(struct job *job, const char *name, struct finds *finds, struct diag *diag)
{
    struct texts names = {0};
    struct finds exact = {0};
    for (size_t i = 0; i < finds->count; i++) {
        if (text_equal(finds->items[i].series->test, name))
            *PUSH(job->arena, &exact) = finds->items[i];
        if (names.count < MAX_LISTED)
            texts_add_once(job->arena, &names, finds->items[i].series->test);
    }
    if (exact.count)
        *finds = exact;
    else if (!names.count)
        return FAIL(diag, NOWHERE, "no test matches \"%s\"; `benchtop list tests` shows them", name);
    else if (names.count > 1)
        return FAIL(diag, NOWHERE, "several tests match \"%s\": %s%s", name,
                    texts_join(job->arena, &names, ", "), names.count == MAX_LISTED ? ", ..." : "");
    return true;
}

static bool find_test(struct job *job, const struct subjects *subjects, const char *name, struct finds *finds,
                      struct diag *diag)
{
    struct pattern pattern = {0};
    pattern_set(&pattern, name, true, diag); /* a name need not be a valid expression */
    bool ok = true;
    for (size_t i = 0; ok && i < subjects->count; i++)
        ok = find_matches(job, &subjects->items[i], &pattern, finds, diag);
    pattern_clear(&pattern);
    return ok && keep_one_test(job, name, finds, diag);
}

static bool is_same_series(const struct find *a, const struct find *b)
{
    return a->subject->machine == b->subject->machine && a->series->test_id == b->series->test_id &&
           text_equal(a->series->metric->name, b->series->metric->name);
}

/* A machine's name stands for the first test on that machine. */
static bool find_overlaid(struct job *job, const struct subjects *subjects, const char *name,
                          struct finds *finds, struct diag *diag)
{
    struct subjects named = {0};
    struct finds others = {0};
    for (size_t i = 0; i < job->workspace.machines.count; i++)
        if (text_equal(job->workspace.machines.items[i]->name, name))
            *PUSH(job->arena, &named) = (struct subject){.machine = job->workspace.machines.items[i]};
    if (!find_test(job, named.count ? &named : subjects, named.count ? finds->items->series->test : name,
                   &others, diag))
        return false;
    for (size_t i = 0; i < others.count; i++) {
        bool is_known = false;
        for (size_t j = 0; j < finds->count; j++)
            is_known = is_known || is_same_series(&finds->items[j], &others.items[i]);
        if (!is_known)
            *PUSH(job->arena, finds) = others.items[i];
    }
    return true;
}

static struct scaling scaling_of(const struct options *options)
{
    return (struct scaling){options->wants_normalised, options->wants_log};
}

/* The lines of one chart: those with the metric of the `leader`. None if an earlier find has it. */
static struct finds lines_of(struct job *job, const struct finds *finds, size_t leader)
{
    const char *metric = finds->items[leader].series->metric->name;
    struct finds lines = {0};
    for (size_t i = 0; i < finds->count; i++) {
        if (!text_equal(finds->items[i].series->metric->name, metric))
            continue;
        if (i < leader)
            return (struct finds){0};
        *PUSH(job->arena, &lines) = finds->items[i];
    }
    return lines;
}

static bool begin_part(struct job *job, const struct history *history, bool names_machine, struct diag *diag)
{
    struct printer *printer = &job->printer;
    if (printer->out)
        print_gap(printer);
    else if (!output_open(job, &text_output, diag))
        return false;
    struct styled_line title = series_line(job->arena, history->test, history->metric);
    if (names_machine)
        styled_line_add(job->arena, &title, STYLE_FAINT, "on %s", history->machine->name);
    print_styled_line(printer, &title);
    print_gap(printer);
    return true;
}

static bool print_overlay(struct job *job, const struct finds *lines, struct diag *diag)
{
    struct printer *printer = &job->printer;
    struct histories histories = {0};
    if (lines->count > MAX_LINES)
        return FAIL(diag, NOWHERE,
                    "that makes %zu lines, and a chart has at most %d; --machine chooses one machine",
                    lines->count, MAX_LINES);
    for (const struct find *find = lines->items; find < lines->items + lines->count; find++)
        if (!db_read_history(job->workspace.db, job->arena, find->subject->machine, find->series,
                             PUSH(job->arena, &histories), diag))
            return false;
    const struct overlay overlay = overlay_of(job->arena, &histories, scaling_of(job->options));
    struct table table =
        overlay_table(job->arena, &overlay, run_set_label(job->arena, lines->items->subject->only));
    if (!table_sort(&table, job->options->sorting, diag) ||
        !begin_part(job, histories.items, overlay.has_one_machine, diag))
        return false;
    const struct styled_line legend = overlay_legend(job->arena, &overlay, NULL);
    const struct area chart =
        canvas_new(job->arena, printer->width ? printer->width : CHART_WIDTH, OVERLAY_HEIGHT);
    draw_overlay(chart, &overlay, (struct chart_window){.count = overlay.point_count});
    print_picture(printer, chart.canvas);
    print_styled_line(printer, &legend);
    print_gap(printer);
    print_rows(printer, &table);
    return true;
}

static bool print_overlays(struct job *job, const struct finds *finds, struct diag *diag)
{
    for (size_t i = 0; i < finds->count; i++) {
        const struct finds lines = lines_of(job, finds, i);
        if (lines.count && !print_overlay(job, &lines, diag))
            return false;
    }
    return true;
}

static struct table points_of(struct arena *arena, const struct history_summary *history_summary,
                              struct run_set only)
{
    struct table table = history_summary_table(arena, history_summary);
    const size_t count = table.rows.count;
    table.rows.count = 0;
    for (size_t i = 0; i < count; i++) {
        const struct point_summary *stop = table.rows.items[i];
        if (!only.order || (stop->run_set.order == only.order &&
                            (!only.run || run_set_point(only) == run_set_point(stop->run_set))))
            table.rows.items[table.rows.count++] = stop;
    }
    return table;
}

/* Its changes are found among all tests of its metric, as `changes` finds them. */
static bool print_chart(struct job *job, const struct history *history,
                        const struct history_summary *history_summary, struct diag *diag)
{
    struct printer *printer = &job->printer;
    const char *metric = history->metric->name;
    struct change_search change_search;
    change_search_begin(&change_search, job->workspace.db, history->machine, &job->options->criteria,
                        (struct texts){&metric, 1, 1});
    const bool ok = change_search_finish(&change_search, diag);
    const struct changes changes = change_search_changes_of(&change_search, history->test, history->metric);
    struct styled_line legend = change_line(job->arena, history->machine, &changes);
    add_odd_run_text(job->arena, &legend, history_summary);
    const struct area chart =
        canvas_new(job->arena, printer->width ? printer->width : CHART_WIDTH, CHART_HEIGHT);
    draw_history_summary(chart, history_summary,
                         &(struct chart_window){.count = history_summary->count, .changes = changes});
    print_picture(printer, chart.canvas);
    print_styled_line(printer, &legend);
    print_gap(printer);
    change_search_clear(&change_search);
    return ok;
}

static bool print_history_summary(struct job *job, const struct history *history, struct run_set only,
                                  struct diag *diag)
{
    struct printer *printer = &job->printer;
    const struct history_summary history_summary = history_summary_of(job->arena, history);
    struct table table = points_of(job->arena, &history_summary, only);
    if (!table_sort(&table, job->options->sorting, diag))
        return false;
    if (!begin_part(job, history, true, diag))
        return false;
    if (history_summary.count > 1 && !print_chart(job, history, &history_summary, diag))
        return false;
    print_rows(printer, &table);
    return true;
}

static bool print_histories(struct job *job, const struct finds *finds, struct diag *diag)
{
    const bool is_human_readable = output_format(job->options, &text_output)->is_human_readable;
    struct table samples = samples_table();
    for (const struct find *find = finds->items; find < finds->items + finds->count; find++) {
        struct history history;
        if (!db_read_history(job->workspace.db, job->arena, find->subject->machine, find->series, &history,
                             diag))
            return false;
        if (!is_human_readable)
            samples_add_history(job->arena, &samples, &history, find->subject->only);
        else if (!print_history_summary(job, &history, find->subject->only, diag))
            return false;
    }
    return is_human_readable || output_table(job, &samples, &text_output, diag);
}

static bool explore_history(struct job *job, const struct finds *finds, bool overlays, struct diag *diag)
{
    struct start_screen start_screen = {.series = finds->items->series, .scaling = scaling_of(job->options)};
    const struct finds lines = lines_of(job, finds, 0);
    for (size_t i = 1; overlays && i < lines.count; i++)
        *PUSH(job->arena, &start_screen.overlaid) =
            (struct placed_series){lines.items[i].subject->machine, lines.items[i].series};
    return explore_at(job, finds->items->subject, start_screen, diag);
}

static bool run(struct job *job, struct diag *diag)
{
    if (!job->words.count)
        return FAIL(diag, NOWHERE, "history needs the name of a test; `benchtop list tests` shows them");
    const struct input_spec input = {.paths = {job->words.items + 1, job->words.count - 1, 0}};
    struct subjects subjects;
    struct finds finds = {0};
    if (!subjects_open(job, &input, &subjects, diag) || !subjects_require(job, &subjects, diag) ||
        !find_test(job, &subjects, job->words.items[0], &finds, diag))
        return false;
    const struct options *options = job->options;
    for (size_t i = 0; i < options->overlaid.count; i++)
        if (!find_overlaid(job, &subjects, options->overlaid.items[i], &finds, diag))
            return false;
    const bool overlays = options->overlaid.count || options->wants_normalised || options->wants_log;
    if (options->wants_explorer && explorer_is_possible(options))
        return explore_history(job, &finds, overlays, diag);
    if (overlays && output_format(options, &text_output)->is_human_readable)
        return print_overlays(job, &finds, diag);
    return print_histories(job, &finds, diag);
}

const struct command history_command = {
    .name = "history",
    .arguments = "TEST [PATH...]",
    .summary = "Print one test over all orders",
    .details = "TEST is a name, or a part or regular expression that matches only one. People\n"
               "get a chart and a row for each order; programs get a row for each sample.\n"
               "With --with, --normalize or --log, all tests and machines of a metric share one\n"
               "chart. --with takes a test, or the name of a machine.\n",
    .examples = "  benchtop history 401.bzip2 --metric execution_time\n"
                "  benchtop history sort/random --format csv nightly/\n"
                "  benchtop history sort/random --with sort/sorted --normalize\n",
    .flag_groups = FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_ONE_ORDER |
                   FLAGS_THRESHOLD | FLAGS_EXPLORING | FLAGS_OVERLAYING,
    .run = run,
};
