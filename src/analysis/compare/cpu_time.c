#include "src/analysis/compare/cpu_time.h"

#include "src/analysis/tally.h"
#include "src/base/text.h"

static const struct cpu_time cpu_times[] = {
    {"cpu_time", "real_time|time", .is_partial = false}, /* Google Benchmark */
    {"user|system", "time", .is_partial = true},         /* hyperfine */
};

const struct cpu_time *find_cpu_time(const struct metric *metric)
{
    for (size_t i = 0; i < COUNT_OF(cpu_times); i++)
        if (is_one_of(metric->name, cpu_times[i].names))
            return &cpu_times[i];
    return NULL;
}

static const struct series *first_series_of_test(const struct series_table *table,
                                                 const struct series *series)
{
    while (series > table->series.items && text_equal(series[-1].test, series->test))
        series--;
    return series;
}

/* From `series` on, the first unmuted series of `test` with one of the metrics `names`; NULL if none. */
static const struct series *find_sibling(const struct series_table *table, const struct series *series,
                                         const char *test, const char *names)
{
    for (; series < table->series.items + table->series.count && text_equal(series->test, test); series++)
        if (is_one_of(series->metric->name, names) && !series->metric->is_muted)
            return series;
    return NULL;
}

/* By how many seconds the parts of a test's CPU time grew together, from its `first` series on. */
static double total_growth(const struct column_pair *pair, const struct series *first, const char *names)
{
    const struct series_table *table = pair->series_table;
    double growth = 0;
    for (const struct series *part = first; (part = find_sibling(table, part, first->test, names)); part++) {
        const struct judgement *judgement = &pair->judgements[part - table->series.items];
        growth +=
            isnan(judgement->current - judgement->reference) ? 0 : judgement->current - judgement->reference;
    }
    return growth;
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
    const struct series *first = first_series_of_test(pair->series_table, series);
    const struct series *wall_series =
        kind ? find_sibling(pair->series_table, first, series->test, kind->wall_names) : NULL;
    if (!wall_series)
        return kind != NULL;
    const struct judgement *wall = &pair->judgements[wall_series - all];
    const bool is_negligible = total_growth(pair, first, kind->names) <
                               criteria_threshold(criteria, wall_series->metric) * wall->reference;
    return wall->verdict > cpu->verdict && !(kind->is_partial && is_negligible);
}
