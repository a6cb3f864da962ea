#include "src/analysis/compare/cpu_time.h"

#include "src/analysis/tally.h"
#include "src/base/text.h"

/* The CPU times that harnesses report beside a wall time. */
static const struct cpu_time {
    const char *names, *wall_names; /* as for is_one_of() */
    bool is_partial; /* only a part of the CPU time, which may be tiny and then varies widely */
} cpu_times[] = {
    {"cpu_time", "real_time|time", .is_partial = false}, /* Google Benchmark */
    {"user|system", "time", .is_partial = true},         /* hyperfine */
};

static const struct cpu_time *find_cpu_time(const struct metric *metric)
{
    for (size_t i = 0; i < COUNT_OF(cpu_times); i++)
        if (is_one_of(metric->name, cpu_times[i].names))
            return &cpu_times[i];
    return NULL;
}

/* The unmuted series with the same test as `series` and one of the metrics `names`; NULL if there is none. */
static const struct series *find_sibling(const struct series_table *table, const struct series *series,
                                         const char *names)
{
    const struct series *first = table->series.items, *end = first + table->series.count, *sibling = series;
    while (sibling > first && text_equal(sibling[-1].test, series->test))
        sibling--;
    for (; sibling < end && text_equal(sibling->test, series->test); sibling++)
        if (is_one_of(sibling->metric->name, names) && !sibling->metric->is_muted)
            return sibling;
    return NULL;
}

bool cpu_time_shows_hidden_slowdown(const struct criteria *criteria, const struct column_pair *pair,
                                    const struct series *series)
{
    const struct series *all = pair->series_table->series.items;
    const struct judgement *cpu = &pair->judgements[series - all];
    if (series->metric->importance != IMPORTANCE_MINOR || series->metric->is_muted ||
        !(VERDICT_BIT(cpu->verdict) & WORSE_VERDICTS))
        return false;
    const struct cpu_time *kind = find_cpu_time(series->metric);
    const struct series *wall_series =
        kind ? find_sibling(pair->series_table, series, kind->wall_names) : NULL;
    if (!wall_series)
        return kind != NULL;
    const struct judgement *wall = &pair->judgements[wall_series - all];
    const bool is_negligible =
        cpu->current - cpu->reference < criteria_threshold(criteria, wall_series->metric) * wall->reference;
    return wall->verdict > cpu->verdict && !(kind->is_partial && is_negligible);
}
