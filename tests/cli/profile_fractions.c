/* Folded stacks whose counts are not whole, as when they are times. */
#include "tests/support/tsv.h"

SUITE(profile_fractions);

#define CASES "\"$TESTS\"/cases/traces/"

Test(profile_fractions, counts_come_back_as_they_were_written)
{
    expect_text(columns_of("function count inclusive", "profile " CASES "folded-fraction.folded"),
                "parse|12.5|12.5\nemit|7|7\nmain|0|19.5");
    expect_part(output_of("benchtop profile " CASES "folded-fraction.folded"), "total 19.50  hot from 7 ");
    write_file("a", "m;f 0.1\nm;f .2\nm;g 1.5E+2\nm;h 25e-3\nm;i 4.\n");
    expect_text(columns_of("function count", "profile a"), "g|150\ni|4\nf|0.3\nh|0.025\nm|0");
    expect_part(output_of("benchtop profile a --format json | tr -d ' '"), "\"total_count\":154.325,");
    expect_part(output_of("benchtop profile a --filter h"), "0.0250");
}

Test(profile_fractions, tiny_counts_keep_their_proportions)
{
    write_file("a", "m;f 3e-40\nm;g 1e-40\n");
    expect_text(columns_of("function count share_pct", "profile a"), "f|3e-40|75\ng|1e-40|25\nm|0|0");
}

Test(profile_fractions, digits_beyond_the_totals_nineteenth_are_rounded)
{
    write_file("a", "m;f 2000000000000\nm;g 0.1234567891\nm;h 1e-99999999999999999999\n");
    expect_text(columns_of("function count", "profile a --filter '[fgh]'"),
                "f|2000000000000\ng|0.123457\nh|0");
}

Test(profile_fractions, files_with_different_decimal_places_compare)
{
    write_file("a", "m;f 12\nm;g 8\nm;h 9\n");
    write_file("b", "m;f 12.1\nm;g 7.9\nm;h 9.00\n");
    write_file("c", "m;f 18000000000000000000\n");
    expect_text(columns_of("function base_count count count_change",
                           "profile a b --sort count_change --filter '[fgh]'"),
                "g|8|7.9|-0.1\nh|9|9|0\nf|12|12.1|0.1");
    expect_part(output_of("benchtop profile a b"), "total (29 → 29)");
    expect_no_part(output_of("benchtop profile a b"), "\nh ");
    expect_text(columns_of("count_change", "profile b c --filter f"), "1.8e+19");
}

Test(profile_fractions, a_bad_line_is_blamed_wherever_it_stands)
{
    static const char *const cases[][2] = {
        {"m;f -1\nm;g 2\n", "a:1:5: expected"},
        {"m;f 1\nm;g\n", "a:2:1: expected"},
        {"m;f many\nm;g 2\n", "a:1:5: expected"},
        {"m;f 1\nm;g nan\nm;h 2\n", "a:2:5: expected"},
        {"m;f 1\nm;g 1.2.3\n", "a:2:5: expected"},
        {"m;f 1\nm;g 1e\n", "a:2:5: expected"},
        {"m;f 1\nm;g 2\nKilled\n", "a:3:1: expected"},
        {"m;f 0.5\nm;g 1e30\n", "a:2:5: the counts add up"},
        {"m;f 1.5 2.5\nm;g 2.5 0\n", "every stack has two counts"},
    };
    expect_refusal("benchtop profile " CASES "folded-negative.folded",
                   "folded-negative.folded:3:9: expected");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("a", cases[i][0]);
        expect_refusal("benchtop profile a", cases[i][1]);
    }
}

Test(profile_fractions, a_table_with_semicolons_is_no_profile)
{
    write_file("a", "name;time;note\nsort;1.5;run 1\nfind;2.5;run 2\n");
    expect_part(output_of("benchtop export a"), "2.5");
}
