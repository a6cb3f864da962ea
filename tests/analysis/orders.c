/* How orders sort, and which of them are compared. */
#include "src/model/series.h"
#include "tests/support/tsv.h"

SUITE(orders);

static const char *sorted_orders(const char *rows)
{
    write_file("a.csv", arena_printf(&scratch, "order,time,test,value\n%s", rows));
    return columns_of("order", "list runs a.csv");
}

Test(orders, numbers_and_versions_sort_by_their_numbers)
{
    expect_text(sorted_orders("r10,,a,1\nr9,,a,1\nr100,,a,1\n"), "r9\nr10\nr100");
    expect_text(sorted_orders("1.10.0,,a,1\n1.2.3,,a,1\n1.10.0-rc1,,a,1\n"), "1.2.3\n1.10.0-rc1\n1.10.0");
    expect_text(sorted_orders("0314 (b),,a,1\n0001 (z),,a,1\n"), "0001 (z)\n0314 (b)");
}

Test(orders, hashes_follow_run_time_and_then_import)
{
    expect_text(sorted_orders("07bc1de,2024-01-02,a,1\nc5120aa,2024-01-03,a,1\nf3a9e01,2024-01-01,a,1\n"),
                "f3a9e01\n07bc1de\nc5120aa");
    expect_text(sorted_orders("f3a9e01,,a,1\n1234567,,a,1\nc5120aa,,a,1\n"), "f3a9e01\n1234567\nc5120aa");
    expect_part(columns_of("sorted_by", "list machines a.csv"), "import");
}

Test(orders, current_previous_and_baseline_can_be_chosen)
{
    write_file("a.csv", "order,test,value\n10,a,1\n20,a,2\n30,a,3\n300,a,4\n");
    const char *columns = "order against reference_order reference current";
    expect_text(columns_of(columns, "report a.csv"), "300|previous|30|3|4\n300|baseline|10|1|4");
    expect_text(columns_of(columns, "report a.csv --current 30 --baseline 2"),
                "30|previous|20|2|3\n30|baseline|20|2|3");
    expect_text(columns_of(columns, "report a.csv --current 20"), "20|previous|10|1|2");
    expect_refusal("benchtop report a.csv --current 3", "several orders");
    expect_refusal("benchtop report a.csv --previous 7", "its orders go from 10 to 300");
}

Test(orders, runs_of_an_order_are_pooled_unless_one_is_picked)
{
    write_file("a.csv", "order,run,test,value\n1,1,a,5\n2,1,a,9\n2,2,a,7\n");
    expect_text(columns_of("current n_current", "report a.csv"), "8|2");
    expect_text(columns_of("current n_current", "report a.csv --current '2#1'"), "9|1");
}

Test(orders, with_one_order_previous_is_the_run_before)
{
    write_file("a.csv", "order,run,test,value\n1,1,a,5\n1,2,a,9\n");
    expect_text(columns_of("order reference_order reference current", "report a.csv"), "1#2|1#1|5|9");
}

Test(orders, tests_are_related_by_whole_parts_of_their_names)
{
    cr_expect_gt(name_similarity("401.bzip2", "401.bzip2 (max)"), 0);
    cr_expect_gt(name_similarity("sort/random", "sort/sorted"), 0);
    cr_expect_eq(name_similarity("401.bzip2", "403.gcc"), 0);
    cr_expect_eq(name_similarity("sort", "sorted"), 0);
}

static void write_commit(const char *hash, int day)
{
    write_file(arena_printf(&scratch, "%d.json", day),
               arena_printf(&scratch,
                            "{\"git_hash\": \"%s\", \"date\": \"2025-01-0%d\", \"results\": "
                            "[{\"name\": \"a\", \"value\": 1, \"lower_is_better\": true}]}",
                            hash, day));
}

Test(orders, commits_go_by_time_even_if_all_digits_and_match_by_prefix)
{
    write_commit("900000012", 1);
    write_commit("9000000", 2);
    write_commit("1000000", 3);
    write_commit("1000000345", 4);
    expect_text(columns_of("order run", "export ."), "900000012|1\n900000012|2\n1000000|1\n1000000|2");
}
