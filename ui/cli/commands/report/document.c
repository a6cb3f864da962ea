#include "ui/cli/commands/report/document.h"

#include <math.h>

#include "src/model/paired_run.h"
#include "ui/views/catalog/notes.h"
#include "ui/views/compare/columns.h"
#include "ui/views/report/columns.h"
#include "ui/views/report/gate.h"
#include "ui/views/report/totals.h"
#include "ui/views/settling_command.h"

const char *rows_left_out_text(struct arena *arena, const struct report_document *document)
{
    return arena_printf(arena, "%zu row%s left out to fit in %zu bytes, the mildest first",
                        document->left_out, plural(document->left_out), document->options->max_bytes);
}

/* Whether the report is of the two sides of saved or fresh pairs, and not of a machine's orders. */
static bool compares_paired_columns(const struct comparison *report)
{
    return comparison_paired_run(report) && !comparison_names_roles(report);
}

/* One heading is enough for pairs, since they have no choice of machine, rule or reference. */
static void print_pairs_heading(struct printer *printer, struct arena *arena,
                                const struct verdict_summary *summary)
{
    const struct comparison *report = summary->comparison;
    struct styled_line title = {0};
    styled_line_add(arena, &title, STYLE_BOLD, "%s against %s", report->run_sets[CURRENT].order->label,
                    run_set_label(arena, report->run_sets[summary->against]));
    styled_line_add(arena, &title, STYLE_FAINT, "threshold %g%%", 100 * comparison_threshold(report));
    print_heading(printer, &title);
}

static void print_machine_heading(struct printer *printer, struct arena *arena,
                                  const struct comparison *report)
{
    struct styled_line title = {0};
    styled_line_add(arena, &title, STYLE_BOLD, "%s", report->machine->name);
    if (comparison_names_roles(report))
        styled_line_add(arena, &title, STYLE_PLAIN, "current %s",
                        run_set_label(arena, report->run_sets[CURRENT]));
    styled_line_add(arena, &title, STYLE_FAINT, "%s", criteria_text(arena, report));
    print_heading(printer, &title);
}

static void print_reference_heading(struct printer *printer, struct arena *arena,
                                    const struct verdict_summary *summary)
{
    const char *reference = run_set_label(arena, summary->comparison->run_sets[summary->against]);
    print_gap(printer);
    if (!comparison_names_roles(summary->comparison))
        print_line(printer, STYLE_BOLD, "%s against %s", summary->comparison->run_sets[CURRENT].order->label,
                   reference);
    else if (reference)
        print_line(printer, STYLE_BOLD, "Against %s %s", role_names[summary->against], reference);
    else
        print_line(printer, STYLE_BOLD, "Nothing earlier to compare with");
}

/* The note on saved pairs says what a bisection found. */
static void print_pairs_note(struct printer *printer, struct arena *arena,
                             const struct verdict_summary *summary)
{
    const struct run_set *run_sets = summary->comparison->run_sets;
    const struct order *order = run_sets[CURRENT].order;
    struct styled_line line = {0};
    if (run_sets[summary->against].order &&
        run_sets_paired_run(run_sets[summary->against], run_sets[CURRENT]))
        note_add_to_line(arena, &line, notes_find_for_series(&order->machine->notes, order->label, "", NULL));
    print_styled_line(printer, &line);
}

static void print_headings(struct printer *printer, struct arena *arena,
                           const struct verdict_summary *summary, bool starts_machine)
{
    if (compares_paired_columns(summary->comparison)) {
        print_pairs_heading(printer, arena, summary);
        return;
    }
    if (starts_machine)
        print_machine_heading(printer, arena, summary->comparison);
    print_reference_heading(printer, arena, summary);
    print_pairs_note(printer, arena, summary);
}

/* Whether some mean is over several tests. */
static bool has_several_tests(const struct tally *tally)
{
    for (size_t i = 0; i < tally->geomeans.count; i++)
        if (tally->geomeans.items[i].rows > 1)
            return true;
    return false;
}

