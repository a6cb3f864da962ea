#include "src/analysis/compare/summary.h"

#include <math.h>

/* Whether both sides skipped the test. That is not notable: a sweep skips the same cases in every run. */
static bool is_still_skipped(const struct comparison_row *row)
{
    const struct measurement *reference = row->series->sides[row->column->pair.reference];
    return row->worst->verdict == VERDICT_SKIPPED && reference && reference->status == STATUS_SKIP;
}

static bool is_listed(const struct comparison_row *row, uint32_t verdict_set)
{
    if (verdict_set == NOTABLE_VERDICTS)
        return (row->note || verdict_set & VERDICT_BIT(row->worst->verdict)) && !is_still_skipped(row);
    return verdict_set & VERDICT_BIT(row->worst->verdict);
}

static const struct shift *find_shift(const struct shifts *shifts, const struct metric *metric)
{
    for (size_t i = 0; i < shifts->count; i++)
        if (text_equal(shifts->items[i].metric->name, metric->name))
            return &shifts->items[i];
    return NULL;
}

/* Adds a row to the tally, the shifts and, unless expected, the alarms. `alarming` has the alarms' shifts. */
static void count_row(struct arena *arena, struct verdict_summary *summary, const struct comparison_row *row,
                      struct shifts *alarming)
{
    const struct metric *metric = row->series->metric;
    const struct shift *shift =
        row->judgement->is_shifted ? find_shift(&row->column->pair.shifts, metric) : NULL;
    tally_add(arena, &summary->tally, metric, row->judgement);
    if (shift && !find_shift(&summary->shifts, metric))
        *PUSH(arena, &summary->shifts) = *shift;
    if (row->note && row->note->state == STATE_EXPECTED)
        return;
    summary->alarms[row->judgement->verdict]++;
    if (shift && !find_shift(alarming, metric)) {
        *PUSH(arena, alarming) = *shift;
        summary->alarms[shift->verdict]++;
    }
}

struct verdict_summary summarise_column(struct arena *arena, const struct comparison *comparison,
                                        size_t column, const struct selection *selection,
                                        uint32_t verdict_set)
{
    const struct compared_column *own = &comparison->columns[column];
    struct verdict_summary summary = {comparison, own, own->pair.current, .against = own->pair.reference};
    struct shifts alarming = {0};
    for (const struct comparison_row *row = own->rows.items; row < own->rows.items + own->rows.count; row++) {
        const struct metric *metric = row->series->metric;
        if (!selection_matches(selection, row->series->test, metric))
            continue;
        const bool is_hidden = selection_hides_metric(selection, metric),
                   is_minor = is_hidden && !metric->is_muted;
        summary.muted_rows += metric->is_muted;
        summary.minor_rows += is_minor;
        summary.minor_regressions += is_minor && row->judgement->verdict == VERDICT_REGRESSED;
        if (!is_hidden && !row->is_elsewhere)
            count_row(arena, &summary, row, &alarming);
        if ((!is_hidden || verdict_set & MINOR_ROWS) && is_listed(row, verdict_set))
            *PUSH(arena, &summary.rows) = row;
    }
    return summary;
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
