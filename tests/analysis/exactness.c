/* A series whose samples vary is measured, unless a file or a setting says that it is exact. */
#include "tests/support/tsv.h"

SUITE(exactness);

#define CASES "$TESTS/cases/harnesses/"
#define GO_BYTES(bytes) "BenchmarkA 1 5 ns/op " #bytes " B/op\n"

/* Each order has sizes of about 900, 1000 and 1100 for `noisy`. Those of `fixed` grow by 1% at order 6. */
static void write_history(const char *extra_title, const char *extra_cell)
{
    const char *text = arena_printf(&scratch, "order,test,metric,value%s\n", extra_title);
    for (int32_t order = 1; order <= 8; order++)
        for (int32_t i = -1; i <= 1; i++)
            text = arena_printf(&scratch, "%s%d,noisy,size,%d%s\n%d,fixed,size,%d%s\n", text, order,
                                1000 + 100 * i + 5 * !(order % 2), extra_cell, order, order < 6 ? 1000 : 1010,
                                extra_cell);
    write_file("r.csv", text);
}

Test(exactness, one_go_binary_does_not_regress_against_itself)
{
    const char *arguments = "compare " CASES "go-same-a.txt " CASES "go-same-b.txt --metric allocated_bytes";
    expect_no_part(columns_of("verdict", arguments), "regressed");
    expect_part(output_of("benchtop %s --all --filter Plain", arguments), "exact");
    expect_no_part(output_of("benchtop %s --all --filter Append", arguments), "exact");
}

Test(exactness, all_commands_agree)
{
    write_history("", "");
    output_of("benchtop import r.csv && benchtop export -o again.csv");
    expect_text(columns_of("verdict", "report --filter noisy"), "unchanged\nunchanged");
    expect_text(columns_of("verdict", "report --filter noisy again.csv"), "unchanged\nunchanged");
    expect_text(columns_of("verdict", "compare @7 @8 --filter noisy"), "unchanged");
    expect_text(columns_of("test", "changes"), "fixed");
    expect_text(columns_of("exact", "history noisy --order 1"), "false\nfalse\nfalse");
    expect_text(columns_of("exact", "history fixed --order 1"), "true\ntrue\ntrue");
}

Test(exactness, the_repeats_of_an_order_are_samples_too)
{
    write_file("a.txt", GO_BYTES(1000));
    write_file("b.txt", GO_BYTES(1010));
    write_file("c.txt", GO_BYTES(1008));
    expect_text(columns_of("verdict", "compare a.txt c.txt --metric allocated_bytes"), "regressed");
    expect_text(columns_of("verdict", "compare a.txt b.txt vs c.txt --metric allocated_bytes"), "unchanged");
}

Test(exactness, a_setting_holds)
{
    write_history("", "");
    output_of("benchtop import r.csv && benchtop set exact true --test noisy");
    expect_text(columns_of("verdict", "compare @7 @8 --filter noisy"), "regressed");
    expect_text(columns_of("exact", "history noisy --order 1"), "true\ntrue\ntrue");
}

Test(exactness, the_statement_of_a_file_holds)
{
    write_history(",exact", ",true");
    expect_text(columns_of("verdict", "report r.csv --filter noisy"), "regressed\nregressed");
    write_file("a.txt", "Unit B/op assume=exact\n" GO_BYTES(1000) GO_BYTES(1010));
    write_file("b.txt", "Unit B/op assume=exact\n" GO_BYTES(1005) GO_BYTES(1015));
    expect_text(columns_of("verdict", "compare a.txt b.txt --metric allocated_bytes"), "regressed");
}
