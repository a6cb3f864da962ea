/* Where the cache lives, and what imports do to it. */
#include <unistd.h>

#include "tests/support/database.h"
#include "tests/support/simulate.h"
#include "tests/support/tsv.h"

SUITE(cache);

Test(cache, it_lives_where_the_flag_or_the_environment_says)
{
    write_file("1.csv", "test,value\na,1\n");
    output_of("benchtop import 1.csv && test -s .local/share/benchtop/benchtop.db");
    output_of("XDG_DATA_HOME=$PWD/x benchtop import 1.csv && test -s x/benchtop/benchtop.db");
    output_of("XDG_DATA_HOME=$PWD/x BENCHTOP_DB=e.db benchtop import 1.csv && test -s e.db");
    output_of("BENCHTOP_DB=no.db benchtop --db f.db import 1.csv && test -s f.db && test ! -e no.db");
}

Test(cache, reading_and_failing_create_nothing)
{
    write_file("1.csv", "test,value\na,1\n");
    shell("benchtop report 1.csv; benchtop demo; benchtop list runs; benchtop report; benchtop import "
          "missing.csv");
    cr_expect_neq(access(".local", F_OK), 0);
}

Test(cache, a_bad_file_is_named_with_a_position_and_changes_nothing)
{
    output_of("benchtop --db c.db import \"$SAMPLES\"/nightly/gcc-O2/2025-04-07.json && cp c.db before.db"
              " && head -c 900 \"$SAMPLES\"/nightly/gcc-O2/2025-04-08.json >cut.json && : >empty.json && "
              "echo 'Dear diary' "
              ">odd.txt"
              " && printf 'order,test,value\\n1,a,1\\n2,a,oops\\n' >late.csv");
    expect_refusal("benchtop --db c.db import cut.json", "benchtop: cut.json:");
    expect_refusal("benchtop --db c.db import empty.json", "empty.json:1:1: the file is empty");
    expect_refusal("benchtop --db c.db import odd.txt", "odd.txt:1:1: in no known format");
    expect_refusal("benchtop --db c.db import late.csv", "late.csv:3:5: expected a number");
    output_of("cmp c.db before.db");
}

Test(cache, good_files_are_stored_beside_bad_ones)
{
    write_file("empty.json", "");
    expect_refusal("benchtop import empty.json \"$SAMPLES\"/nightly/gcc-O2/2025-04-07.json",
                   "1 run with 132 samples stored, 1 file not imported");
    expect_text(columns_of("order", "list runs"), "1d81216");
}

Test(cache, a_second_import_changes_no_byte)
{
    output_of(
        "benchtop --db c.db import \"$SAMPLES\"/nightly/gcc-O2 \"$SAMPLES\"/spec2006 && cp c.db before.db");
    expect_text(
        columns_of("runs known_runs", "--db c.db import \"$SAMPLES\"/nightly/gcc-O2 \"$SAMPLES\"/spec2006"),
        "0|43");
    output_of("cmp c.db before.db");
}

Test(cache, another_run_at_an_order_is_appended_replaces_or_is_rejected)
{
    write_file("a.csv", "order,test,value\n1,a,1\n");
    write_file("b.csv", "order,test,value\n0,a,5\n1,a,2\n");
    write_file("c.csv", "order,test,value\n1,a,3\n");
    output_of("benchtop import a.csv");
    expect_refusal("benchtop import --merge reject b.csv", "already has another run");
    expect_text(columns_of("order run value", "export"), "1|1|1");
    expect_part(shell("benchtop import b.csv").err, "1 run joined an order that had one");
    expect_text(columns_of("order run value", "export"), "0|1|5\n1|1|1\n1|2|2");
    output_of("benchtop import --merge replace c.csv");
    expect_text(columns_of("order run value", "export"), "0|1|5\n1|1|3");
}

Test(cache, a_nightly_file_of_one_name_asks_for_its_order)
{
    output_of("printf 'test,value\\na,1\\n' >results.csv && benchtop import results.csv");
    write_file("results.csv", "test,value\na,2\n");
    expect_refusal("benchtop import results.csv", "say --order");
    output_of("benchtop import results.csv --order \"x'); DROP TABLE run; --\" --machine box");
    expect_text(columns_of("machine order value", "export"),
                "box|x'); DROP TABLE run; --|2\ndefault|results|1");
}

Test(cache, imports_at_the_same_time_all_arrive)
{
    simulate_reports("d", 8, 600, 2);
    output_of("for file in d/*; do benchtop import $file & done; wait");
    expect_text(columns_of("orders runs", "list machines"), "8|8");
    expect_text(output_of("benchtop export | cksum"), output_of("benchtop export ./d | cksum"));
}

Test(cache, format_1_passes_every_check_and_takes_more_runs)
{
    sql_on("old.db", output_of("cat \"$TESTS\"/db/format-1.sql"));
    const char *samples = output_of("benchtop export --db old.db");
    expect_text(columns_of("n", "--db old.db sql 'SELECT count(value) AS n FROM samples'"),
                sql_on("old.db", "SELECT sum(samples) FROM run"));
    expect_text(output_of("benchtop import old.db && benchtop export"), samples);
    write_file("1.csv", "machine,test,value\nzz,a,1\n");
    expect_part(output_of("benchtop import --db old.db 1.csv && benchtop export --db old.db"), samples);
}

/* The fixture was packed from benchtop-cache(5) without the program, so this also tests the manual. */
Test(cache, format_1_opens_whole)
{
    sql_on("old.db", output_of("cat \"$TESTS\"/db/format-1.sql"));
    expect_text(columns_of("machine order run time test metric unit status hash value statistic n stddev",
                           "export --db old.db"),
                "box|7|1|2024-12-25T11:06:46Z|parse|time|s|pass|f00d|2|||\n"
                "box|7|1|2024-12-25T11:06:46Z|parse|time|s|pass|f00d|1|||\n"
                "box|7|1|2024-12-25T11:06:46Z|sort|time|s|xfail||4|mean|10|0.5");
    expect_text(columns_of("test better standing", "export --db old.db --filter sort"),
                "sort|higher|headline");
    expect_text(columns_of("key value", "list parameters --db old.db"), "os|Linux");
    expect_text(columns_of("title", "list metrics --db old.db"), "time");
}
