#include "src/analysis/compare/summary.h"

#include <math.h>

enum { MIN_FOLDED_ROWS = 4 }; /* fewer are listed, as when a filter picks one test of a shift */

/* Whether both sides skipped the test. That is not notable: a sweep skips the same cases in every run. */
static bool is_still_skipped(const struct comparison_row *row)
{
    const struct measurement *reference = row->series->sides[row->column->pair.reference];
    return row->worst->verdict == VERDICT_SKIPPED && reference && reference->status == STATUS_SKIP;
}

static bool is_listed(const struct comparison_row *row, uint32_t verdict_set)
{
    if (verdict_set == NOTABLE_VERDICTS || verdict_set == NOTABLE_AND_SHIFTED_ROWS)
        return (row->note || verdict_set & VERDICT_BIT(row->worst->verdict)) && !is_still_skipped(row);
    return verdict_set & VERDICT_BIT(row->worst->verdict);
}

static bool moved_with(const struct comparison_row *row, const struct shift *shift)
{
    return row->judgement->is_shifted && text_equal(shift->metric->name, row->series->metric->name);
}

static struct summary_shift *find_shift(const struct verdict_summary *summary,
                                        const struct comparison_row *row)
{
    for (size_t i = 0; i < summary->shifts.count; i++)
        if (moved_with(row, summary->shifts.items[i].shift))
            return &summary->shifts.items[i];
    return NULL;
}

const struct summary_shift *summary_shift_of(const struct verdict_summary *summary,
                                             const struct comparison_row *row)
{
    return find_shift(summary, row);
}

/* The summary's entry for the shift that the row only moved with, added if need be; NULL without a shift. */
static struct summary_shift *ensure_shift(struct arena *arena, struct verdict_summary *summary,
                                          const struct comparison_row *row)
{
    const struct shifts *shifts = &row->column->pair.shifts;
    struct summary_shift *found = find_shift(summary, row);
    for (size_t i = 0; !found && i < shifts->count; i++)
        if (moved_with(row, &shifts->items[i])) {
            found = PUSH(arena, &summary->shifts);
            found->shift = &shifts->items[i];
        }
    return found;
}

static bool has_own_note(const struct comparison_row *row)
{
    return row->note && *row->note->test;
}

/* Adds a row to the tally, its shift and, unless expected, the alarms. A row that counts only because it is
 * promoted was picked for its change, so it stays out of the geometric means. */
static void count_row(struct arena *arena, struct verdict_summary *summary, const struct comparison_row *row,
                      const struct selection *selection)
{
    const bool is_alarm = !row_is_expected(row);
    if (selection_hides_metric(selection, row->series->metric))
        summary->tally.verdicts[row->judgement->verdict]++;
    else
        tally_add(arena, &summary->tally, row->series->metric, row->judgement);
    summary->alarms[row->judgement->verdict] += is_alarm;
    struct summary_shift *shift = ensure_shift(arena, summary, row);
    if (!shift)
        return;
    shift->rows++;
    shift->is_alarm = shift->is_alarm || is_alarm;
    shift->note = shift->note || has_own_note(row) ? shift->note : row->note;
}

/* Whether a side-by-side column has more to say of the row than that it moved with a shift. */
static bool stands_out_in_any_column(const struct comparison_row *row)
{
    for (size_t i = row->comparison->role_count; i < row->comparison->column_count; i++) {
        const struct judgement *judgement = row_judgement(row, i);
        if (judgement && !judgement->is_shifted && judgement->verdict < VERDICT_UNCHANGED)
            return true;
    }
    return false;
}

/* Takes the rows that a shift stands for off the list. */
static void fold_shifted_rows(struct verdict_summary *summary)
{
    size_t kept = 0;
    for (size_t i = 0; i < summary->rows.count; i++) {
        const struct comparison_row *row = summary->rows.items[i];
        struct summary_shift *shift = find_shift(summary, row);
        if (shift && shift->rows >= MIN_FOLDED_ROWS && !has_own_note(row) && !stands_out_in_any_column(row))
            shift->folded_rows++;
        else
            summary->rows.items[kept++] = row;
    }
    summary->rows.count = kept;
}

