/* sccache's own output, and the annotations of a public CI run. */
#include "tests/support/spot.h"

SUITE(sccache_corpus);

static bool check_all_jobs(const struct spot *spot, const struct sheet *exported)
{
    const bool counts_jobs = text_equal(spot->metric, "jobs");
    struct texts jobs = {0};
    double sum = 0;
    for (size_t row = 0; row < exported->rows.count; row++) {
        if (!text_equal(sheet_text(exported, row, "metric"), counts_jobs ? "hit_rate" : spot->metric))
            continue;
        expect_no_part(sheet_text(exported, row, "test"), " #");
        texts_add_once(&scratch, &jobs, sheet_text(exported, row, "test"));
        sum += sheet_number(exported, row, "value");
    }
    expect_spot(spot, counts_jobs ? (double)jobs.count : sum, 0);
    return counts_jobs || text_equal(arena_printf(&scratch, "%zu", jobs.count), spot->n);
}

static bool check(const struct spot *spot, const struct sheet *exported)
{
    if (is_one_of(spot->statistic, "count|sum"))
        return check_all_jobs(spot, exported);
    const struct found found = spot_find(exported, "", text_equal(spot->test, "*") ? "sccache" : spot->test,
                                         text_equal(spot->metric, "hit rate") ? "hit_rate" : spot->metric);
    if (text_equal(spot->text, "undefined"))
        return found.first_row != SIZE_MAX && found.values.count == 0;
    expect_spot(spot, found.median, 0);
    return found.values.count == 1;
}

Test(sccache_corpus, spot_values)
{
    check_spots("sccache/", check);
}
