/* What `export` writes, `import` reads back whole. */
#include "tests/support/tsv.h"

SUITE(round_trip);

Test(round_trip, every_column_comes_back_as_it_was_written)
{
    const char *file =
        "machine,order,run,time,test,metric,unit,better,exact,status,hash,value,statistic,n,stddev,standing,"
        "commit_time\n"
        "m,1,1,2024-12-25T11:06:46Z,\" padded \",time,s,lower,false,pass,f00d,0.30000000000000004,,,,,\n"
        "m,1,1,2024-12-25T11:06:46Z,'=1+1,size,B,lower,true,xfail,,4096,,,,minor,\n"
        "m,1,1,2024-12-25T11:06:46Z,\"a,\"\"b\"\"\nc\",frobs,widgets,higher,false,pass,,1e-300,,,,,\n"
        "m,1,1,2024-12-25T11:06:46Z,broken,time,s,lower,false,fail,,,,,,,\n"
        "m,1,1,2024-12-25T11:06:46Z,later,time,s,lower,false,skip,,,,,,,\n"
        "m,1,2,,total,time,s,lower,false,pass,,2.5,mean,10,0.25,,\n"
        "m,1,3,,total,time,s,lower,false,pass,,2.5,mean,10,0.25,,\n"
        "m,2,1,,,,,,,,,,,,,,\n"
        "漢字,1,1,,total,time,s,lower,false,pass,,-1,,,,,\n";
    write_file("in.csv", file);
    expect_text(output_of("benchtop import in.csv && benchtop export"), file);
    expect_text(output_of("benchtop export --format tsv | benchtop export -"), file);
}

Test(round_trip, the_samples_survive_and_give_the_same_verdicts)
{
    output_of("benchtop --db a.db import \"$SAMPLES\"/nightly/gcc-O2 \"$SAMPLES\"/spec2006"
              " && benchtop --db a.db export -o a.csv && benchtop --db b.db import a.csv"
              " && benchtop --db b.db export | cmp - a.csv");
    const char *columns = "machine against test metric verdict reference current";
    expect_text(columns_of(columns, "report --db b.db"), columns_of(columns, "report --db a.db"));
}

Test(round_trip, an_export_adds_nothing_to_the_cache_that_it_came_from)
{
    output_of("benchtop import \"$SAMPLES\"/nightly/gcc-O2 && benchtop export -o all.csv");
    expect_text(columns_of("runs known_runs", "import all.csv"), "0|40");
}
