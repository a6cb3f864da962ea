#include "ui/views/verdict_cells.h"

#include <math.h>

/* From these sizes on, as fractions, the last digit of a value or of a change means nothing. */
static const double noise_hiding_digit = 0.005, change_hiding_digit = 0.03, noise_hiding_decimal = 0.05;

const struct verdict_look verdict_looks[VERDICT_COUNT] = {
    [VERDICT_FAILED] = {"×", STYLE_BAD | STYLE_BOLD},
    [VERDICT_REGRESSED] = {"▲", STYLE_BAD},
    [VERDICT_LIKELY] = {"△", STYLE_ODD},
    [VERDICT_SUSPECT] = {"!", STYLE_ODD},
    [VERDICT_CHANGED] = {"~", STYLE_ODD},
    [VERDICT_INCOMPARABLE] = {"≠", STYLE_ODD},
    [VERDICT_IMPROVED] = {"▼", STYLE_GOOD},
    [VERDICT_FIXED] = {"√", STYLE_GOOD},
    [VERDICT_UNSURE] = {"?", STYLE_ODD},
    [VERDICT_FAILING] = {"f", STYLE_BAD},
    [VERDICT_SKIPPED] = {"s", STYLE_PLAIN},
    [VERDICT_REMOVED] = {"-", STYLE_PLAIN},
    [VERDICT_ADDED] = {"+", STYLE_PLAIN},
    [VERDICT_UNCHANGED] = {" ", STYLE_PLAIN},
};

struct cell verdict_cell(enum verdict verdict, bool as_sign)
{
    const struct verdict_look *look = &verdict_looks[verdict];
    return styled_cell(ranked_cell(as_sign ? look->sign : verdict_names[verdict], verdict), look->style);
}

struct cell noisy_change_cell(const struct judgement *judgement)
{
    struct cell cell = change_from_cell(judgement->reference, judgement->change);
    cell.is_coarse = judgement->noise >= noise_hiding_decimal ||
                     (judgement->noise >= noise_hiding_digit && fabs(judgement->change) < 0.00095);
    return cell;
}

struct cell judged_change_cell(const struct judgement *judgement)
{
    if (!judgement || judgement->verdict == VERDICT_ABSENT)
        return (struct cell){0};
    return styled_cell(noisy_change_cell(judgement), verdict_looks[judgement->verdict].style);
}

struct cell interval_cell(struct arena *arena, double low, double high)
{
    const double ranks_per_unit = 1e6, max_ranked = 1e9;
    if (!isfinite(low) || !isfinite(high))
        return (struct cell){0};
    return ranked_cell(
        arena_printf(arena, "%s to %s", percent_text(low, true).text, upper_change_text(low, high).text),
        llround(fmax(-max_ranked, fmin(low, max_ranked)) * ranks_per_unit));
}

struct cell compared_value_cell(double value, const char *unit, double noise, double change)
{
    struct cell cell = value_cell(value, unit);
    cell.is_coarse = noise >= noise_hiding_digit || fabs(change) >= change_hiding_digit;
    return cell;
}

struct cell judged_trend_cell(struct cell trend, enum verdict verdict, double reference)
{
    const int64_t count = MIN(trend.integer, UINT8_MAX);
    const double *end = trend.trend + trend.integer;
    trend.style = verdict_looks[verdict].style;
    for (int64_t i = 1; verdict <= VERDICT_UNSURE && i <= count; i++) {
        if (isnan(end[-i]))
            continue;
        if (!(fabs(end[-i] - end[-1]) < fabs(end[-i] - reference)))
            break;
        trend.changed_points = (uint8_t)i;
    }
    return trend;
}
