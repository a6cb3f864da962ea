#include "src/measure/bisect_row.h"

double log_change_size(double change)
{
    return change > -1 ? fabs(log1p(change)) : INFINITY;
}

/* As log_change_size(), but negative for a move towards the better. */
static double worsening(const struct paired_row *row)
{
    const struct paired_judgement *judgement = &row->judgement;
    if (!judgement->pairs)
        return 0;
    const bool is_worse = judgement->rose == (metric_worse_sign(row->metric) > 0);
    return is_worse ? log_change_size(judgement->change) : -log_change_size(judgement->change);
}

/* An open row that looks at least half as bad as the worst gets as many pairs again as the worst took. */
bool ends_have_enough_pairs(const struct paired_comparison *ends)
{
    const struct paired_row *worst = NULL;
    double worst_open = 0;
    for (size_t i = 0; i < ends->rows.count; i++) {
        const struct paired_row *row = &ends->rows.items[i];
        if (!row->is_shown || row->metric->better == BETTER_UNKNOWN)
            continue;
        if (row->judgement.verdict == VERDICT_UNSURE)
            worst_open = fmax(worst_open, worsening(row));
        else if (row->judgement.verdict == VERDICT_REGRESSED && (!worst || worsening(row) > worsening(worst)))
            worst = row;
    }
    if (!worst)
        return false;
    /* What looks twice as bad is waited for to the end: noise alone does not keep that up. */
    const bool has_waited = ends->pairs >= 2 * worst->judgement.pairs && worst_open < 2 * worsening(worst);
    return has_waited || worst_open < worsening(worst) / 2;
}

/* Rows settle after different numbers of pairs, so this is the interval's width at an equal number. */
static double noise_of(const struct paired_judgement *judgement)
{
    return (judgement->high - judgement->low) * sqrt((double)judgement->pairs);
}

/* For two rows of one test. */
static bool shows_same_with_less_noise(const struct paired_row *row, const struct paired_row *other)
{
    const struct paired_judgement *a = &row->judgement, *b = &other->judgement;
    return text_equal(row->metric->unit, other->metric->unit) && a->low <= b->high && b->low <= a->high &&
           noise_of(a) < noise_of(b);
}

static int compare_by_test(const void *a, const void *b)
{
    const struct paired_row *const *first = a, *const *second = b;
    const int order = strcmp((*first)->test, (*second)->test);
    return order ? order : COMPARE(*first, *second);
}

/* `rows` starts at the first of the row's test. */
static bool has_less_noisy_sibling(const struct paired_row *row, const struct paired_row *const *rows,
                                   size_t count)
{
    for (size_t i = 0; i < count && text_equal(rows[i]->test, row->test); i++)
        if (shows_same_with_less_noise(rows[i], row))
            return true;
    return false;
}

static const struct paired_row *choose_largest(const struct paired_comparison *ends, enum verdict verdict)
{
    struct arena scratch = {0};
    VEC(const struct paired_row *) rows = {0};
    for (size_t i = 0; i < ends->rows.count; i++)
        if (ends->rows.items[i].is_shown && ends->rows.items[i].judgement.verdict == verdict)
            *PUSH(&scratch, &rows) = &ends->rows.items[i];
    sort_items((void *)rows.items, rows.count, sizeof *rows.items, compare_by_test);

    const struct paired_row *largest = NULL;
    for (size_t i = 0, first = 0; i < rows.count; i++) {
        const struct paired_row *row = rows.items[i];
        first = text_equal(row->test, rows.items[first]->test) ? first : i;
        if ((!largest || fabs(worsening(row)) > fabs(worsening(largest))) &&
            !has_less_noisy_sibling(row, rows.items + first, rows.count - first))
            largest = row;
    }
    arena_release(&scratch);
    return largest;
}

const struct paired_row *choose_followed_row(const struct paired_comparison *ends,
                                             const struct selection *selection)
{
    const struct paired_row *row = choose_largest(ends, VERDICT_REGRESSED);
    return row || !selection->metrics.count ? row : choose_largest(ends, VERDICT_CHANGED);
}

/* Lowest first. Only a failure matters more than a row that may yet have regressed. */
static uint32_t explaining_rank(const struct paired_row *row)
{
    const enum verdict verdict = row->judgement.verdict;
    return verdict == VERDICT_UNSURE ? VERDICT_LIKELY : verdict;
}

const struct paired_row *choose_explaining_row(const struct paired_comparison *ends)
{
    const struct paired_row *chosen = NULL;
    for (size_t i = 0; i < ends->rows.count; i++) {
        const struct paired_row *row = &ends->rows.items[i];
        if (row->is_shown &&
            (!chosen || explaining_rank(row) < explaining_rank(chosen) ||
             (explaining_rank(row) == explaining_rank(chosen) && worsening(row) > worsening(chosen))))
            chosen = row;
    }
    return chosen;
}
