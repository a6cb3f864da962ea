/* Deviations, bounds, counts and totals are neither metrics nor tests. */
#include "tests/support/tsv.h"

SUITE(csv_statistics);

#define CASES "$TESTS/cases/tables/"

static const char *exported_columns(const char *columns, const char *text)
{
    write_file("run.csv", text);
    return columns_of(columns, "export run.csv");
}

Test(csv_statistics, a_wider_spread_is_no_regression)
{
    expect_text(columns_of("against metric verdict n_current", "report " CASES "wide-stddev.csv"),
                "previous|mean|unchanged|20\nbaseline|mean|unchanged|20");
    const struct tsv tsv = tsv_parse(output_of("benchtop compare --format tsv " CASES
                                               "haskell-criterion-a.csv " CASES "haskell-criterion-b.csv"));
    cr_expect_eq(tsv.rows.count, 1);
    expect_text(tsv_row(&tsv, 0, "test metric verdict"), "fib/20|mean|regressed");
    expect_near(tsv_number(&tsv, 0, "change_pct"), 300);
}

Test(csv_statistics, they_belong_to_the_value_beside_them)
{
    static const char *const cases[][2] = {
        {"name,time (s),std (ms),runs\na,2,250,5\n", "time|2|mean|5|0.25"},
        {"name,median,sd,samples\na,2,1,7\n", "median|2|median|7|1"},
        {"name,mean,Std. Dev. (%)\na,200,5\n", "mean|200|mean||10"},
        {"name,cpu_mean,cpu_std,gpu_mean,gpu_std\na,4,1,8,2\n", "cpu_mean|4|mean||1\ngpu_mean|8|mean||2"},
        {"name,mean,stddev,memory,stddev\na,4,1,8,2\n", "mean|4|mean||1\nmemory|8|mean||2"},
        {"name,avg,ci95_low,ci95_high,variance,cv,iterations\na,4,3,5,1,0.25,900\n", "avg|4|||"},
        {"name,Score,Score Error (99.9%)\na,4,1\n", "score|4|||"},
        {"name,total_time,average_time,count\na,40,4,10\n", "average_time|4|mean|10|"},
        {"name,n,mean,std\na,1000000,4,1\n", "mean|4|mean||1"},
        {"name,time\na_mean,4\na_stddev,1\n", "time|4|||"},
        {"name,Run 1,Run 2,Average,Max\na,1,3,2,3\n", "value|1|||\nvalue|3|||"},
        {"test,value,stddev,n\na,4,1,3\n", "value|4|mean|3|1"},
        {"test,metric,value\na,mean,4\na,stddev,1\na,n,3\n", "mean|4|||"},
        {"name,trial,mean,stddev\na,1,4,1\na,2,5,1\n", "mean|4|||\nmean|5|||"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(exported_columns("metric value statistic n stddev", cases[i][0]), cases[i][1]);
}

Test(csv_statistics, titles_that_only_look_like_them_stay_metrics)
{
    static const char *const cases[][2] = {
        {"name,sort_ms,std_sort_ms\na,1,2\n", "sort|\nstd_sort|"},
        {"name,time,error\na,1,2\n", "error|\ntime|"},
        {"name,time,max_rss,alloc_count\na,1,2,3\n", "alloc_count|\nmax_rss|\ntime|"},
        {"name,parse (s),emit (s),total (s)\na,1,2,7\n", "emit|\nparse|\ntotal|"},
        {"name,parse (s),emit (s),total (s)\na,1,2,3\n", "emit|\nparse|\ntotal|minor"},
        {"name,mine_ms,std_ms,boost_ms\na,3,2,1\n", "boost|\nmine|\nstd|"},
        {"name,time\nstats_mean,4\nstats_stddev,9\n", "time|\ntime|"},
        {"name,count\na,1\n", "count|"},
        {"name,mean,p99\na,1,2\n", "mean|\np99|"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(exported_columns("metric standing", cases[i][0]), cases[i][1]);
}

Test(csv_statistics, a_total_that_outgrows_its_parts_is_compared)
{
    write_file("a.csv", "name,read_ms,write_ms,total_ms\na,1,2,3\n");
    write_file("b.csv", "name,read_ms,write_ms,total_ms\na,1,2,30\n");
    cr_expect_eq(shell("benchtop compare a.csv b.csv --fail-on regressed").status, 1);
}

Test(csv_statistics, min_is_a_minimum_beside_other_statistics_and_else_minutes)
{
    expect_text(exported_columns("metric unit value standing", "rev,name,Latency (min),mean\n1,a,3,5\n"),
                "latency (min)||3|minor\nmean||5|");
    expect_text(exported_columns("metric value standing", "name,Time (min),Time (avg),Time (max)\na,3,5,9\n"),
                "time (avg)|5|\ntime (max)|9|minor\ntime (min)|3|minor");
    expect_text(exported_columns("metric unit value", "name,Build (min),Avg memory (B)\na,3,5\n"),
                "avg memory|B|5\nbuild|s|180");
}

Test(csv_statistics, summary_rows_are_no_tests)
{
    expect_text(columns_of("order test", "export " CASES "average.csv"), "1|a\n1|b\n2|a\n2|b\n2|c");
    static const char *const files[] = {
        "name,time\nTOTAL,10\na,2\nb,8\n",
        "name,time\na,2\nMean:,5\nb,8\nMax,8\nGeometric mean,4\n",
        "name,time\na,2 s\nb,8000 ms\nAverage (all),5 s\n",
        "rev,name,time\n1,a,2\n1,b,8\n,Total,99\n",
        "name,run,time\na,1,2\na,avg,2\nb,1,8\nb,avg,8\n",
        "| name | time |\n|-|-|\n| a | 2 |\n| b | 8 |\n| **Total** | **10** |\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        expect_text(exported_columns("test value", files[i]), "a|2\nb|8");
    expect_text(
        exported_columns("test",
                         "name,phase,time\na,parse,1\na,emit,2\na,total,3\nb,parse,4\nb,emit,5\nb,total,9\n"),
        "a phase=emit\na phase=parse\nb phase=emit\nb phase=parse");
    expect_text(exported_columns("test", "name,time\na,1\nb,2\nSubtotal,3\nc,4\nd,5\nSubtotal,9\n"),
                "a\nb\nc\nd");
}

Test(csv_statistics, a_benchmark_may_be_called_sum_or_average)
{
    expect_text(
        exported_columns("test", "name,time\nsort,20\ndot,40\nsum,3.1\nmean,30\nmax,40\naverage,3.3\n"),
        "average\ndot\nmax\nmean\nsort\nsum");
    expect_text(exported_columns("test", "name,time\ntotal,20\n"), "total");
    expect_text(exported_columns("test", "name,time\na,5\nb,50\nsum,5\n"), "a\nb\nsum");
    expect_text(exported_columns("test status", "name,time\ntotal,FAIL\nb,5\nc,7\n"),
                "b|pass\nc|pass\ntotal|fail");
    expect_text(exported_columns("test metric", "name,metric,value\na,latency,5\nb,iterations,3\n"),
                "a|latency\nb|iterations");
}

Test(csv_statistics, a_column_that_is_stored_nowhere_is_named)
{
    static const char *const cases[][2] = {
        {"name,time,count\na,5,100\n", "no metrics: count"},
        {"name,metric,value,min\na,time,5,3\na,mem,50,30\n", "\"min\" is not used"},
        {"name,time,latency\na,10:00:01,5\n", "\"time\" is taken for the time of day"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("run.csv", cases[i][0]);
        expect_part(shell("benchtop export run.csv").err, cases[i][1]);
    }
}
