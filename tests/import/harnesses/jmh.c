/* All data here is made up. */
#include "tests/support/tsv.h"

SUITE(jmh);

Test(jmh, parameters_mode_and_threads_name_a_test)
{
    write_file(
        "r",
        "[{\"benchmark\": \"a\", \"mode\": \"thrpt\", \"threads\": 4, \"params\": {\"n\": \"1\"},\n"
        "\"primaryMetric\": {\"score\": 2, \"scoreUnit\": \"ops/ms\", \"rawData\": [[1], [3, \"NaN\"]]}},\n"
        "{\"benchmark\": \"a\", \"mode\": \"avgt\", \"threads\": 1,\n"
        "\"primaryMetric\": {\"score\": 5, \"scoreUnit\": \"ms/op\"}}]");
    expect_text(columns_of("test metric better value statistic", "export r"),
                "a/mode=avgt|time|lower|0.005|mean\n"
                "a/n=1/mode=thrpt/threads=4|throughput|higher|1000|\n"
                "a/n=1/mode=thrpt/threads=4|throughput|higher|3000|");
}

Test(jmh, a_histogram_gives_its_mean)
{
    write_file("r", "[{\"benchmark\": \"a\", \"mode\": \"sample\", \"primaryMetric\": {\"score\": 2, "
                    "\"scoreUnit\": \"s/op\",\n"
                    "\"rawDataHistogram\": [[[[1, 3], [5, 1]], [[4, 2]]]]}}]");
    expect_text(columns_of("value", "export r"), "2\n"
                                                 "4");
}

Test(jmh, secondary_metrics_are_minor_but_for_allocation)
{
    write_file("r", "[{\"benchmark\": \"a\", \"primaryMetric\": {\"score\": 2, \"scoreUnit\": \"s/op\"}, "
                    "\"secondaryMetrics\": {\n"
                    "\"·gc.alloc.rate.norm\": {\"score\": 16, \"scoreUnit\": \"B/op\"},\n"
                    "\"gc.count\": {\"score\": 3, \"scoreUnit\": \"counts\"}}}]");
    expect_text(columns_of("metric standing value", "export r"), "gc_alloc_rate_norm||16\n"
                                                                 "gc_count|minor|3\n"
                                                                 "time|headline|2");
}

Test(jmh, a_metric_needs_its_unit)
{
    write_file("r", "[{\"benchmark\": \"a\", \"primaryMetric\":\n"
                    "{\"score\": 2}}]");
    expect_refusal("benchtop export r", "r:2:1: expected a metric");
}
