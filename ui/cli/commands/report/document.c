#include "ui/cli/commands/report/document.h"

#include <math.h>

#include "ui/views/report/columns.h"
#include "ui/views/report/side_by_side.h"
#include "ui/views/report/totals.h"

const char *document_shortfall(struct arena *arena, const struct report_document *document)
{
    return arena_printf(arena, "%zu row%s left out to fit in %zu bytes, the mildest first",
                        document->left_out, plural(document->left_out), document->options->max_bytes);
}

static void print_machine(struct printer *printer, struct arena *arena, const struct report *report)
{
    struct styled_line title = {0};
    styled_line_add(arena, &title, STYLE_BOLD, "%s", report->machine->name);
    if (report->machine->basis != BY_COLUMN)
        styled_line_add(arena, &title, STYLE_PLAIN, "current %s",
                        run_set_label(arena, report->run_sets[CURRENT]));
    styled_line_add(arena, &title, STYLE_FAINT, "%s", criteria_text(arena, report));
    print_heading(printer, &title);
}

static void print_reference(struct printer *printer, struct arena *arena, const struct report_view *view)
{
    const char *reference = run_set_label(arena, view->report->run_sets[view->against]);
    print_gap(printer);
    if (view->report->machine->basis == BY_COLUMN)
        print_line(printer, STYLE_BOLD, "%s against %s", view->report->run_sets[CURRENT].order->label,
                   reference);
    else if (reference)
        print_line(printer, STYLE_BOLD, "Against %s %s", role_names[view->against], reference);
    else
        print_line(printer, STYLE_BOLD, "Nothing earlier to compare with");
}

static void print_totals(struct printer *printer, struct arena *arena, const struct report_view *view,
                         uint32_t shown)
{
    for (size_t i = 0; i < view->shifts.count; i++) {
        const struct styled_line shift = shift_line(arena, &view->shifts.items[i]);
        print_styled_line(printer, &shift);
    }
    const struct styled_line lines[] = {
        verdict_line(arena, view, shown),
        geomean_line(arena, &view->tally),
        difference_line(arena, &view->report->differences[view->against]),
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        print_styled_line(printer, &lines[i]);
    if (!lines[0].count)
        print_line(printer, STYLE_PLAIN, "No test matches.");
}

static void print_view_rows(struct printer *printer, struct arena *arena, const struct report_view *view)
{
    const struct styled_line legend = side_by_side_legend(arena, view->report);
    if (!view->table.rows.count)
        return;
    print_gap(printer);
    print_styled_line(printer, &legend);
    print_rows(printer, &view->table);
}

/* What the views that a gate would judge add up to. */
static void print_grand_total(struct printer *printer, struct arena *arena,
                              const struct report_document *document)
{
    const struct views *views = &document->views;
    struct report_view all = {0};
    size_t shifts = 0;
    for (const struct report_view *view = views->items; view < views->items + views->count; view++) {
        if (view->against != document->options->against)
            continue;
        for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
            all.tally.verdicts[verdict] += view->tally.verdicts[verdict];
        shifts += view->shifts.count;
    }
    struct styled_line total = verdict_line(arena, &all, shown_verdicts(document->options));
    if (shifts)
        styled_line_add(arena, &total, STYLE_BOLD, "%zu shift%s of a whole run", shifts, plural(shifts));
    if (!total.count)
        styled_line_add(arena, &total, STYLE_PLAIN, "No test matches.");
    print_styled_line(printer, &total);
}

static void print_human_readable(struct printer *printer, struct arena *arena,
                                 const struct report_document *document)
{
    const struct views *views = &document->views;
    const struct report *latest = NULL;
    if (document->is_brief)
        print_grand_total(printer, arena, document);
    for (const struct report_view *view = views->items; view < views->items + views->count; view++) {
        if (document->is_brief && !view->table.rows.count)
            continue;
        const bool starts_machine = !latest || view->report->machine != latest->machine;
        if (starts_machine && (latest || document->is_brief))
            print_gap(printer);
        if (starts_machine)
            print_machine(printer, arena, view->report);
        latest = view->report;
        print_reference(printer, arena, view);
        if (!document->is_brief)
            print_totals(printer, arena, view, shown_verdicts(document->options));
        print_view_rows(printer, arena, view);
    }
    if (document->left_out) {
        print_gap(printer);
        print_line(printer, STYLE_FAINT, "%s.", document_shortfall(arena, document));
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

static void print_machine_readable(struct printer *printer, struct arena *arena,
                                   const struct report_document *document)
{
    const struct views *views = &document->views;
    const struct criteria *criteria = &document->options->criteria;
    struct table table = report_table(arena, NULL, PREVIOUS);
    for (size_t i = 0; i < views->count; i++)
        for (size_t j = 0; j < views->items[i].table.rows.count; j++)
            *PUSH(arena, &table.rows) = views->items[i].table.rows.items[j];
    struct diag unused; /* the views have checked the column */
    table_sort(&table, document->options->sorting, &unused);
    const struct table counts = verdict_counts_table(arena, views->items, views->count);
    const struct table geomeans = geomeans_table(arena, views->items, views->count);
    const struct table shifts = shifts_table(arena, views->items, views->count);
    const struct fact facts[] = {
        {"rule", .cell = text_cell(criteria->rule->name)},
        {"aggregate", .cell = text_cell(aggregate_names[criteria->aggregate])},
        {"threshold_pct", .cell = share_cell(common_threshold(views))},
        {"counts", .table = &counts},
        {"geomeans", .table = &geomeans},
        {"shifts", .table = &shifts},
        {"rows_left_out", .cell = count_cell(document->left_out)},
    };
    print_table(printer, &(struct preface){&table, facts, COUNT_OF(facts), document->notices});
}

void document_print(struct printer *printer, const struct report_document *document)
{
    struct arena arena = {0};
    (printer->format->is_human_readable ? print_human_readable : print_machine_readable)(printer, &arena,
                                                                                         document);
    arena_release(&arena);
}
