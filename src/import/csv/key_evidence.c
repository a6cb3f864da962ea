#include "src/import/csv/key_evidence.h"

#include <math.h>
#include <string.h>

/* A number's digits without zeros at either end: 25 for 0.0250 and for 2500. 0 if there are over six. */
static uint32_t significant_digits(double number)
{
    const double digits = fabs(number) / pow(10, floor(log10(fabs(number))) - 5);
    uint32_t whole = fabs(digits - round(digits)) < 1e-6 && digits < 1e7 ? (uint32_t)round(digits) : 0;
    while (whole && whole % 10 == 0)
        whole /= 10;
    return whole;
}

bool is_round(double number)
{
    int exponent;
    const double mantissa = frexp(fabs(number), &exponent);
    if (number == 0 || mantissa == 0.5 || mantissa == 0.75)
        return true;
    const uint32_t digits = significant_digits(number);
    return digits && (digits < 10 || (digits < 100 && digits % 5 == 0));
}

/* Whether the number has a fraction, is not round, and has at least three significant digits. */
static bool is_precise(double number)
{
    const uint32_t digits = number == floor(number) || is_round(number) ? 1 : significant_digits(number);
    return !digits || digits >= 100;
}

struct collector {
    const struct distinct_cells *cells; /* of the column that is examined */
    const double *numbers;              /* for each distinct cell; NAN if it is no number */
    uint32_t *uses;                     /* how often each distinct cell occurs in the current group */
    struct key_evidence evidence;
    struct interner contents;   /* a hash of the cells of each group in which they vary */
    VEC(uint32_t) content_uses; /* how many groups have each of the `contents` */
};

/* Updates the evidence about numbers from one group, whose `count` rows have `distinct` different cells. */
static void examine_numbers(struct collector *collector, const uint32_t *rows, uint32_t count,
                            uint32_t distinct)
{
    struct key_evidence *evidence = &collector->evidence;
    double least = INFINITY, most = -INFINITY;
    bool is_whole = true;
    for (uint32_t i = 0; i < count; i++) {
        const double number = collector->numbers[collector->cells->groups.of_row[rows[i]]];
        if (isnan(number))
            continue;
        least = fmin(least, number);
        most = fmax(most, number);
        is_whole = is_whole && number == floor(number);
        evidence->is_round = evidence->is_round && is_round(number);
        evidence->is_precise = evidence->is_precise || is_precise(number);
        evidence->is_binary = evidence->is_binary && number == exp2(round(log2(number)));
    }
    evidence->counts_up &=
        is_whole && (least == 0 || least == 1) && most >= 2 && most - least + 1 == distinct;
    evidence->is_sparse &= (!is_whole || most - least > 4.0 * distinct) && most >= 4 * least;
    evidence->is_small &= is_whole && most <= 100;
    evidence->is_close &= most - least <= 0.1 * fabs(most);
}

/* Updates the evidence from one group of rows, if the column varies in it. */
static void examine_group(struct arena *scratch, struct collector *collector, const uint32_t *rows,
                          uint32_t count)
{
    const uint32_t *cell_of = collector->cells->groups.of_row;
    uint32_t distinct = 0;
    uint64_t content = 0;
    for (uint32_t i = 0; i < count; i++) {
        distinct += !collector->uses[cell_of[rows[i]]]++;
        content += hash_word(1, cell_of[rows[i]]);
    }
    if (distinct > 1) {
        collector->evidence.varies = true;
        examine_numbers(collector, rows, count, distinct);
        for (uint32_t i = 0; i < count; i++)
            collector->evidence.is_balanced &= collector->uses[cell_of[rows[i]]] == count / distinct;
        const uint32_t number = intern_bytes(scratch, &collector->contents, &content, sizeof content);
        ++*(number < collector->content_uses.count ? &collector->content_uses.items[number]
                                                   : PUSH(scratch, &collector->content_uses));
    }
    for (uint32_t i = 0; i < count; i++)
        collector->uses[cell_of[rows[i]]] = 0;
}

struct key_evidence key_evidence_collect(struct arena *scratch, const struct distinct_cells *cells,
                                         struct row_groups groups)
{
    double *numbers = NEW(scratch, double, cells->groups.count);
    struct collector collector = {cells, numbers, NEW(scratch, uint32_t, cells->groups.count),
                                  .evidence = {.is_numeric = true,
                                               .is_filled = intern_find(&cells->texts, "") < 0,
                                               .is_balanced = true,
                                               .counts_up = true,
                                               .is_round = true,
                                               .is_close = true,
                                               .is_sparse = true,
                                               .is_binary = true,
                                               .is_small = true}};
    for (uint32_t i = 0; i < cells->groups.count; i++) {
        const struct value value = value_read_leniently(scratch, cells->texts.keys.items[i].text);
        numbers[i] = value.kind == VALUE_NUMBER && isfinite(value.number) ? value.number : NAN;
        collector.evidence.has_digits |= strpbrk(cells->texts.keys.items[i].text, DIGITS) != NULL;
        collector.evidence.is_numeric &= value.kind != VALUE_TEXT;
    }
    const struct group_members members = groups_members(scratch, groups);
    for (uint32_t group = 0; group < groups.count; group++)
        examine_group(scratch, &collector, members.rows + members.starts[group],
                      members.starts[group + 1] - members.starts[group]);
    size_t all = 0, recurring = 0;
    for (size_t i = 0; i < collector.content_uses.count; i++) {
        all += collector.content_uses.items[i];
        recurring += collector.content_uses.items[i] > 1 ? collector.content_uses.items[i] : 0;
    }
    collector.evidence.recurs = 2 * recurring > all;
    return collector.evidence;
}
