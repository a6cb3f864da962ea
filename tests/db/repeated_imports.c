/* A second file at an order: what is kept, replaced, refused or known. */
#include "tests/support/database.h"
#include "tests/support/tsv.h"

SUITE(repeated_imports);

#define HEADER "order,test,metric,value,unit\n"

static const char *stored_values(void)
{
    return output_of("benchtop sql --format csv 'SELECT test, metric, value FROM samples ORDER BY 1, 2, 3' | "
                     "tail -n +2 | tr -d '\\r' | paste -s -d ' '");
}

static const char *counts_of(const char *arguments)
{
    return columns_of("runs known_runs replaced_runs", arena_printf(&scratch, "import %s", arguments));
}

Test(repeated_imports, suites_that_share_no_test_coexist_under_any_merge)
{
    static const char *const merges[] = {"", "--merge replace", "--merge reject"};
    write_file("a.csv", "order,test,value,unit\n1,a,1,s\n");
    write_file("b.csv", "order,test,value,unit\n1,b,1,s\n");
    for (size_t i = 0; i < COUNT_OF(merges); i++) {
        const struct outcome outcome = shell(
            "benchtop import --db %zu.db a.csv && benchtop import --db %zu.db %s b.csv", i, i, merges[i]);
        cr_expect_eq(outcome.status, 0);
        expect_no_part(outcome.err, "pooled");
        expect_text(columns_of("test", arena_printf(&scratch, "export --db %zu.db", i)), "a\nb");
    }
}

Test(repeated_imports, a_file_name_may_hold_several_suites_but_not_one_twice)
{
    output_of("printf 'test,time\\na,1\\n' >r.csv && benchtop import r.csv");
    output_of("printf 'test,time\\nb,1\\n' >r.csv && benchtop import r.csv");
    expect_refusal("printf 'test,time\\na,2\\n' >r.csv && benchtop import r.csv", "say --order");
    expect_text(stored_values(), "a,time,1 b,time,1\n");
}

Test(repeated_imports, other_metrics_of_a_test_are_neither_pooled_nor_replaced)
{
    write_file("time.csv", HEADER "1,a,time,1,s\n");
    write_file("size.csv", HEADER "1,a,size,5,B\n");
    write_file("again.csv", HEADER "1,a,size,6,B\n");
    expect_no_part(shell("benchtop import time.csv && benchtop import size.csv").err, "pooled");
    expect_text(counts_of("--merge replace again.csv"), "1|0|1");
    expect_text(stored_values(), "a,size,6 a,time,1\n");
}

Test(repeated_imports, replace_keeps_what_is_not_measured_again)
{
    write_file("all.csv", HEADER "1,a,time,1,s\n1,b,time,2,s\n1,c,time,3,s\n");
    write_file("a.csv", HEADER "1,a,time,7,s\n");
    write_file("b.csv", HEADER "1,b,time,8,s\n");
    output_of("benchtop import all.csv && benchtop import --merge replace a.csv b.csv");
    expect_text(stored_values(), "a,time,7 b,time,8 c,time,3\n");
    output_of("benchtop import --merge replace all.csv");
    expect_text(stored_values(), "a,time,1 b,time,2 c,time,3\n");
    expect_text(columns_of("tests", "list runs"), "3");
}

Test(repeated_imports, replace_with_a_corrected_file_removes_all_of_its_earlier_run)
{
    write_file("r.csv", HEADER "1,sort,time,1,s\n1,sort,time,3,s\n1,typo,time,2,s\n");
    output_of("benchtop import r.csv");
    write_file("r.csv", HEADER "1,sort threads=8,time,4,s\n");
    output_of("benchtop import --merge replace ./r.csv");
    expect_text(stored_values(), "sort threads=8,time,4\n");
}

Test(repeated_imports, replace_keeps_the_embedded_profiles_of_other_tests)
{
    static const char report[] =
        "{\"format_version\": \"2\", \"machine\": {\"name\": \"m\"}, \"run\": {\"order\": 1},"
        "\"tests\": [{\"name\": \"%s\", \"execution_time\": %d, \"profile\": \"%s\"}]}";
    const char *profile = output_of("base64 -w0 \"$TESTS\"/db/profiles/before.lntprof");
    write_file("a.json", arena_printf(&scratch, report, "a", 1, profile));
    write_file("b.json", arena_printf(&scratch, report, "b", 2, profile));
    write_file("b.txt", "b.exec 3\n");
    output_of("benchtop import --db c.db - <a.json && benchtop import --db c.db --merge replace - <b.json");
    expect_text(sql_on("c.db", "SELECT test FROM recording"), "a\nb");
    output_of("benchtop import --db c.db --merge replace --machine m --order 1 b.txt");
    expect_text(sql_on("c.db", "SELECT test FROM recording"), "a");
}

