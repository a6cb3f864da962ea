#include "ui/cli/report.h"

#include <math.h>

#include "ui/cli/explore.h"
#include "ui/cli/output.h"
#include "ui/cli/subject.h"
#include "ui/tables/report_columns.h"
#include "ui/tables/side_by_side.h"
#include "ui/tables/totals.h"

struct views {
    struct report_view *items;
    size_t count, capacity;
};

static uint32_t shown_verdicts(const struct options *options)
{
    const bool shows_all = options->wants_all || !output_format(options, &text_output)->is_for_people;
    return shows_all ? EVERY_ROW : NOTABLE_VERDICTS | options->fail_on;
}

static bool add_view(struct job *job, const struct report *report, enum role against, struct views *views,
                     struct diag *diag)
{
    struct report_view *view = PUSH(job->arena, views);
    *view = report_view(job->arena, report, against, &job->options->selection, shown_verdicts(job->options));
    return table_sort(&view->table, job->options->sorting, diag);
}

static bool add_references(struct job *job, struct subject subject, bool is_wide, struct views *views,
                           struct diag *diag)
{
    const struct options *options = job->options;
    if (options->against == BASELINE)
        picks_insist_on_baseline(subject.machine, subject.picks);
    const struct report *report = report_read(job->data.db, job->arena, subject.machine, subject.picks,
                                              &options->criteria, is_wide, diag);
    const enum role roles[] = {options->against, other_reference(options->against)};
    for (size_t i = 0; report && i < COUNT_OF(roles); i++)
        if ((roles[i] == PREVIOUS || report->picks[BASELINE].order) &&
            !add_view(job, report, roles[i], views, diag))
            return false;
    return report != NULL;
}

static bool add_views(struct job *job, struct subject subject, struct views *views, struct diag *diag)
{
    if (subject.machine->basis != BY_COLUMN)
        return add_references(job, subject, false, views, diag);
    for (size_t column = 1; column < subject.machine->order_count; column++) {
        subject.picks[CURRENT] = machine_stop(subject.machine, column);
        const bool is_last = column + 1 == subject.machine->order_count;
        if (!add_references(job, subject, is_last && output_format(job->options, &text_output)->is_for_people,
                            views, diag))
            return false;
    }
    return true;
}

static void notice_unknown_directions(struct job *job, const struct views *views)
{
    struct texts metrics = {0};
    for (const struct report_view *view = views->items; view < views->items + views->count; view++)
        for (size_t i = 0; i < view->table.rows.count; i++) {
            const struct report_row *row = view->table.rows.items[i];
            if ((row->judgement->verdict == VERDICT_CHANGED || row->judgement->is_shifted) &&
                !row->series->quantity->better && row->series->quantity->standing != STANDING_MINOR)
                texts_add_once(job->arena, &metrics, row->series->quantity->metric);
        }
    if (metrics.count)
        data_notice(&job->data, "is higher or lower better for %s? Say --better %s, or =higher",
                    texts_join(job->arena, &metrics, ", "),
                    shell_quote(job->arena, arena_printf(job->arena, "%s=lower", metrics.items[0])));
}

static size_t count_compared(const struct report_view *view)
{
    const uint32_t one_sided = VERDICT_BIT(VERDICT_ADDED) | VERDICT_BIT(VERDICT_REMOVED) |
                               VERDICT_BIT(VERDICT_SKIPPED) | VERDICT_BIT(VERDICT_INCOMPARABLE);
    return tally_count(&view->tally, ALL_VERDICTS & ~one_sided);
}

/* A column that has tests, but none that the first has. */
static bool is_stranger(const struct report_view *view)
{
    return view->report->machine->basis == BY_COLUMN && !count_compared(view) &&
           view->tally.verdicts[VERDICT_REMOVED];
}

static void notice_strangers(struct job *job, const struct views *views)
{
    for (const struct report_view *view = views->items; view < views->items + views->count; view++)
        if (is_stranger(view))
            data_notice(&job->data, "%s and %s have no test of the same name and metric",
                        view->report->picks[PREVIOUS].order->label,
                        view->report->picks[CURRENT].order->label);
}

/* People find these in the report itself. */
static void notice_shifts(struct job *job, const struct views *views)
{
    for (const struct report_view *view = views->items; view < views->items + views->count; view++)
        for (const struct shift *shift = view->shifts.items;
             view->against == job->options->against && shift < view->shifts.items + view->shifts.count;
             shift++)
            data_notice(&job->data, "%s@%s: the whole run %s against %s: %s %s across %zu tests",
                        view->report->machine->name, pick_label(job->arena, view->report->picks[CURRENT]),
                        shift_verb(shift), reference_name(job->arena, view->report, view->against),
                        shift->quantity->metric, percent_text(shift->change, true).text, shift->tests);
}

static void print_machine(struct job *job, const struct report *report)
{
    struct phrases title = {0};
    phrases_add(job->arena, &title, STYLE_BOLD, "%s", report->machine->name);
    if (report->machine->basis != BY_COLUMN)
        phrases_add(job->arena, &title, STYLE_PLAIN, "current %s",
                    pick_label(job->arena, report->picks[CURRENT]));
    phrases_add(job->arena, &title, STYLE_FAINT, "%s", criteria_text(job->arena, report));
    print_phrases(&job->printer, &title);
}

