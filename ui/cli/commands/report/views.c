#include "ui/cli/commands/report/views.h"

#include "ui/cli/output.h"
#include "ui/views/report/columns.h"
#include "ui/views/report/totals.h"

uint32_t shown_verdicts(const struct options *options)
{
    const bool shows_all = options->wants_all || !output_format(options, &text_output)->is_human_readable;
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
        run_sets_require_baseline(subject.machine, subject.run_sets);
    const struct report *report = report_read(job->data.db, job->arena, subject.machine, subject.run_sets,
                                              &options->criteria, is_wide, diag);
    const enum role roles[] = {options->against, other_reference(options->against)};
    for (size_t i = 0; report && i < COUNT_OF(roles); i++)
        if ((roles[i] == PREVIOUS || report->run_sets[BASELINE].order) &&
            !add_view(job, report, roles[i], views, diag))
            return false;
    return report != NULL;
}

static bool add_views(struct job *job, struct subject subject, struct views *views, struct diag *diag)
{
    if (subject.machine->basis != BY_COLUMN)
        return add_references(job, subject, false, views, diag);
    for (size_t column = 1; column < subject.machine->order_count; column++) {
        subject.run_sets[CURRENT] = machine_point(subject.machine, column);
        const bool is_last = column + 1 == subject.machine->order_count;
        if (!add_references(job, subject,
                            is_last && output_format(job->options, &text_output)->is_human_readable, views,
                            diag))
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
                !row->series->metric->better && row->series->metric->importance != IMPORTANCE_MINOR)
                texts_add_once(job->arena, &metrics, row->series->metric->name);
        }
    if (metrics.count)
        data_notice(&job->data, "is higher or lower better for %s? Say --better %s, or =higher",
                    texts_join(job->arena, &metrics, ", "),
                    shell_quote(job->arena, arena_printf(job->arena, "%s=lower", metrics.items[0])));
}

/* Whether it is of a column that has tests, but none that the first has. */
static bool view_is_stranger(const struct report_view *view)
{
    return view->report->machine->basis == BY_COLUMN && view->tally.verdicts[VERDICT_REMOVED] &&
           !view->muted_rows && !tally_count(&view->tally, ALL_VERDICTS & ~ONE_SIDED_VERDICTS);
}

static void notice_strangers(struct job *job, const struct views *views)
{
    for (const struct report_view *view = views->items; view < views->items + views->count; view++)
        if (view_is_stranger(view))
            data_notice(&job->data, "%s and %s have no test of the same name and metric",
                        view->report->run_sets[PREVIOUS].order->label,
                        view->report->run_sets[CURRENT].order->label);
}

/* People find these in the report itself. */
static void notice_shifts(struct job *job, const struct views *views)
{
    for (const struct report_view *view = views->items; view < views->items + views->count; view++)
        for (const struct shift *shift = view->shifts.items;
             view->against == job->options->against && shift < view->shifts.items + view->shifts.count;
             shift++)
            data_notice(&job->data, "%s@%s: the whole run %s against %s: %s %s across %zu tests",
                        view->report->machine->name,
                        run_set_label(job->arena, view->report->run_sets[CURRENT]), shift_verb(shift),
                        reference_name(job->arena, view->report, view->against), shift->metric->name,
                        percent_text(shift->change, true).text, shift->tests);
}

/* People find these in the report itself. */
static void notice_paired_names(struct job *job, const struct views *views)
{
    for (const struct report_view *view = views->items; view < views->items + views->count; view++) {
        const struct report *report = view->report;
        if (report->series_table.name_differences[view->against])
            data_notice(&job->data, "%s is paired with %s despite %s",
                        run_set_label(job->arena, report->run_sets[CURRENT]),
                        run_set_label(job->arena, report->run_sets[view->against]),
                        report->series_table.name_differences[view->against]);
    }
}

static void keep_only_wide_rows(struct views *views)
{
    for (size_t i = 0; i + 1 < views->count; i++) {
        const struct machine *machine = views->items[i].report->machine;
        if (machine->basis == BY_COLUMN && machine == views->items[i + 1].report->machine)
            views->items[i].table.rows.count = 0;
    }
}

bool views_read(struct job *job, const struct subjects *subjects, struct views *views, struct diag *diag)
{
    *views = (struct views){0};
    for (size_t i = 0; i < subjects->count; i++)
        if (!add_views(job, subjects->items[i], views, diag))
            return false;
    notice_unknown_directions(job, views);
    notice_strangers(job, views);
    if (output_format(job->options, &text_output)->is_human_readable) {
        keep_only_wide_rows(views);
        return true;
    }
    notice_shifts(job, views);
    notice_paired_names(job, views);
    return true;
}
