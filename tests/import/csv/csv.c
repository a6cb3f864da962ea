/* The basics of reading tables: separators, units, dates and errors. */
#include "tests/support/tsv.h"

SUITE(csv);

static const char *exported_columns(const char *columns, const char *text)
{
    write_file("run.csv", text);
    return columns_of(columns, "export run.csv");
}

Test(csv, files_as_people_save_them_read_like_a_clean_one)
{
    static const char *const files[] = {
        "test,value,unit\nparse,1250.5,ms\nsort,2,ms\n",
        "\xef\xbb\xbfTest,VALUE,Unit\r\nparse,1250.5,ms\r\nsort,2,ms\r\n",
        "test,value,unit\rparse,1250.5,ms\rsort,2,ms",
        "test;value;unit\nparse;1250,5;ms\nsort;2;ms\n",
        "test;value;unit\nparse;1.250,5;ms\nsort;2;ms\n",
        "test\tvalue\tunit\nparse\t1250.5\tms\nsort\t2\tms\n",
        "Nightly results,,\n,,\ntest,value,unit\n\nparse,1250.5,ms\n,,\nsort,2,ms\n\n",
        "\"test\",\"value\",\"unit\"\n\"parse\",\"1,250.5\",\"ms\"\n\"sort\",\"2\",\"ms\"\n",
        "test , value , unit\n parse , 1250.5 , ms\n sort , 2 , ms\n",
        "Name,Time (ms)\nparse,1250.5\nsort,2\n",
        "name,time\n,ms\nparse,1250.5\nsort,2\n",
        "name,time_ms\nparse,1250.5\nsort,2\n",
        "name,Time in ms\nparse,1250.5\nsort,2\n",
        "name,time（ms）\nparse,1250.5\nsort,2\n",
        "name,time\nparse,1.2505 s\nsort,2 ms\n",
        "name,time [ms]\nparse,1250.5\nsort,2\nTotal,1252.5\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        expect_text(exported_columns("test metric unit value", files[i]),
                    "parse|time|s|1.2505\nsort|time|s|0.002");
}

Test(csv, repeated_rows_are_samples_in_the_order_taken)
{
    expect_text(exported_columns("test value", "test,value\na,3\nb,9\na,1\na,2\n"), "a|3\na|1\na|2\nb|9");
}

Test(csv, a_wide_table_has_a_metric_in_each_column)
{
    expect_text(exported_columns("metric unit value status", "test,time (s),size (KiB)\na,2,3\nb,FAIL,\n"),
                "size|B|3072|pass\ntime|s|2|pass\ntime|s||fail");
}

Test(csv, a_heading_that_only_ends_like_a_unit_keeps_its_values)
{
    expect_text(exported_columns("metric unit value", "test,time_min,ops_per_ms\na,2,3\n"),
                "ops_per_ms||3\ntime_min||2");
}

Test(csv, titles_give_units_and_directions)
{
    static const char *const cases[][2] = {
        {"test,Time/ms\na,2\n", "time|s|lower|0.002"},
        {"test,MB/s\na,2\n", "throughput|B/s|higher|2000000"},
        {"test,Read MB/s\na,2\n", "read|B/s|higher|2000000"},
        {"test,ns/op\na,2\n", "time|s|lower|2e-09"},
        {"test,Time (min),Time (max)\na,1,2\n", "time (max)||lower|2\ntime (min)||lower|1"},
        {"test,Run 1 (ms),Run 2 (ms)\na,2,1\n", "time|s|lower|0.002\ntime|s|lower|0.001"},
        {"test,score,unit\na,2,ms/op\n", "score|s|lower|0.002"},
        {"test,mean,queue,unit\na,2,4,ms\n", "mean|s|lower|0.002\nqueue|||4"},
        {"test,Time (ms),Unit\na,2,parser\n", "time|s|lower|0.002"},
        {"test,time\na,FAIL\n", "time||lower|"},
        {"test,build (s),run (s)\na,1,2\n", "build|s|lower|1\nrun|s|lower|2"},
        {"test,run\na,1.5\n", "run|||1.5"},
        {"test,x,y\na,1,0\nb,1,0\nsum,5,0\n", "x|||1\ny|||0\nx|||1\ny|||0\nx|||5\ny|||0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(exported_columns("metric unit better value", cases[i][0]), cases[i][1]);
}

Test(csv, the_most_specific_column_is_the_order_and_a_clock_joins_its_date)
{
    expect_text(
        exported_columns("order time", "build,rev,date,time,test,value\ndebug,7,2024-01-02,12:30,a,1\n"),
        "7|2024-01-02T12:30:00Z");
}

Test(csv, dates_are_read_by_what_the_whole_column_shows)
{
    expect_text(exported_columns("time", "order,date,test,value\n1,01/02/2024,a,1\n2,13/02/2024,a,1\n"),
                "2024-02-01T00:00:00Z\n2024-02-13T00:00:00Z");
}

Test(csv, what_has_two_readings_asks_and_then_obeys)
{
    write_file("d.csv", "order,date,test,value\n1,01/02/2024,a,1\n");
    expect_refusal("benchtop export d.csv", "d.csv:2:3: ");
    expect_text(columns_of("time", "export d.csv --date-order mdy"), "2024-01-02T00:00:00Z");
    write_file("n.csv", "test;value\na;1.250\n");
    expect_refusal("benchtop export n.csv", "n.csv:2:3: \"1.250\" could be a fraction or thousands");
    expect_text(columns_of("value", "export n.csv --decimal comma"), "1250");
    expect_text(columns_of("value", "export n.csv --decimal point"), "1.25");
}

Test(csv, faults_are_reported_with_their_position)
{
    static const char *const cases[][2] = {
        {"name,value\nparse/big,fast\n",
         "run.csv:2:11: expected a number in column \"value\", found \"fast\""},
        {"test,value\na,1,5\n", "run.csv:2:5: the row has more fields"},
        {"test,value,unit\na,1,s\nb,2", "was the file cut off?"},
        {"test,value\n\"a,1\n", "run.csv:2:1: "},
        {"test,value\n", "no values below its header"},
        {"test,metric,value,unit\na,m,1,s\na,m,2,B\n", "run.csv:3:5: this value has the unit"},
        {"test,value\na,1.250\nb,\"1,30\"\n", "run.csv:2:3: \"1.250\" could be a fraction or thousands"},
        {"order,test,value\n1,a,100 ms\n2,a,850\n", "run.csv:3:5: this value has the unit \"\""},
        {"test,value,status\na,1,maybe\n", "run.csv:2:5: expected pass, fail"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("run.csv", cases[i][0]);
        expect_refusal("benchtop export run.csv", cases[i][1]);
    }
}

Test(csv, values_that_are_not_finite_are_left_out_and_counted)
{
    expect_text(exported_columns("value", "test,value\na,1\na,nan\na,#DIV/0!\n"), "1");
    expect_part(shell("benchtop export run.csv").err, "run.csv:3:3: left out 2 values");
}

Test(csv, another_encoding_has_to_be_named)
{
    write_file("run.csv", "test,value\ncaf\xe9,1\n");
    expect_refusal("benchtop export run.csv", "--encoding");
    expect_text(columns_of("test", "export run.csv --encoding windows-1252"), "café");
}
