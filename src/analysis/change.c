#include "src/analysis/change.h"

#include <math.h>

double change_log_size(const struct change *change)
{
    const double ratio = change->after / change->before;
    return ratio > 0 ? fabs(log(ratio)) : INFINITY;
}

int compare_changes_worst_first(const struct change *left, const struct change *right)
{
    int sign = COMPARE(left->verdict, right->verdict);
    sign = sign ? sign : COMPARE(change_log_size(right), change_log_size(left));
    return sign ? sign : compare_series_names(left->series, right->series);
}

const char *change_key(struct arena *arena, const struct change *change)
{
    return arena_printf(arena, "%c%s\n%s", change->after > change->before ? '+' : '-',
                        change->series->metric->name, change->series->test);
}
