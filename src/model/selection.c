#include "src/model/selection.h"

bool selection_matches(const struct selection *selection, const char *test, const struct metric *metric)
{
    bool has_metric = !selection->metrics.count;
    for (size_t i = 0; metric && !has_metric && i < selection->metrics.count; i++)
        has_metric = metric_has_name(metric, selection->metrics.items[i]);
    const bool filters = selection->filter && selection->filter->text;
    return has_metric && (!filters || (test && pattern_matches(selection->filter, test)));
}

bool selection_hides_metric(const struct selection *selection, const struct metric *metric)
{
    return metric->is_muted || (metric->importance == IMPORTANCE_MINOR && !selection->metrics.count);
}