Test(repeated_imports, another_reading_of_a_file_takes_its_place_and_stays_excluded)
{
    write_file("r.csv", HEADER "1,sort,time,1.5,s\n1,sort,time,3.5,s\n1,sort,spread,0.25,s\n");
    output_of("benchtop import --db c.db r.csv && benchtop set exclude 1 --db c.db");
    write_file("r.csv", HEADER "1,sort threads=1,time,1.5,s\n1,sort threads=8,time,3.5,s\n");
    expect_refusal("benchtop import --db c.db --merge reject r.csv", "--merge is reject");
    expect_text(counts_of("--db c.db r.csv"), "1|0|1");
    expect_text(sql_on("c.db", "SELECT tests, samples FROM run JOIN setting USING (digest);"
                               "SELECT count(*) FROM run; SELECT metric FROM quantity"),
                "2|2\n1\ntime");
}

Test(repeated_imports, a_reading_that_pooled_several_orders_makes_way_for_them)
{
    output_of("printf 'test,time\\na,1.5\\na,2.5\\n' >r.csv && benchtop import r.csv");
    output_of("printf 'order,test,time\\n1,a,1.5\\n2,a,2.5\\n' >r.csv && benchtop import r.csv");
    expect_text(columns_of("order value", "export"), "1|1.5\n2|2.5");
    output_of(
        "printf 'test,time\\na,7\\n' >s.csv && benchtop import s.csv && benchtop import --order 3 s.csv");
    expect_text(columns_of("order", "list runs"), "1\n2\ns\n3");
}

Test(repeated_imports, a_file_that_grew_or_shrank_repeats_no_sample)
{
    write_file("r.csv", HEADER "1,a,time,1.5,s\n");
    output_of("benchtop import r.csv && echo 1,b,time,2.5,s >>r.csv && benchtop import r.csv");
    write_file("r.csv", HEADER "1,b,time,2.5,s\n");
    expect_text(counts_of("r.csv"), "0|1|0");
    expect_text(stored_values(), "a,time,1.5 b,time,2.5\n");
}

Test(repeated_imports, equal_values_in_a_new_measurement_replace_nothing)
{
    write_file("r.csv", HEADER "1,a,size,100,B\n1,b,size,200,B\n");
    output_of("benchtop import r.csv");
    write_file("r.csv", HEADER "1,a,size,100,B\n1,b,size,250,B\n");
    expect_text(counts_of("r.csv"), "1|0|0");
    write_file("r.csv", HEADER "1,c,size,100,B\n1,d,size,200,B\n");
    expect_text(counts_of("r.csv"), "1|0|0");
}

Test(repeated_imports, the_same_numbers_in_another_unit_are_another_run)
{
    write_file("a.csv", HEADER "1,a,speed,100,ops/s\n");
    write_file("b.csv", HEADER "1,a,speed,100,s\n");
    output_of("benchtop import --db c.db a.csv && benchtop import --db d.db b.csv");
    expect_text(counts_of("--db c.db b.csv"), "1|0|0");
    expect_text(counts_of("--db c.db a.csv b.csv"), "0|2|0");
    expect_text(counts_of("--db d.db c.db"), "1|1|0");
    expect_text(counts_of("--db c.db d.db"), "0|2|0");
}

Test(repeated_imports, a_stated_direction_or_a_missing_unit_updates_the_run)
{
    write_file("a.csv", "order,test,metric,value\n1,a,wait,100\n");
    write_file("b.csv", HEADER "1,a,wait,100,s\n");
    write_file("c.csv", "order,test,metric,value,unit,better\n1,a,wait,100,s,higher\n");
    output_of("benchtop import a.csv");
    expect_text(counts_of("b.csv"), "1|0|1");
    expect_text(counts_of("c.csv"), "1|0|1");
    expect_text(counts_of("b.csv"), "0|1|0");
    expect_text(columns_of("value unit better", "export"), "100|s|higher");
}

Test(repeated_imports, an_export_is_already_there)
{
    write_file("a.csv", HEADER "1,a,time,2,s\n1,a,rate,5,ops/s\n");
    write_file("b.txt", "b.exec 3\n");
    output_of("benchtop import a.csv b.txt && benchtop export -o all.csv");
    expect_text(counts_of("all.csv"), "0|2|0");
}

Test(repeated_imports, other_tests_with_the_same_file_name_time_and_values_coexist)
{
    write_file("r.csv", "order,date,test,time\n1,2025-01-01,a,1\n1,2025-01-01,a,2\n");
    output_of("benchtop import r.csv && sed s/,a,/,b,/ r.csv >b && mv b r.csv");
    expect_text(counts_of("--merge replace r.csv"), "1|0|0");
}

