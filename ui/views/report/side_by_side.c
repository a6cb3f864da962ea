#include "ui/views/report/side_by_side.h"

#include "ui/views/report/columns.h"

enum { LETTERS = 26 };

/* NULL for the reference itself, and where neither has the series. */
static const struct judgement *judgement_at(struct cell_context at)
{
    const struct report_row *row = at.row;
    const struct judgement *all = row->report->columns[at.variant];
    const struct judgement *judgement =
        all ? &all[row->series - row->report->series_table.series.items] : NULL;
    return judgement && judgement->verdict != VERDICT_ABSENT ? judgement : NULL;
}

static struct cell read_value(struct cell_context at)
{
    const struct report_row *row = at.row;
    const struct measurement *side = row->series->sides[ROLE_COUNT + at.variant];
    const struct judgement *judgement = judgement_at(at);
    if (!side)
        return (struct cell){0};
    return value_cell(judgement ? judgement->current : row->worst->reference, side->metric->unit);
}

static struct cell read_sign(struct cell_context at)
{
    return verdict_cell(judgement_at(at) ? judgement_at(at)->verdict : VERDICT_UNCHANGED, true);
}

static struct cell read_change(struct cell_context at)
{
    return judged_change(judgement_at(at));
}

static const char *letter_of(struct arena *arena, size_t column)
{
    return column < LETTERS ? arena_printf(arena, "%c", 'A' + (int)column)
                            : arena_printf(arena, "#%zu", column + 1);
}

/* A narrow screen gives up the values, from the right, before any change. */
void side_by_side_add(struct arena *arena, struct column_list *list, const struct report *report)
{
    const char *reference = letter_of(arena, run_set_point(report->run_sets[PREVIOUS]));
    for (size_t i = 0; i < report->machine->order_count; i++) {
        const char *letter = letter_of(arena, i),
                   *change = arena_printf(arena, "%s vs %s", letter, reference);
        *PUSH(arena, list) = (struct column){letter,
                                             letter,
                                             read_value,
                                             i,
                                             .is_display_only = true,
                                             .drop_order = (uint8_t)(2 + MIN(i, LETTERS))};
        if (!report->columns[i])
            continue;
        *PUSH(arena, list) = (struct column){arena_printf(arena, "%s verdict", letter), "", read_sign, i,
                                             .is_display_only = true};
        *PUSH(arena, list) = (struct column){change, change, read_change, i, .is_display_only = true};
    }
}

struct styled_line side_by_side_legend(struct arena *arena, const struct report *report)
{
    struct styled_line styled_line = {0};
    for (size_t i = 0; report->columns && i < report->machine->order_count; i++)
        styled_line_add(arena, &styled_line, STYLE_PLAIN, "%s: %s", letter_of(arena, i),
                        report->machine->orders[i].label);
    return styled_line;
}