static int compare_shifts(const void *a, const void *b)
{
    const struct shift *left = ((const struct summary_shift *)a)->shift,
                       *right = ((const struct summary_shift *)b)->shift;
    return left->verdict != right->verdict ? COMPARE(left->verdict, right->verdict) : COMPARE(left, right);
}

static int compare_listed_rows(const void *a, const void *b)
{
    return compare_rows_worst_first(*(const void *const *)a, *(const void *const *)b);
}

struct verdict_summary summarise_column(struct arena *arena, const struct comparison *comparison,
                                        size_t column, const struct selection *selection,
                                        uint32_t verdict_set)
{
    const struct compared_column *own = &comparison->columns[column];
    struct verdict_summary summary = {comparison, own, own->pair.current, .against = own->pair.reference};
    for (const struct comparison_row *row = own->rows.items; row < own->rows.items + own->rows.count; row++) {
        const struct metric *metric = row->series->metric;
        if (!selection_matches(selection, row->series->test, metric))
            continue;
        const bool is_hidden = row_is_hidden(row, selection), is_minor = is_hidden && !metric->is_muted;
        summary.muted_rows += metric->is_muted;
        summary.minor_rows += is_minor;
        summary.worse_minor_rows += is_minor && VERDICT_BIT(row->judgement->verdict) & WORSE_VERDICTS;
        if (!is_hidden && !row->is_elsewhere)
            count_row(arena, &summary, row, selection);
        if ((!is_hidden || verdict_set & MINOR_ROWS) && is_listed(row, verdict_set))
            *PUSH(arena, &summary.rows) = row;
    }
    sort_items(summary.shifts.items, summary.shifts.count, sizeof *summary.shifts.items, compare_shifts);
    if (verdict_set == NOTABLE_VERDICTS)
        fold_shifted_rows(&summary);
    sort_items((void *)summary.rows.items, summary.rows.count, sizeof *summary.rows.items,
               compare_listed_rows);
    return summary;
}

size_t summary_folded_rows(const struct verdict_summary *summary)
{
    size_t count = 0;
    for (size_t i = 0; i < summary->shifts.count; i++)
        count += summary->shifts.items[i].folded_rows;
    return count;
}

bool summary_has_no_common_tests(const struct verdict_summary *summary)
{
    return summary->tally.verdicts[VERDICT_REMOVED] && !summary->muted_rows &&
           !tally_count(&summary->tally, ALL_VERDICTS & ~ONE_SIDED_VERDICTS);
}

/* Each test counts by its ratio to its own newest value, so that a test that comes or goes makes no step. */
const double *summary_trend(struct arena *arena, const struct verdict_summary *summary,
                            const struct metric *metric, size_t *count)
{
    struct arena scratch = {0};
    double *sums = NULL, *counts = NULL;
    for (size_t i = 0; i < summary->rows.count; i++) {
        const struct comparison_row *row = summary->rows.items[i];
        if (!text_equal(row->series->metric->name, metric->name) ||
            row->judgement->verdict == VERDICT_SUSPECT)
            continue;
        const double *trend = series_trend(&scratch, &summary->comparison->series_table, row->series, count);
        sums = sums ? sums : NEW(arena, double, *count);
        counts = counts ? counts : NEW(&scratch, double, *count);
        for (size_t point = 0; point < *count; point++) {
            const double offset = log(trend[point] / trend[*count - 1]);
            sums[point] += isfinite(offset) ? offset : 0;
            counts[point] += isfinite(offset) ? 1 : 0;
        }
    }
    for (size_t point = 0; sums && point < *count; point++)
        sums[point] = counts[point] > 0 ? exp(sums[point] / counts[point]) : NAN;
    arena_release(&scratch);
    return sums;
}

const struct rule *summaries_rule(const struct verdict_summaries *summaries, const struct criteria *criteria)
{
    for (size_t i = 1; i < summaries->count; i++)
        if (comparison_rule(summaries->items[i].comparison) != comparison_rule(summaries->items->comparison))
            return criteria->rule;
    return summaries->count ? comparison_rule(summaries->items->comparison) : criteria->rule;
}
