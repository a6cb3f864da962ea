#include "src/model/selection.h"

bool selection_holds(const struct selection *selection, const char *test, const struct quantity *quantity)
{
    bool has_metric = !selection->metrics.count;
    for (size_t i = 0; quantity && !has_metric && i < selection->metrics.count; i++)
        has_metric = quantity_is_called(quantity, selection->metrics.items[i]);
    const bool filters = selection->filter && selection->filter->text;
    return has_metric && (!filters || (test && pattern_matches(selection->filter, test)));
}

bool selection_folds(const struct selection *selection, const struct quantity *quantity)
{
    return quantity->is_muted || (quantity->standing == STANDING_MINOR && !selection->metrics.count);
}
