#include "ui/cli/commands/report/document.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "ui/views/compare/columns.h"
#include "ui/views/report/columns.h"
#include "ui/views/report/totals.h"

const char *rows_left_out_text(struct arena *arena, const struct report_document *document)
{
    return arena_printf(arena, "%zu row%s left out to fit in %zu bytes, the mildest first",
                        document->left_out, plural(document->left_out), document->options->max_bytes);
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

static void print_shifts_and_totals(struct printer *printer, struct arena *arena,
                                    const struct verdict_summary *summary, uint32_t shown_verdicts)
{
    for (size_t i = 0; i < summary->shifts.count; i++) {
        const struct styled_line shift = shift_line(arena, &summary->shifts.items[i]);
        print_styled_line(printer, &shift);
    }
    const struct styled_line lines[] = {
        verdict_line(arena, summary, shown_verdicts),
        geomean_line(arena, &summary->tally),
        difference_line(arena, &summary->column->differences),
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        print_styled_line(printer, &lines[i]);
    if (!lines[0].count)
        print_line(printer, STYLE_PLAIN, "No test matches.");
}

static void print_legend_and_rows(struct printer *printer, struct arena *arena,
                                  const struct verdict_summary *summary)
{
    const struct styled_line legend = compare_legend(arena, summary->comparison);
    if (!summary->rows.count)
        return;
    print_gap(printer);
    print_styled_line(printer, &legend);
    const struct table table = summary_table(arena, summary);
    print_rows(printer, &table);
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

static void print_for_people(struct printer *printer, struct arena *arena,
                             const struct report_document *document)
{
    const struct verdict_summaries *summaries = &document->summaries;
    const struct comparison *last_printed = NULL;
    if (document->is_brief)
        print_grand_total(printer, arena, document);
    for (const struct verdict_summary *summary = summaries->items;
         summary < summaries->items + summaries->count; summary++) {
        if (document->is_brief && !summary->rows.count)
            continue;
        const bool starts_machine = !last_printed || summary->comparison->machine != last_printed->machine;
        if (starts_machine && (last_printed || document->is_brief))
            print_gap(printer);
        if (starts_machine)
            print_machine_heading(printer, arena, summary->comparison);
        last_printed = summary->comparison;
        print_reference_heading(printer, arena, summary);
        if (!document->is_brief)
            print_shifts_and_totals(printer, arena, summary, document->shown_verdicts);
        print_legend_and_rows(printer, arena, summary);
    }
    if (document->left_out) {
        print_gap(printer);
        print_line(printer, STYLE_FAINT, "%s.", rows_left_out_text(arena, document));
    }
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
        {"rule", .cell = text_cell(criteria->rule->name)},
        {"aggregate", .cell = text_cell(aggregate_names[criteria->aggregate])},
        {"threshold_pct", .cell = share_cell(common_threshold(summaries))},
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
    (printer->format->is_human_readable ? print_for_people : print_for_programs)(printer, &arena, document);
    arena_release(&arena);
}

/* Which rows --max-bytes keeps first: the first key that differs decides, and the lower value wins. */
struct row_priority {
    double keys[5]; /* see prioritise_row() */
    size_t row;     /* numbered through all summaries; breaks ties */
};

struct ranking {
    size_t *ranks; /* by row number; the worst row has rank 0 */
    size_t count;
};

/* First come the rows that trip the gate, and last the hidden or unchanged ones. Ties go to the worse
 * verdict, then to the reference of --against, then to the larger change. */
static struct row_priority prioritise_row(const struct gate *gate, const struct comparison_row *row,
                                          size_t number)
{
    const struct judgement *worst = row->worst;
    const bool is_metric_hidden = selection_hides_metric(gate->selection, row->series->metric);
    const bool is_other_reference = row->column->pair.reference != gate->against;
    return (struct row_priority){{!gate_is_tripped_by(gate, row),
                                  is_metric_hidden || worst->verdict == VERDICT_UNCHANGED, worst->verdict,
                                  is_other_reference, -judgement_distance(worst)},
                                 number};
}

static int compare_priorities(const void *a, const void *b)
{
    const struct row_priority *left = a, *right = b;
    for (size_t i = 0; i < COUNT_OF(left->keys); i++)
        if (left->keys[i] != right->keys[i])
            return COMPARE(left->keys[i], right->keys[i]);
    return COMPARE(left->row, right->row);
}

static struct ranking rank_rows(struct arena *arena, const struct report_document *document)
{
    const struct verdict_summaries *summaries = &document->summaries;
    VEC(struct row_priority) priorities = {0};
    for (const struct verdict_summary *summary = summaries->items;
         summary < summaries->items + summaries->count; summary++)
        for (size_t i = 0; i < summary->rows.count; i++) {
            const struct row_priority priority =
                prioritise_row(&document->gate, summary->rows.items[i], priorities.count);
            *PUSH(arena, &priorities) = priority;
        }
    sort_items(priorities.items, priorities.count, sizeof *priorities.items, compare_priorities);
    const struct ranking ranking = {NEW(arena, size_t, priorities.count), priorities.count};
    for (size_t rank = 0; rank < priorities.count; rank++)
        ranking.ranks[priorities.items[rank].row] = rank;
    return ranking;
}

/* A copy of the document with only its `kept` worst rows, in their original sequence. */
static struct report_document keep_worst_rows(struct arena *arena, const struct report_document *whole,
                                              struct ranking ranking, size_t kept)
{
    struct report_document cut = *whole;
    const size_t *rank = ranking.ranks;
    cut.left_out = ranking.count - kept;
    cut.summaries = (struct verdict_summaries){0};
    for (size_t i = 0; i < whole->summaries.count; i++) {
        const struct verdict_summary *uncut = &whole->summaries.items[i];
        struct verdict_summary *summary = PUSH(arena, &cut.summaries);
        *summary = *uncut;
        memset(&summary->rows, 0, sizeof summary->rows);
        for (size_t j = 0; j < uncut->rows.count; j++)
            if (*rank++ < kept)
                *PUSH(arena, &summary->rows) = uncut->rows.items[j];
    }
    return cut;
}

/* The bytes that the document takes with its `kept` worst rows. Printing it measures any format. */
static size_t printed_size(struct printer printer, const struct report_document *whole,
                           struct ranking ranking, size_t kept)
{
    char *text = NULL;
    size_t size = 0;
    printer.out = open_memstream(&text, &size);
    if (!printer.out)
        out_of_memory();
    struct arena arena = {0};
    const struct report_document cut = keep_worst_rows(&arena, whole, ranking, kept);
    document_print(&printer, &cut);
    arena_release(&arena);
    const bool has_failed = ferror(printer.out);
    if (fclose(printer.out) != 0 || has_failed)
        out_of_memory();
    free(text);
    return size;
}

/* How many of the worst rows fit in --max-bytes; the document must fit with none. The search doubles the
 * number before it bisects, so that no try prints far more than the limit. */
static size_t max_rows_that_fit(const struct printer *printer, const struct report_document *whole,
                                struct ranking ranking)
{
    size_t fitting = 0, too_many = ranking.count + 1;
    while (fitting + 1 < too_many) {
        const size_t tried = too_many > ranking.count ? MIN(2 * fitting + 1, ranking.count)
                                                      : fitting + (too_many - fitting) / 2;
        if (printed_size(*printer, whole, ranking, tried) <= whole->options->max_bytes)
            fitting = tried;
        else
            too_many = tried;
    }
    return fitting;
}

bool document_fit(struct arena *arena, const struct printer *printer, struct report_document *document,
                  struct diag *diag)
{
    const size_t limit = document->options->max_bytes;
    const struct ranking ranking = rank_rows(arena, document);
    size_t min_size = printed_size(*printer, document, ranking, 0);
    if (min_size > limit && printer->format->is_human_readable) {
        document->is_brief = true;
        min_size = printed_size(*printer, document, ranking, 0);
    }
    if (min_size > limit)
        return FAIL(diag, NOWHERE, "--max-bytes %zu is too small: without any row, this report takes %zu",
                    limit, min_size);
    *document = keep_worst_rows(arena, document, ranking, max_rows_that_fit(printer, document, ranking));
    return true;
}
