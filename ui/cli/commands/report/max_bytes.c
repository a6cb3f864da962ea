/* Cuts a report down to --max-bytes. Sizes are found by printing, so they hold for every format. */
#include <stdlib.h>
#include <string.h>

#include "ui/cli/commands/report/document.h"

/* Each of `keys` counts for more than the next, and less is worse. */
struct claim {
    double keys[5];
    size_t row; /* numbered through all summaries */
};

struct ranking {
    size_t *places; /* by row; the worst has 0 */
    size_t count;
};

/* What trips the gate comes first, and what is usually folded away last. */
static struct claim claim_of(const struct gate *gate, const struct comparison_row *row, size_t number)
{
    const struct judgement *worst = row->worst;
    const bool is_uncounted = selection_folds(gate->selection, row->series->metric);
    const bool is_second = row->column->pair.reference != gate->against;
    return (struct claim){{!gate_is_tripped_by(gate, row),
                           is_uncounted || worst->verdict == VERDICT_UNCHANGED, worst->verdict, is_second,
                           -judgement_distance(worst)},
                          number};
}

static int compare_claims(const void *a, const void *b)
{
    const struct claim *left = a, *right = b;
    for (size_t i = 0; i < COUNT_OF(left->keys); i++)
        if (left->keys[i] != right->keys[i])
            return COMPARE(left->keys[i], right->keys[i]);
    return COMPARE(left->row, right->row);
}

static struct ranking rank_rows(struct arena *arena, const struct report_document *document)
{
    const struct verdict_summaries *summaries = &document->summaries;
    VEC(struct claim) claims = {0};
    for (const struct verdict_summary *summary = summaries->items;
         summary < summaries->items + summaries->count; summary++)
        for (size_t i = 0; i < summary->rows.count; i++) {
            const struct claim claim = claim_of(&document->gate, summary->rows.items[i], claims.count);
            *PUSH(arena, &claims) = claim;
        }
    sort_items(claims.items, claims.count, sizeof *claims.items, compare_claims);
    const struct ranking ranking = {NEW(arena, size_t, claims.count), claims.count};
    for (size_t place = 0; place < claims.count; place++)
        ranking.places[claims.items[place].row] = place;
    return ranking;
}

/* The `kept` worst rows stay where they are. */
static struct report_document cut_down(struct arena *arena, const struct report_document *whole,
                                       struct ranking ranking, size_t kept)
{
    struct report_document cut = *whole;
    const size_t *place = ranking.places;
    cut.left_out = ranking.count - kept;
    cut.summaries = (struct verdict_summaries){0};
    for (size_t i = 0; i < whole->summaries.count; i++) {
        const struct verdict_summary *uncut = &whole->summaries.items[i];
        struct verdict_summary *summary = PUSH(arena, &cut.summaries);
        *summary = *uncut;
        memset(&summary->rows, 0, sizeof summary->rows);
        for (size_t j = 0; j < uncut->rows.count; j++)
            if (*place++ < kept)
                *PUSH(arena, &summary->rows) = uncut->rows.items[j];
    }
    return cut;
}

static size_t size_with(struct printer printer, const struct report_document *whole, struct ranking ranking,
                        size_t kept)
{
    char *text = NULL;
    size_t size = 0;
    printer.out = open_memstream(&text, &size);
    if (!printer.out)
        out_of_memory();
    struct arena arena = {0};
    const struct report_document cut = cut_down(&arena, whole, ranking, kept);
    document_print(&printer, &cut);
    arena_release(&arena);
    const bool has_failed = ferror(printer.out);
    if (fclose(printer.out) != 0 || has_failed)
        out_of_memory();
    free(text);
    return size;
}

/* Given that the summary fits. It doubles before it halves, so that no try is far above the limit. */
static size_t most_that_fit(const struct printer *printer, const struct report_document *whole,
                            struct ranking ranking)
{
    size_t fitting = 0, too_many = ranking.count + 1;
    while (fitting + 1 < too_many) {
        const size_t tried = too_many > ranking.count ? MIN(2 * fitting + 1, ranking.count)
                                                      : fitting + (too_many - fitting) / 2;
        if (size_with(*printer, whole, ranking, tried) <= whole->options->max_bytes)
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
    size_t least = size_with(*printer, document, ranking, 0);
    if (least > limit && printer->format->is_human_readable) {
        document->is_brief = true;
        least = size_with(*printer, document, ranking, 0);
    }
    if (least > limit)
        return FAIL(diag, NOWHERE, "--max-bytes %zu is too small: without any row, this report takes %zu",
                    limit, least);
    *document = cut_down(arena, document, ranking, most_that_fit(printer, document, ranking));
    return true;
}
