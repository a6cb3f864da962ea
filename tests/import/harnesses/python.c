/* All data here is made up. */
#include "tests/support/tsv.h"

SUITE(python_harnesses);

Test(python_harnesses, pytest_keeps_samples)
{
    write_file("r", "{\"machine_info\": {\"node\": \"h\", \"cpu\": {\"brand_raw\": \"P\"}}, \"commit_info\": "
                    "{\"id\": \"f00d\", \"dirty\": false},\n"
                    "\"datetime\": \"2024-12-25T11:06:46.5\", \"benchmarks\": [\n"
                    "{\"fullname\": \"t.py::a\", \"stats\": {\"data\": [2, 1]}}]}");
    expect_text(columns_of("machine order time test metric value", "export r"),
                "h|f00d|2024-12-25T11:06:46Z|t.py::a|time|2\n"
                "h|f00d|2024-12-25T11:06:46Z|t.py::a|time|1");
    expect_part(columns_of("scope key value", "list parameters r"), "machine|cpu|P");
}

Test(python_harnesses, pytest_without_samples_is_a_summary)
{
    write_file("r", "{\"machine_info\": {\"node\": \"h\", \"cpu\": {\"brand_raw\": \"P\"}}, \"commit_info\": "
                    "{\"id\": \"unversioned\"},\n"
                    "\"datetime\": \"2024-12-25T11:06:46.5\", \"benchmarks\": [\n"
                    "{\"fullname\": \"t.py::a\", \"stats\": {\"median\": 2, \"mean\": 3, \"stddev\": 1, "
                    "\"rounds\": 9}}]}");
    expect_text(columns_of("order metric value statistic n stddev", "export r"), "r|mean_time|3|mean|9|1\n"
                                                                                 "r|time|2|median|9|1");
}

Test(python_harnesses, pytest_does_not_name_a_dirty_tree_by_its_commit)
{
    write_file("r", "{\"machine_info\": {\"node\": \"h\", \"cpu\": {\"brand_raw\": \"P\"}}, \"commit_info\": "
                    "{\"id\": \"f00d\", \"dirty\": true},\n"
                    "\"datetime\": \"2024-12-25T11:06:46.5\", \"benchmarks\": [\n"
                    "{\"fullname\": \"t.py::a\", \"stats\": {\"data\": [2]}}]}");
    expect_text(columns_of("order", "export r"), "r");
    expect_part(columns_of("scope key value", "list parameters r"), "run|commit|f00d");
}

Test(python_harnesses, pytest_needs_statistics)
{
    write_file("r",
               "{\"machine_info\": {\"node\": \"h\", \"cpu\": {\"brand_raw\": \"P\"}}, \"commit_info\": {},\n"
               "\"datetime\": \"2024-12-25T11:06:46.5\", \"benchmarks\": [\n"
               "{\"fullname\": \"t.py::a\", \"stats\": {}}]}");
    expect_refusal("benchtop export r", "r:3:34: expected \"stats\"");
}

Test(python_harnesses, pyperf_looks_outwards_for_metadata)
{
    write_file("r",
               "{\"version\": \"1.0\", \"metadata\": {\"name\": \"a\", \"hostname\": \"h\", \"commit_id\": "
               "\"f00d\"}, \"benchmarks\": [\n"
               "{\"runs\": [{\"warmups\": [[1, 9]]}, {\"values\": [2]}, {\"values\": [1]}]},\n"
               "{\"metadata\": {\"name\": \"b\", \"unit\": \"byte\"}, \"runs\": [{\"samples\": [64]}]}]}");
    expect_text(columns_of("machine order test metric unit value", "export r"), "h|f00d|a|time|s|2\n"
                                                                                "h|f00d|a|time|s|1\n"
                                                                                "h|f00d|b|bytes|B|64");
}

Test(python_harnesses, pyperf_needs_a_name)
{
    write_file("r", "{\"version\": \"1.0\", \"benchmarks\": [\n"
                    "{\"runs\": []}]}");
    expect_refusal("benchtop export r", "r:2:1: expected a benchmark");
}
