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

Test(criterion_rs, the_console_output_is_refused)
{
    expect_refusal("benchtop export \"$CORPUS\"/runs/criterion-rs/console.txt",
                   "name the folder target/criterion");
}