Test(repeated_imports, the_first_makes_a_private_folder_for_the_cache)
{
    write_file("a.csv", "order,test,time\n1,sort,1\n");
    expect_text(output_of("umask 022; benchtop import a.csv && ls -ld .local/share/benchtop | cut -c 1-10"),
                "drwx------\n");
}

Test(repeated_imports, a_reading_by_day_makes_way_for_the_commits)
{
    write_file("log.csv", "date,name,time_ms\n2024-01-01,a,1\n2024-01-01,a,2\n2024-01-02,a,3\n");
    output_of("benchtop import log.csv");
    write_file("log.csv", "date,sha,name,time_ms\n2024-01-01,abc1234,a,1\n2024-01-01,07bc331,a,2\n"
                          "2024-01-02,f0c1234,a,3\n");
    output_of("benchtop import log.csv");
    expect_text(columns_of("order value", "export"), "abc1234|0.001\n07bc331|0.002\nf0c1234|0.003");
}

/* Imports two files of one name, and gives the counts of the second import. */
static const char *counts_after(const char *first, const char *second)
{
    write_file("r.csv", first);
    output_of("rm -f c.db*; benchtop import --db c.db r.csv");
    write_file("r.csv", second);
    return counts_of("--db c.db r.csv");
}

Test(repeated_imports, sizes_and_counts_that_coincide_delete_no_run)
{
    static const char *const pairs[][2] = {
        {HEADER "1,a,errors,0,\n1,a,retries,0,\n1,a,time,1.5,s\n", HEADER "1,a,warnings,0,\n1,a,leaks,0,\n"},
        {HEADER "1,a,hits,1,\n1,a,misses,2,\n", HEADER "1,a,hits,2,\n1,a,misses,1,\n"},
        {HEADER "1,parse,allocs,3,\n1,parse,time,1.5,s\n", HEADER "1,parse-big,allocs,3,\n"},
        {HEADER "1,a,text,4096,B\n1,b,text,8192,B\n", HEADER "1,a,data,4096,B\n1,b,data,8192,B\n"},
        {HEADER "1,a,time,1,ms\n1,b,time,5,ms\n1,c,time,7,ms\n", HEADER "1,a/small,time,1,ms\n"},
        {"order,test,size,status\n1,a,100,pass\n1,b,,fail\n",
         "order,test,size,status\n1,a,100,pass\n1,c,7,pass\n"},
        {HEADER "1,a,speed,100,ops/s\n", HEADER "1,a,speed,100,s\n"},
        {"test,size,time\na,100,1.5\nb,200,2.5\n", "order,test,size\n2,a,100\n"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        cr_expect_str_eq(counts_after(pairs[i][0], pairs[i][1]), "1|0|0", "%s", pairs[i][1]);
}

Test(repeated_imports, samples_in_different_units_are_not_said_to_be_pooled)
{
    write_file("a.csv", HEADER "1,a,speed,100,ops/s\n");
    write_file("b.csv", HEADER "1,a,speed,100,s\n");
    write_file("c.csv", HEADER "1,a,speed,7,ms\n");
    expect_no_part(shell("benchtop import a.csv && benchtop import b.csv").err, "pooled");
    expect_part(shell("benchtop import c.csv").err, "pooled");
}

Test(repeated_imports, the_run_to_replace_is_found_among_many_suites)
{
    output_of("for t in a b c d e f g h; do printf 'order,test,time\\n1,%%s,1.5\\n' $t >$t.csv; done; "
              "benchtop import ?.csv && sed s/1.5/2.5/ a.csv >again.csv && sed -i 's/,b,/,b n=1,/' b.csv");
    expect_refusal("benchtop import --merge reject again.csv", "--merge is reject");
    expect_text(counts_of("b.csv"), "1|0|1");
    expect_text(counts_of("--merge replace again.csv"), "1|0|1");
}

Test(repeated_imports, a_pulled_run_stays_known_when_an_import_updates_it)
{
    write_file("a.csv", "order,test,metric,value\n1,a,wait,100\n");
    write_file("b.csv", HEADER "1,a,wait,100,s\n");
    output_of("benchtop import --db c.db a.csv");
    sql_on("c.db", "INSERT INTO pulled SELECT 'url', 7, 'listing', id FROM run");
    expect_text(counts_of("--db c.db b.csv"), "1|0|1");
    expect_text(sql_on("c.db", "SELECT server_run FROM pulled"), "7");
}

Test(repeated_imports, another_reading_of_one_of_two_repeats_gets_no_advice_to_replace)
{
    write_file("a.csv", HEADER "1,a,time,1.5,s\n");
    write_file("b.csv", HEADER "1,a,time,2.5,s\n");
    output_of("benchtop import a.csv b.csv && echo 1,b,time,3.5,s >>a.csv");
    expect_no_part(shell("benchtop import a.csv").err, "--merge replace");
    expect_text(stored_values(), "a,time,1.5 a,time,2.5 b,time,3.5\n");
}
