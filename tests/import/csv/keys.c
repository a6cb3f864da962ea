/* Which rows of a table are samples of one test. */
#include "tests/support/tsv.h"

SUITE(csv_keys);

#define CASES "$TESTS/cases/tables/"

static const char *exported_columns(const char *columns, const char *text)
{
    write_file("run.csv", text);
    return columns_of(columns, "export run.csv");
}

/* Imports the table, and lists each test with its number of samples. */
static const char *sample_counts(const char *text, const char *flags)
{
    write_file("run.csv", text);
    return columns_of("test n",
                      arena_printf(&scratch,
                                   "sql 'select test, count(*) n from samples where metric = (select "
                                   "max(metric) from samples) group by test order by test' run.csv %s",
                                   flags));
}

Test(csv_keys, a_slowdown_at_one_thread_count_is_not_hidden_by_the_others)
{
    static const struct {
        const char *file;
        double change_pct;
    } cases[] = {{"wide-threads.csv", 100 * (333.9 / 109.2 - 1)},
                 {"long-threads.csv", 100 * (330.3 / 110.1 - 1)}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct tsv report =
            tsv_parse(output_of("benchtop report --format tsv " CASES "%s", cases[i].file));
        expect_text(tsv_row(&report, 0, "test verdict"), "sort threads=8|regressed");
        expect_near(tsv_number(&report, 0, "change_pct"), cases[i].change_pct);
        expect_text(tsv_text(&report, 1, "verdict"), "unchanged");
    }
}

Test(csv_keys, a_size_that_tells_rows_apart_is_a_parameter_to_compare_by)
{
    expect_text(columns_of("test metric value", "export " CASES "csv-numeric-parameter.csv"),
                "sort size=10|time|0.0001\nsort size=1000|time|0.015\nsort size=100000|time|2.4");
    expect_text(columns_of("order against current", "compare --by size " CASES "csv-numeric-parameter.csv"),
                "size=1000|size=10|0.015\nsize=100000|size=10|2.4");
}

