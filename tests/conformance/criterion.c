/* Criterion.rs's real output. */
#include "tests/support/known_values.h"

SUITE(criterion_rs);

static bool check(const struct known_value *known, const struct tsv *exported)
{
    const struct exported_values found =
        find_exported_values(exported, "default", known->test, known->metric);
    expect_text(arena_printf(&scratch, "%zu", found.values.count), known->n);
    expect_known_value(known, 1e9 * (text_equal(known->statistic, "mean") ? found.mean : found.median), 0);
    return text_equal(known->unit, "ns") && is_one_of(known->statistic, "mean|median");
}

Test(criterion_rs, spot_values_come_back)
{
    check_known_values("criterion-rs/criterion/", check);
}

Test(criterion_rs, the_tree_is_one_run_and_needs_no_notice)
{
    const char *command = "list runs \"$CORPUS\"/runs/criterion-rs/criterion";
    expect_text(columns_of("order tests samples", command), "criterion|3|300");
    expect_text(shell("benchtop %s", command).err, "");
}

/* The log says "time: [16.652 µs 18.019 µs 19.562 µs]". */
Test(criterion_rs, the_console_output_gives_the_estimate_and_its_interval)
{
    const struct tsv rows = tsv_parse(output_of("benchtop export \"$CORPUS\"/runs/criterion-rs/console.txt "
                                                "--filter '^tracing_file$' --sort value --format tsv"));
    static const char *const metrics[] = {"time_low", "time", "time_high"};
    static const double microseconds[] = {16.652, 18.019, 19.562};
    cr_assert_eq(rows.rows.count, COUNT_OF(metrics));
    for (size_t i = 0; i < COUNT_OF(metrics); i++) {
        expect_text(tsv_text(&rows, i, "metric"), metrics[i]);
        expect_near(1e6 * tsv_number(&rows, i, "value"), microseconds[i]);
    }
}
