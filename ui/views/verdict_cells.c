#include "ui/views/verdict_cells.h"

const struct verdict_look verdict_looks[VERDICT_COUNT] = {
    [VERDICT_FAILED] = {"×", STYLE_BAD | STYLE_BOLD},
    [VERDICT_REGRESSED] = {"▲", STYLE_BAD},
    [VERDICT_LIKELY] = {"△", STYLE_ODD},
    [VERDICT_SUSPECT] = {"!", STYLE_ODD},
    [VERDICT_CHANGED] = {"~", STYLE_ODD},
    [VERDICT_INCOMPARABLE] = {"≠", STYLE_ODD},
    [VERDICT_IMPROVED] = {"▼", STYLE_GOOD},
    [VERDICT_FIXED] = {"√", STYLE_GOOD},
    [VERDICT_UNSURE] = {"?", STYLE_PLAIN},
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

struct cell judged_change_cell(const struct judgement *judgement)
{
    if (!judgement || judgement->verdict == VERDICT_ABSENT)
        return (struct cell){0};
    return styled_cell(change_cell(judgement->change), verdict_looks[judgement->verdict].style);
}