Test(csv_keys, parameters_are_found_by_title_or_by_their_cells)
{
    static const char *const cases[][2] = {
        {"name,cache,time_ms\nget,hot,1\nget,cold,9\nput,hot,2\n",
         "get cache=cold|1\nget cache=hot|1\nput cache=hot|1"},
        {"name,time_ms,cache\nget,1,hot\nget,9,cold\n", "get cache=cold|1\nget cache=hot|1"},
        {"name,n,time_ms\nsort,137,1\nsort,9001,70\n", "sort n=137|1\nsort n=9001|1"},
        {"name,n,time\nfib,28,5\nfib,29,8\n", "fib n=28|1\nfib n=29|1"},
        {"rev,name,threads,time\n1,a,8,5\n2,a,18,2\n", "a threads=18|1\na threads=8|1"},
        {"name,n,time\na,\"1,000\",5\na,10,2\n", "a n=10|1\na n=1000|1"},
        {"name,fanout,time_ms\ntree,16,1\ntree,256,3\n", "tree fanout=16|1\ntree fanout=256|1"},
        {"name,k,time_ms\na,17,1\na,33,2\nb,17,3\nb,33,4\n", "a k=17|1\na k=33|1\nb k=17|1\nb k=33|1"},
        {"name,python,time_ms\nloop,3.1,2\nloop,3.10,1\n", "loop python=3.1|1\nloop python=3.10|1"},
        {"name,Block size (KiB),MB/s\nread,4,90\nread,64,700\n", "read block_size=4|1\nread block_size=64|1"},
        {"name,threads,size,time_ms\na,1,10,1\na,1,20,2\na,2,10,3\n",
         "a size=10 threads=1|1\na size=10 threads=2|1\na size=20 threads=1|1"},
        {"rev,name,threads,time_ms\n1,sort,1,800\n2,sort,8,330\n", "sort threads=1|1\nsort threads=8|1"},
        {"name,hash,time_ms\nsum,md5,1\nsum,crc,2\n", "sum hash=crc|1\nsum hash=md5|1"},
        {"test,value,unit,workers\na,1.2,s,1\na,300,ms,4\n", "a workers=1|1\na workers=4|1"},
        {"run,name,threads,time_ms\n1,a,1,8\n2,a,1,8\n3,a,4,2\n", "a threads=1|2\na threads=4|1"},
        {"name;size;time_ms\na;1000,0;1,5\na;1000;1,6\na;0,5;2\n", "a size=0.5|1\na size=1000|2"},
        {"Benchmark,Mode,Threads,Samples,Score,Unit,Param: "
         "n\nf,avgt,1,5,10,ns/op,10\nf,avgt,1,5,90,ns/op,99\n",
         "f n=10|1\nf n=99|1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(sample_counts(cases[i][0], ""), cases[i][1]);
}

Test(csv_keys, counters_and_measurements_do_not_split_a_test)
{
    static const char *const files[] = {
        "name,trial,time_ms\nsort,1,5\nsort,2,6\nsort,3,5\n",
        "name,Run #,seed,time_ms\nsort,1,42,5\nsort,2,7,6\nsort,3,99,5\n",
        ",name,time_ms\n0,sort,5\n1,sort,6\n2,sort,5\n",
        "name,iterations,time_ms\nsort,48213,5\nsort,51877,6\nsort,47090,5\n",
        "name,memory_kb,time_ms\nsort,1021,5\nsort,4388,6\nsort,2046,5\n",
        "name,swaps,time_ms\nsort,10221,5\nsort,10387,6\nsort,9963,5\n",
        "name,rep,swaps,time_ms\nsort,1,1221,5\nsort,2,3387,6\nsort,3,763,5\n",
        "name,a,b,c\nsort,0.51,0.01,0.57\nsort,0.62,0.02,0.69\nsort,0.55,0.04,0.6\n",
        "name,time_ms,retries\nsort,5,0\nsort,6,0\nsort,5,1\n",
        "name,time_ms,comment\nsort,5,\nsort,6,fan was loud\nsort,5,\n",
        "name,timestamp,time_ms\nsort,2024-01-02 10:00,5\nsort,2024-01-02 10:01,6\nsort,2024-01-02 10:02,5\n",
        "name,time,latency_ms\nsort,10:00:01,5\nsort,10:00:02,6\nsort,10:00:03,5\n",
        "test,value,temperature\nsort,5,41.5\nsort,6,63.25\nsort,5,70\n",
        "name,threads,time_ms\nsort,4,5\nsort,4,6\nsort,4,5\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        expect_text(sample_counts(files[i], ""), "sort|3");
}

Test(csv_keys, an_unclear_column_is_refused_until_the_user_decides)
{
    static const char file[] = "name,q,time_ms\nsort,1,5\nsort,2,6\nsort,3,7\n";
    write_file("run.csv", file);
    expect_refusal("benchtop export run.csv",
                   "run.csv:1:6: the column \"q\" differs between the rows of one test; "
                   "say --key q if it is a parameter, or --no-key q");
    expect_text(sample_counts(file, "--key Q"), "sort q=1|1\nsort q=2|1\nsort q=3|1");
    expect_text(sample_counts(file, "--no-key q"), "sort|3");
    expect_text(columns_of("metric", "export run.csv --no-key q"), "time\ntime\ntime");
    write_file("memory.csv", "name,memory\nsort,128\nsort,256\n");
    expect_text(columns_of("metric", "export memory.csv --no-key memory"), "memory\nmemory");
    expect_refusal("benchtop export run.csv --key z", "--key names \"z\", but the table has no such column");
}

Test(csv_keys, a_title_does_not_outweigh_cells_that_contradict_it)
{
    static const char *const cases[][2] = {
        {"name,time_ms,np\nsort,800,1\nsort,400,2\nsort,100,8\n", "--key np "},
        {"name,time_ms,nnz\nspmv,5.1,10423\nspmv,530.2,1203377\n", "--key nnz "},
        {"name,memory_mb,time_ms\nf,128,812.2\nf,256,401.3\ng,128,412.2\ng,256,201.3\n", "--key memory_mb "},
        {"name,delay_ms,latency_ms\nrpc,0,1.2\nrpc,50,52.9\n", "--key delay_ms "},
        {"name,error_rate,time_ms\nbloom,0.1,15.2\nbloom,0.001,44.9\n", "--key error_rate "},
        {"name,iter,time_ms\nmandel,100,1.2\nmandel,1000,11.3\n", "--key iter "},
        {"name,index,time_ms\nq,btree,1.2\nq,none,111.3\n", "--key index "},
        {"id,engine,time_ms\n1,pg,100.1\n2,pg,10.3\n1,my,155.5\n2,my,12.5\n", "--key id "},
        {"name,game_number,time_ms\na,1,5\na,3,6\nb,1,5\nb,3,7\n", "--key game_number "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("run.csv", cases[i][0]);
        expect_refusal("benchtop export run.csv", cases[i][1]);
    }
}

Test(csv_keys, stated_keys_hold_even_where_they_tell_nothing_apart)
{
    expect_text(sample_counts("name,threads,version,time_ms\nsort,4,2,5\n", "--key threads --key version"),
                "sort threads=4 version=2|1");
    expect_text(sample_counts("a,b\n1,5.5\n2,6.5\n", "--key a"), "a=1|1\na=2|1");
}

Test(csv_keys, a_table_needs_no_column_called_name)
{
    expect_text(columns_of("test metric value", "export " CASES "csv-no-name-column.csv"),
                "threads=1|latency|0.008\nthreads=2|latency|0.0045");
    expect_text(
        sample_counts("input,n,algorithm,seconds\ntest,5,heap,1\ntest,50,heap,2\nreal,5,heap,3\n", ""),
        "heap input=real n=5|1\nheap input=test n=5|1\nheap input=test n=50|1");
    expect_text(exported_columns("order test value", "commit,time (s)\nabc1234,2\nfed4321,3\n"),
                "abc1234|benchmark|2\nfed4321|benchmark|3");
    expect_text(sample_counts("Time, by thread count\nthreads,time_ms\n1,n/a\n2,5\n", ""), "threads=2|1");
    expect_text(exported_columns("test metric", "n,batch,copy\n400,7,4\n2000,13,7\n"),
                "n=400|batch\nn=400|copy\nn=2000|batch\nn=2000|copy");
    write_file("people.csv", "city,inhabitants\nBern,134000\n");
    expect_refusal("benchtop export people.csv", "--key COLUMN");
}

Test(csv_keys, commits_are_orders_whatever_their_column_is_called)
{
    expect_text(columns_of("order value", "export " CASES "hashcol.csv"),
                "abc1234|0.1\nabc1235|0.101\nabc1236|0.3");
    expect_text(exported_columns("order test", "tree,author,name,time_ms\n9fe21aa,x,a,1\n07bc331,y,a,2\n"),
                "9fe21aa|a\n07bc331|a");
    expect_text(exported_columns("order test", "Git SHA,name,time_ms\n9fe21aa,a,1\n"), "9fe21aa|a");
    expect_text(exported_columns("order test", "when,name,time_ms\n2024-03-01,a,1\n2024-03-02,a,2\n"),
                "2024-03-01|a\n2024-03-02|a");
    expect_text(exported_columns("order hash", "name,hash,time_ms\na,9fe21aa,1\nb,07bc331,2\n"),
                "run|9fe21aa\nrun|07bc331");
}

Test(csv_keys, hashes_of_digits_sort_by_date_and_build_numbers_by_number)
{
    expect_text(columns_of("order change_pct", "report " CASES "digit-hash.csv"), "1234567|400");
    expect_text(
        exported_columns("order", "commit,date,test,value\ne829941,2024-01-01,a,1\ne104377,2024-01-02,a,1\n"),
        "e829941\ne104377");
    expect_text(
        exported_columns("order", "build,date,test,value\n1302871,2024-01-01,a,1\n1299044,2024-01-02,a,1\n"),
        "1299044\n1302871");
    expect_text(exported_columns("order", "build,test,value\n9912345678,a,1\n8812345678,a,1\n"),
                "8812345678\n9912345678");
}

Test(csv_keys, a_column_that_describes_the_run_is_its_parameter)
{
    write_file("run.csv", "rev,compiler,name,time_ms\n1,gcc,a,1\n2,clang,a,2\n");
    expect_text(columns_of("order key value", "list parameters run.csv"), "1|compiler|gcc\n2|compiler|clang");
    expect_text(columns_of("test", "export run.csv"), "a\na");
}

Test(csv_keys, a_result_that_was_not_correct_has_failed)
{
    expect_text(exported_columns("test status", "name,time_ms,correct\na,1,true\nb,1,true\nb,1,False\n"),
                "a|pass\nb|fail\nb|fail");
    expect_text(exported_columns("test status", "name,time_ms,result\na,1,true\nb,1,false\n"),
                "a|pass\nb|pass");
}

Test(csv_keys, a_table_in_which_every_test_failed_needs_no_numbers)
{
    expect_text(exported_columns("test metric status", "name,time (ms),status\na,,fail\nb,,fail\n"),
                "a|time|fail\nb|time|fail");
    write_file("empty.csv", "name,time (ms),status\na,,\nb,,\n");
    expect_part(shell("benchtop import empty.csv").err, "no other column of numbers");
}

Test(csv_keys, before_and_after_are_compared)
{
    expect_text(columns_of("test reference current", "report " CASES "before-after.csv"),
                "sort|0.1|0.3\nparse|0.02|0.02");
    write_file("pr.csv",
               "name,new_time,old_time,new_memory,old_memory,speedup\nemit,3,2,10,10,0.67x slower\n");
    expect_text(columns_of("metric reference current", "report pr.csv"), "time|2|3\nmemory|10|10");
    expect_text(exported_columns("order metric value", "name,v1.9 (s),v1.10 (s)\na,2,3\n"),
                "v1.9|time|2\nv1.10|time|3");
    expect_text(exported_columns("order metric", "name,heap_before,heap_after,time_ms\na,1,2,3\n"),
                "run|heap_after\nrun|heap_before\nrun|time");
    expect_text(exported_columns("order metric", "name,old_gen_mb,new_gen_mb\na,100,10\n"),
                "run|new_gen\nrun|old_gen");
}
