/* Criterion.rs's real output. */
#include "tests/support/spot.h"

SUITE(criterion_rs);

static bool check(const struct spot *spot, const struct sheet *exported)
{
    const struct found found = spot_find(exported, "default", spot->test, spot->metric);
    expect_text(arena_printf(&scratch, "%zu", found.values.count), spot->n);
    expect_spot(spot, 1e9 * (text_equal(spot->statistic, "mean") ? found.mean : found.median), 0);
    return text_equal(spot->unit, "ns") && is_one_of(spot->statistic, "mean|median");
}

Test(criterion_rs, spot_values_come_back)
{
    check_spots("criterion-rs/criterion/", check);
}

Test(criterion_rs, the_tree_is_one_run_and_needs_no_notice)
{
    const char *command = "list runs \"$CORPUS\"/runs/criterion-rs/criterion";
    expect_text(columns_of("order tests samples", command), "criterion|3|300");
    expect_text(shell("benchtop %s", command).err, "");
}

Test(criterion_rs, the_console_output_is_refused)
{
    expect_refusal("benchtop export \"$CORPUS\"/runs/criterion-rs/console.txt",
                   "name the folder target/criterion");
}
