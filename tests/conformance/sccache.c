/* sccache's own output, and the annotations of a public CI run. */
#include "tests/support/known_values.h"

SUITE(sccache_corpus);

static bool check_all_jobs(const struct known_value *known, const struct tsv *exported)
{
    const bool counts_jobs = text_equal(known->metric, "jobs");
    struct texts jobs = {0};
    double sum = 0;
    for (size_t row = 0; row < exported->rows.count; row++) {
        if (!text_equal(tsv_text(exported, row, "metric"), counts_jobs ? "hit_rate" : known->metric))
            continue;
        expect_no_part(tsv_text(exported, row, "test"), " #");
        texts_add_once(&scratch, &jobs, tsv_text(exported, row, "test"));
        sum += tsv_number(exported, row, "value");
    }
    expect_known_value(known, counts_jobs ? (double)jobs.count : sum, 0);
    return counts_jobs || text_equal(arena_printf(&scratch, "%zu", jobs.count), known->n);
}

static bool check(const struct known_value *known, const struct tsv *exported)
{
    if (is_one_of(known->statistic, "count|sum"))
        return check_all_jobs(known, exported);
    const struct exported_values found =
        find_exported_values(exported, "", text_equal(known->test, "*") ? "sccache" : known->test,
                             text_equal(known->metric, "hit rate") ? "hit_rate" : known->metric);
    if (text_equal(known->text, "undefined"))
        return found.first_row != SIZE_MAX && found.values.count == 0;
    expect_known_value(known, found.median, 0);
    return found.values.count == 1;
}

Test(sccache_corpus, spot_values)
{
    check_known_values("sccache/", check);
}
