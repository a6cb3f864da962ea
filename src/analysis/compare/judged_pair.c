#include "src/analysis/compare/judged_pair.h"

#include "src/analysis/rules/saved_pairs.h"

/* Identifies a series in any table that has both columns, by its test in either column and by its metric. */
static const char *series_key(struct arena *arena, const struct series *series, size_t current,
                              size_t reference)
{
    const struct measurement *side = series->sides[current];
    if (!side || (side->is_implied && series->sides[reference]))
        side = series->sides[reference];
    return side ? arena_printf(arena, "%u %s", side->test, series->metric->name) : "";
}

struct judged_pair judge_pair_table(struct arena *scratch, const struct criteria *criteria,
                                    const struct series_table *table)
{
    struct judged_pair judged = {judge_run_sets(scratch, criteria, table, 0, 1),
                                 .series_of_key = NEW(scratch, size_t, table->series.count)};
    for (size_t i = 0; i < table->series.count; i++)
        judged.series_of_key[intern(scratch, &judged.keys,
                                    series_key(scratch, &table->series.items[i], 0, 1))] = i;
    return judged;
}

size_t judged_pair_find(const struct judged_pair *judged, const struct series *series, size_t current,
                        size_t reference)
{
    const int64_t key =
        intern_find(&judged->keys, series_key(judged->pair.arena, series, current, reference));
    return key >= 0 ? judged->series_of_key[key] : SIZE_MAX;
}
