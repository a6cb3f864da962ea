#include "ui/cli/commands/report/fit.h"

#include <stdlib.h>
#include <string.h>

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
    const bool is_hidden = row_is_hidden(row, gate->selection);
    const bool is_other_reference = row->column->pair.reference != gate->against;
    return (struct row_priority){{!gate_is_tripped_by(gate, row),
                                  is_hidden || worst->verdict == VERDICT_UNCHANGED, worst->verdict,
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

/* A copy of the document with at most `kept` of the gate's causes, and of its rows. The worst rows are kept,
 * in their original sequence. */
static struct report_document keep_worst_rows(struct arena *arena, const struct report_document *whole,
                                              struct ranking ranking, size_t kept)
{
    struct report_document cut = *whole;
    const size_t *rank = ranking.ranks;
    cut.left_out = ranking.count - MIN(kept, ranking.count);
    cut.shown_causes = MIN(kept, whole->shown_causes);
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
    const size_t all = MAX(ranking.count, whole->shown_causes);
    size_t fitting = 0, too_many = all + 1;
    while (fitting + 1 < too_many) {
        const size_t tried = too_many > all ? MIN(2 * fitting + 1, all) : fitting + (too_many - fitting) / 2;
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