static void print_shifts_and_totals(struct printer *printer, struct arena *arena,
                                    const struct verdict_summary *summary, uint32_t shown_verdicts)
{
    for (size_t i = 0; i < summary->shifts.count; i++) {
        const struct styled_line shift = shift_line(arena, &summary->shifts.items[i], "--all lists them");
        print_styled_line(printer, &shift);
    }
    const bool needs_means =
        !comparison_paired_run(summary->comparison) || has_several_tests(&summary->tally);
    const struct styled_line lines[] = {
        verdict_line(arena, summary, shown_verdicts),
        needs_means ? geomean_line(arena, &summary->tally) : (struct styled_line){0},
        difference_line(arena, summary->column),
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        print_styled_line(printer, &lines[i]);
    if (!lines[0].count)
        print_line(printer, STYLE_PLAIN, "No test matches.");
}

static void print_legend_and_rows(struct printer *printer, struct arena *arena,
                                  const struct verdict_summary *summary, struct sorting sorting)
{
    const struct styled_line legend = compare_legend(arena, summary->comparison);
    if (!summary->rows.count)
        return;
    print_gap(printer);
    print_styled_line(printer, &legend);
    struct table table = summary_table(arena, summary);
    table.is_sorted = sorting.column != NULL; /* read_summaries() has sorted the rows */
    print_rows(printer, &table);
}

/* Prints the command for the summary's likely and unsure rows. False if it has none, or comes from that
 * command. */
static bool print_settling_command(struct printer *printer, struct arena *arena,
                                   const struct verdict_summary *summary)
{
    const struct doubt doubt = doubt_of_summary(arena, summary);
    if (doubt.new.order->runs->paired)
        return false;
    const struct styled_line line = settling_line(arena, "To settle what is in doubt:", &doubt);
    if (line.count)
        print_gap(printer);
    print_styled_line(printer, &line);
    return line.count;
}

/* Prints one line that counts the verdicts and shifts of all summaries against the reference of --against. */
static void print_grand_total(struct printer *printer, struct arena *arena,
                              const struct report_document *document)
{
    const struct verdict_summaries *summaries = &document->summaries;
    struct verdict_summary all = {0};
    size_t shifts = 0;
    for (const struct verdict_summary *summary = summaries->items;
         summary < summaries->items + summaries->count; summary++) {
        if (summary->against != document->options->against)
            continue;
        for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
            all.tally.verdicts[verdict] += summary->tally.verdicts[verdict];
        shifts += summary->shifts.count;
    }
    struct styled_line total = verdict_line(arena, &all, document->shown_verdicts);
    if (shifts)
        styled_line_add(arena, &total, STYLE_BOLD, "%zu shift%s of a whole run", shifts, plural(shifts));
    if (!total.count)
        styled_line_add(arena, &total, STYLE_PLAIN, "No test matches.");
    print_styled_line(printer, &total);
}

/* Whether the summaries are of more than one machine or column. */
static bool has_several_reports(const struct verdict_summaries *summaries)
{
    return summaries->count &&
           summaries->items->comparison != summaries->items[summaries->count - 1].comparison;
}

static void print_gate(struct printer *printer, struct arena *arena, const struct report_document *document)
{
    const struct gate_outcome *outcome = document->outcome;
    const struct styled_line headline = gate_line(arena, &document->gate, outcome);
    print_styled_line(printer, &headline);
    for (size_t i = 0; i < document->shown_causes; i++) {
        const struct styled_line cause =
            gate_cause_line(arena, &outcome->causes.items[i], has_several_reports(&document->summaries));
        print_styled_line(printer, &cause);
    }
    if (document->shown_causes && document->shown_causes < outcome->causes.count)
        print_line(printer, STYLE_FAINT, "And %zu more.", outcome->causes.count - document->shown_causes);
    if (!document->is_brief) /* a brief document has a gap before each of its further parts */
        print_gap(printer);
}

static void print_opening_lines(struct printer *printer, const struct report_document *document)
{
    if (document->is_brief || !document->opening_lines.count)
        return;
    for (size_t i = 0; i < document->opening_lines.count; i++)
        print_styled_line(printer, &document->opening_lines.items[i]);
    print_gap(printer);
}

static void print_closing_lines(struct printer *printer, struct arena *arena,
                                const struct report_document *document)
{
    for (size_t i = 0; !document->is_brief && i < document->closing_lines.count; i++) {
        if (!i)
            print_gap(printer);
        print_styled_line(printer, &document->closing_lines.items[i]);
    }
    if (document->left_out) {
        print_gap(printer);
        print_line(printer, STYLE_FAINT, "%s.", rows_left_out_text(arena, document));
    }
}

static void print_for_people(struct printer *printer, struct arena *arena,
                             const struct report_document *document)
{
    const struct verdict_summaries *summaries = &document->summaries;
    const struct comparison *last_printed = NULL;
    bool needs_command = !document->is_brief;
    if (document->outcome)
        print_gate(printer, arena, document);
    else if (document->is_brief)
        print_grand_total(printer, arena, document);
    print_opening_lines(printer, document);
    for (const struct verdict_summary *summary = summaries->items;
         summary < summaries->items + summaries->count; summary++) {
        if ((document->is_brief || document->gate.obstacle) && !summary->rows.count)
            continue;
        const bool starts_machine = !last_printed || summary->comparison->machine != last_printed->machine;
        if (starts_machine && (last_printed || document->is_brief))
            print_gap(printer);
        print_headings(printer, arena, summary, starts_machine);
        last_printed = summary->comparison;
        if (!document->is_brief)
            print_shifts_and_totals(printer, arena, summary, document->shown_verdicts);
        print_legend_and_rows(printer, arena, summary, document->options->sorting);
        needs_command = needs_command && !print_settling_command(printer, arena, summary);
    }
    print_closing_lines(printer, arena, document);
}

/* The threshold that all summaries share; NAN if they differ. */
static double common_threshold(const struct verdict_summaries *summaries)
{
    const double first = summaries->count ? comparison_threshold(summaries->items->comparison) : NAN;
    for (size_t i = 1; i < summaries->count; i++)
        if (comparison_threshold(summaries->items[i].comparison) != first)
            return NAN;
    return first;
}

static void print_for_programs(struct printer *printer, struct arena *arena,
                               const struct report_document *document)
{
    const struct verdict_summaries *summaries = &document->summaries;
    const struct criteria *criteria = &document->options->criteria;
    struct table table = joined_summary_table(arena, summaries);
    struct diag unused; /* read_summaries() has checked that the --sort column exists */
    table_sort(&table, document->options->sorting, &unused);
    const struct table counts = verdict_counts_table(arena, summaries);
    const struct table geomeans = geomeans_table(arena, summaries);
    const struct table shifts = shifts_table(arena, summaries);
    const struct fact facts[] = {
        {"rule", .cell = text_cell(summaries_rule(summaries, criteria)->name)},
        {"aggregate", .cell = text_cell(aggregate_names[criteria->aggregate])},
        {"threshold_pct", .cell = share_cell(common_threshold(summaries))},
        {"counts", .table = &counts},
        {"geomeans", .table = &geomeans},
        {"shifts", .table = &shifts},
        {"rows_left_out", .cell = count_cell(document->left_out)},
        {"gate", .cell = text_cell(document->outcome ? gate_result_names[document->outcome->result] : NULL)},
    };
    print_table(printer, &(struct preface){&table, facts, COUNT_OF(facts), document->notices});
}

void document_print(struct printer *printer, const struct report_document *document)
{
    struct arena arena = {0};
    (printer->format->is_human_readable ? print_for_people : print_for_programs)(printer, &arena, document);
    arena_release(&arena);
}
