/* LNT's reports and schemas. */
#include "tests/support/tsv.h"

SUITE(lnt_reports);

Test(lnt_reports, all_versions_give_the_same_run)
{
    static const char *const reports[] = {
        "{\"format_version\": \"2\", \"machine\": {\"name\": \"m\", \"os\": \"Linux\"},"
        " \"run\": {\"llvm_project_revision\": \"7\", \"start_time\": \"2024-12-25T11:06:46\"},"
        " \"tests\": [{\"name\": \"a.b\", \"execution_time\": [2.5, 1.5], \"execution_status\": 1}]}",
        "{\"Machine\": {\"Name\": \"m\", \"Info\": {\"os\": \"Linux\"}},"
        " \"Run\": {\"Start Time\": \"2024-12-25 11:06:46\", \"Info\": {\"__report_version__\": \"1\", "
        "\"tag\": \"nts\", \"run_order\": \"7\"}},"
        " \"Tests\": [{\"Name\": \"nts.a.b.exec\", \"Data\": [2.5, 1.5]}, {\"Name\": "
        "\"nts.a.b.exec.status\", \"Data\": [1]}]}",
        "{\"Machine\": {\"Name\": \"m\", \"Info\": {\"os\": \"Linux\"}},"
        " \"Run\": {\"Start Time\": \"2024-12-25 11:06:46\", \"Info\": {\"tag\": \"nts\", \"run_order\": "
        "\"7\"}},"
        " \"Tests\": [{\"Name\": \"nts.a.b.exec\", \"Data\": [2.5]}, {\"Name\": \"nts.a.b.exec\", \"Data\": "
        "[1.5]},"
        " {\"Name\": \"nts.a.b.exec.status\", \"Data\": [1]}]}",
    };
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        write_file("r.json", reports[i]);
        expect_text(columns_of("machine order time test metric unit status value", "export r.json"),
                    "m|7|2024-12-25T11:06:46Z|a.b|execution_time|s|fail|2.5\n"
                    "m|7|2024-12-25T11:06:46Z|a.b|execution_time|s|fail|1.5");
        expect_part(columns_of("scope key value", "list parameters r.json"), "machine|os|Linux");
    }
}

Test(lnt_reports, the_text_form_has_a_sample_on_each_line)
{
    write_file("r12.txt", "a.b.exec 2\na.b.hash f00d\na.b.exec 3\nc.score 4\n");
    expect_text(columns_of("machine order test metric better hash value", "export r12.txt"),
                "default|r12|a.b|execution_time|lower|f00d|2\ndefault|r12|a.b|execution_time|lower|f00d|3\n"
                "default|r12|c|score|higher||4");
}

Test(lnt_reports, a_schema_applies_whether_it_comes_before_or_after)
{
    write_file("s.yaml", "format_version: '2'\nname: mine\nmetrics:\n- name: frobs\n  type: Real\n"
                         "  display_name: Frob rate\n  bigger_is_better: true\n  unit: ms\n"
                         "run_fields:\n- name: llvm_project_revision\n  order: true\n");
    write_file("r.json", "{\"machine\": {\"name\": \"m\"}, \"run\": {\"llvm_project_revision\": \"1\"}, "
                         "\"tests\": [{\"name\": \"a\", \"frobs\": 500}]}");
    output_of("benchtop --db 1.db import s.yaml && benchtop --db 1.db import r.json");
    output_of("benchtop --db 2.db import r.json && benchtop --db 2.db import s.yaml");
    expect_text(columns_of("title unit better", "list metrics --db 1.db"), "Frob rate|s|higher");
    expect_text(columns_of("title unit better", "list metrics --db 2.db"), "Frob rate|s|higher");
    expect_text(columns_of("value", "export --db 2.db"), "0.5");
}

Test(lnt_reports, another_suites_schema_leaves_built_in_metrics_alone)
{
    write_file("s.yaml", "format_version: '2'\nname: other\nmetrics:\n- name: execution_time\n  unit: ms\n  "
                         "bigger_is_better: true\n");
    write_file("1.txt", "a.exec 2\n");
    expect_text(columns_of("better value", "export s.yaml 1.txt"), "lower|2");
}

Test(lnt_reports, a_newer_schema_replaces_the_older_one_whole)
{
    write_file("old.yaml",
               "format_version: '2'\nname: mine\nmetrics:\n- name: a\n  display_name: Old\n- name: b\n");
    write_file("new.yaml", "format_version: '2'\nname: mine\nmetrics:\n- name: b\n  display_name: New\n");
    write_file("1.txt", "t.a 2\nt.b 3\n");
    expect_text(columns_of("title", "list metrics old.yaml new.yaml 1.txt"), "a\nNew");
}

Test(lnt_reports, an_order_that_is_a_number_stays_as_it_is_written)
{
    write_file("r.json",
               "{\"machine\": {\"name\": \"m\"}, \"run\": {\"llvm_project_revision\": 1.10}, \"tests\": []}");
    expect_text(columns_of("order", "list runs r.json"), "1.10");
}

Test(lnt_reports, a_property_list_is_refused_with_the_command_that_converts_it)
{
    write_file("my run.plist",
               "<?xml version=\"1.0\"?>\n<plist "
               "version=\"1.0\"><dict><key>Machine</key><dict/><key>Run</key><dict/></dict></plist>\n");
    expect_refusal("benchtop import 'my run.plist'", "lnt convert --to json 'my run.plist'");
}

Test(lnt_reports, a_bare_nan_loses_only_that_value)
{
    write_file("r.json", "{\"machine\": {\"name\": \"m\"}, \"run\": {\"llvm_project_revision\": \"1\"},\n"
                         "\"tests\": [{\"name\": \"NaN\", \"execution_time\": [1, NaN, -Infinity, 2]}]}");
    expect_text(columns_of("test value", "export r.json"), "NaN|1\nNaN|2");
    expect_part(shell("benchtop export r.json").err, "left out 2 values");
}

Test(lnt_reports, a_value_of_the_wrong_kind_is_pointed_at)
{
    write_file("r.json", "{\"machine\": {\"name\": \"m\"}, \"run\": {\"llvm_project_revision\": \"1\"},\n"
                         "\"tests\": [{\"name\": \"a\",\n\"execution_time\": [1, \"fast\"]}]}");
    expect_refusal("benchtop import r.json", "r.json:3:23: expected");
}
