/* --machine-by, and machines side by side. */
#include "tests/support/tsv.h"

SUITE(machines);

Test(machines, each_value_of_a_parameter_is_a_machine)
{
    write_file("a.txt", "cc: gcc\nopt: 2\nBenchmarkZip 1 10 ns/op\n");
    write_file("b.txt", "cc: clang\nopt: 2\nBenchmarkZip 1 20 ns/op\n");
    write_file("c.txt", "opt: 2\nBenchmarkZip 1 30 ns/op\n");
    expect_text(columns_of("machine", "list machines --machine-by cc a.txt b.txt"),
                "default/cc=clang\ndefault/cc=gcc");
    output_of("benchtop import --order 1 --machine ci --machine-by opt --machine-by cc a.txt && "
              "benchtop import --order 2 --machine ci --machine-by cc --machine-by opt a.txt");
    expect_refusal("benchtop import --machine-by cc c.txt", "has no parameter \"cc\"; it has opt");
    expect_text(columns_of("machine runs", "list machines"), "ci/cc=gcc/opt=2|2");
    expect_refusal("benchtop export -o b.btop && benchtop import --machine-by cc b.btop",
                   "does not apply to a database");
}

Test(machines, a_column_of_a_table_can_tell_machines_apart)
{
    write_file("t.csv", "order,test,threads,time,unit\n1,zip,1,8,s\n1,zip,4,2,s\n2,zip,1,9,s\n2,zip,4,3,s\n");
    expect_text(columns_of("machine test metric reference current", "report --machine-by threads t.csv"),
                "default/threads=1|zip|time|8|9\ndefault/threads=4|zip|time|2|3");
}

Test(machines, machines_are_compared_at_their_newest_common_order)
{
    write_file("t.csv", "machine,order,test,time,unit\nx,1,zip,1,s\nx,2,zip,2,s\nx,3,zip,3,s\n"
                        "y,1,zip,10,s\ny,2,zip,20,s\ny,4,zip,40,s\nz,7,zip,70,s\n");
    output_of("benchtop import t.csv");
    expect_text(columns_of("reference current", "compare --machine y --machine x"), "20|2");
    expect_part(shell("benchtop compare --machine x --machine y").err, "have in common is 2");
    expect_text(columns_of("reference current", "compare --machine x --machine y --order 1"), "1|10");
    expect_text(columns_of("reference current", "compare --machine x --machine z"), "3|70");
    expect_part(shell("benchtop compare --machine x --machine z").err, "no order in common");
    expect_refusal("benchtop compare --machine x --machine y --order 3", "y has no order or run \"3\"");
    output_of("benchtop set exclude y@2");
    expect_text(columns_of("reference current", "compare --machine x --machine y"), "1|10");
}