static void print_totals(struct job *job, const struct report_view *view)
{
    struct printer *printer = &job->printer;
    const char *reference = pick_label(job->arena, view->report->picks[view->against]);
    print_gap(printer);
    if (view->report->machine->basis == BY_COLUMN)
        print_line(printer, STYLE_BOLD, "%s against %s", view->report->picks[CURRENT].order->label,
                   reference);
    else if (reference)
        print_line(printer, STYLE_BOLD, "Against %s %s", role_names[view->against], reference);
    else
        print_line(printer, STYLE_BOLD, "Nothing earlier to compare with");
    for (size_t i = 0; i < view->shifts.count; i++) {
        const struct phrases shift = shift_phrases(job->arena, &view->shifts.items[i]);
        print_phrases(printer, &shift);
    }
    const struct phrases lines[] = {
        verdict_phrases(job->arena, view, shown_verdicts(job->options)),
        geomean_phrases(job->arena, &view->tally),
        difference_phrases(job->arena, &view->report->differences[view->against]),
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        print_phrases(printer, &lines[i]);
    if (!lines[0].count)
        print_line(printer, STYLE_PLAIN, "No test matches.");
}

static void print_view_rows(struct job *job, const struct report_view *view)
{
    const struct phrases legend = side_by_side_legend(job->arena, view->report);
    if (!view->table.rows.count)
        return;
    print_gap(&job->printer);
    print_phrases(&job->printer, &legend);
    print_rows(&job->printer, &view->table);
}

/* Columns that stand side by side have their totals each, and then one table. */
static void print_for_people(struct job *job, const struct views *views)
{
    for (size_t i = 0; i < views->count; i++) {
        const struct report *report = views->items[i].report;
        const bool starts_machine = !i || report->machine != views->items[i - 1].report->machine;
        const bool ends_machine =
            i + 1 == views->count || report->machine != views->items[i + 1].report->machine;
        if (starts_machine && i)
            print_gap(&job->printer);
        if (starts_machine)
            print_machine(job, report);
        print_totals(job, &views->items[i]);
        if (ends_machine || report->machine->basis != BY_COLUMN)
            print_view_rows(job, &views->items[i]);
    }
}

static double common_threshold(const struct views *views)
{
    const double first = views->count ? report_threshold(views->items->report) : NAN;
    for (size_t i = 1; i < views->count; i++)
        if (report_threshold(views->items[i].report) != first)
            return NAN;
    return first;
}

static bool print_for_programs(struct job *job, const struct views *views, struct diag *diag)
{
    const struct criteria *criteria = &job->options->criteria;
    struct table table = report_table(job->arena, NULL, PREVIOUS);
    for (size_t i = 0; i < views->count; i++)
        for (size_t j = 0; j < views->items[i].table.rows.count; j++)
            *PUSH(job->arena, &table.rows) = views->items[i].table.rows.items[j];
    const struct table counts = verdict_counts_table(job->arena, views->items, views->count);
    const struct table geomeans = geomeans_table(job->arena, views->items, views->count);
    const struct table shifts = shifts_table(job->arena, views->items, views->count);
    const struct fact facts[] = {
        {"rule", .cell = text_cell(criteria->rule->name)},
        {"aggregate", .cell = text_cell(aggregate_names[criteria->aggregate])},
        {"threshold_pct", .cell = share_cell(common_threshold(views))},
        {"counts", .table = &counts},
        {"geomeans", .table = &geomeans},
        {"shifts", .table = &shifts},
    };
    if (!table_sort(&table, job->options->sorting, diag))
        return false;
    notice_shifts(job, views);
    print_table(&job->printer, &(struct preface){&table, facts, COUNT_OF(facts), job->data.notices});
    return true;
}

/* A gate that compared nothing must not pass, nor one with a column that it could not compare. */
static bool judge_gate(struct job *job, const struct views *views, struct diag *diag)
{
    size_t found = 0, compared = 0;
    bool has_stranger = false;
    for (const struct report_view *view = views->items; view < views->items + views->count; view++) {
        const struct pick *picks = view->report->picks;
        if (view->against != job->options->against || !picks[view->against].order ||
            picks_equal(picks[view->against], picks[CURRENT]))
            continue;
        found += view_count(view, job->options->fail_on);
        compared += count_compared(view);
        has_stranger = has_stranger || is_stranger(view);
    }
    job->status = found ? EXIT_VERDICT_FOUND : EXIT_DONE;
    return found || (compared && !has_stranger) ||
           FAIL(diag, NOWHERE,
                "--fail-on has nothing to judge: no selected test is in both current and another order as %s",
                role_names[job->options->against]);
}

bool report_print(struct job *job, const struct origin *origin, struct diag *diag)
{
    struct subjects subjects;
    struct views views = {0};
    if (!subjects_open(job, origin, &subjects, diag) || !subjects_require(job, &subjects, diag))
        return false;
    for (size_t i = 0; i < subjects.count; i++)
        if (!add_views(job, subjects.items[i], &views, diag))
            return false;
    notice_unknown_directions(job, &views);
    notice_strangers(job, &views);
    if (!output_open(job, &text_output, diag))
        return false;
    if (job->printer.format->is_for_people)
        print_for_people(job, &views);
    else if (!print_for_programs(job, &views, diag))
        return false;
    return !job->options->fail_on || judge_gate(job, &views, diag);
}

static bool run(struct job *job, struct diag *diag)
{
    const struct origin origin = {.paths = job->words};
    return job->options->wants_explorer ? explore_or_print(job, &origin, diag)
                                        : report_print(job, &origin, diag);
}

const struct command report_command = {
    .name = "report",
    .arguments = "[PATH...]",
    .summary = "Print current against previous and baseline, for each machine",
    .details = "With PATHs it works in memory and stores nothing; with none it reads the cache.\n",
    .examples = "  benchtop report\n"
                "  benchtop report --current 1042 --previous 1038 --metric execution_time\n"
                "  benchtop report --fail-on regressed,failed -o report.md nightly/\n",
    .flag_groups = FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING | FLAGS_SELECTING | FLAGS_PICKING |
                   FLAGS_JUDGING | FLAGS_EXPLORING,
    .run = run,
};
