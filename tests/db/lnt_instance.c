/* Importing the SQLite database of an LNT instance. */
#include <sqlite3.h>

#include "tests/support/database.h"
#include "tests/support/tsv.h"

SUITE(lnt_instance);

/* A made-up instance. The second suite has no JSON schema, two order fields, and names that need quotes. */
static const char instance[] =
    "BEGIN; CREATE TABLE TestSuite (ID INTEGER PRIMARY KEY, Name, DBKeyName);"
    "INSERT INTO TestSuite VALUES (1, 'nts', 'NT'), (2, 'odd', 'o\"; --');"
    "CREATE TABLE SampleType (ID INTEGER PRIMARY KEY, Name);"
    "INSERT INTO SampleType VALUES (1, 'Real'), (2, 'Status'), (3, 'Hash');"
    "CREATE TABLE TestSuiteSampleFields (ID INTEGER PRIMARY KEY, TestSuiteID, Name, Type, status_field, "
    "bigger_is_better);"
    "INSERT INTO TestSuiteSampleFields VALUES (1, 1, 'execution_status', 2, NULL, NULL),"
    " (2, 1, 'execution_time', 1, 1, NULL), (3, 1, 'hash', 3, NULL, NULL), (4, 1, 'lag', 1, NULL, 0),"
    " (5, 2, 'run_status', 2, NULL, 0), (6, 2, 'a \"b\"', 1, 5, 1), (7, 2, 'tag', 3, NULL, 0);"
    "CREATE TABLE TestSuiteJSONSchemas (TestSuiteName, JSONSchema);"
    "INSERT INTO TestSuiteJSONSchemas VALUES ('nts', CAST('{\"name\": \"nts\", \"metrics\": "
    "[{\"name\": \"lag\", \"display_name\": \"Input Lag\", \"unit\": \"ms\"}]}' AS BLOB));"
    "CREATE TABLE TestSuiteMachineFields (TestSuiteID, Name); INSERT INTO TestSuiteMachineFields VALUES (1, "
    "'os');"
    "CREATE TABLE TestSuiteRunFields (TestSuiteID, Name); INSERT INTO TestSuiteRunFields VALUES (2, "
    "'select');"
    "CREATE TABLE TestSuiteOrderFields (ID INTEGER PRIMARY KEY, TestSuiteID, Name, Ordinal);"
    "INSERT INTO TestSuiteOrderFields VALUES (1, 1, 'llvm_project_revision', 0), (2, 2, 'minor', 1), "
    "(3, 2, 'major', 0);"

    "CREATE TABLE NT_Machine (ID, Name, Parameters, os);"
    "INSERT INTO NT_Machine VALUES (1, 'box', CAST('[[\"cores\", 8]]' AS BLOB), 'Linux');"
    "CREATE TABLE NT_Order (ID, llvm_project_revision); INSERT INTO NT_Order VALUES (1, '10'), (2, '9');"
    "CREATE TABLE NT_Run (ID, MachineID, OrderID, StartTime, EndTime, Parameters);"
    "INSERT INTO NT_Run VALUES (2, 1, 1, '2024-01-02 03:04:05.000000', '2024-01-02 04:00:00.000000', '[]'),"
    " (4, 1, 2, '2024-01-01 00:00:00.000000', NULL, NULL);"
    "CREATE TABLE NT_Test (ID, Name); INSERT INTO NT_Test VALUES (1, 'sort'), (2, 'parse');"
    "CREATE TABLE NT_Sample (lag, hash, execution_time, execution_status, TestID, RunID, ID);"
    "INSERT INTO NT_Sample VALUES (NULL, NULL, 1.5, NULL, 1, 2, 3), (250, 'f00d', 2, 0, 1, 2, 1),"
    " (NULL, NULL, 3, 2, 1, 4, 2), (NULL, NULL, NULL, 1, 2, 2, 4), (NULL, NULL, 99, 0, 1, 3, 5);"

    "CREATE TABLE 'o\"; --_Machine' (ID, Name, Parameters); INSERT INTO 'o\"; --_Machine' VALUES (1, 'odd', "
    "'[]');"
    "CREATE TABLE 'o\"; --_Order' (ID, minor, major); INSERT INTO 'o\"; --_Order' VALUES (1, '2', '7');"
    "CREATE TABLE 'o\"; --_Run' (ID, MachineID, OrderID, StartTime, EndTime, Parameters, 'select');"
    "INSERT INTO 'o\"; --_Run' VALUES (1, 1, 1, NULL, NULL, '[]', 'all');"
    "CREATE TABLE 'o\"; --_Test' (ID, Name); INSERT INTO 'o\"; --_Test' VALUES (1, 't');"
    "CREATE TABLE 'o\"; --_Sample' (ID, RunID, TestID, run_status, 'a \"b\"', tag);"
    "INSERT INTO 'o\"; --_Sample' VALUES (1, 1, 1, 1, 6, 'x'); COMMIT";

Test(lnt_instance, all_suites_are_read_with_their_schemas_and_status_links)
{
    sql_on("lnt.db", instance);
    expect_text(
        columns_of("order time test metric unit better status hash value", "export lnt.db --machine box"),
        "9|2024-01-01T00:00:00Z|sort|execution_time|s|lower|xfail||3\n"
        "10|2024-01-02T03:04:05Z|parse|execution_time|s|lower|fail||\n"
        "10|2024-01-02T03:04:05Z|sort|execution_time|s|lower|pass|f00d|2\n"
        "10|2024-01-02T03:04:05Z|sort|execution_time|s|lower|pass|f00d|1.5\n"
        "10|2024-01-02T03:04:05Z|sort|lag|s|lower|pass|f00d|0.25");
    expect_text(columns_of("title", "list metrics lnt.db --machine box"), "Execution Time\nInput Lag");
    expect_text(columns_of("order better status value", "export lnt.db --machine odd"), "7, 2|higher|fail|6");
    expect_text(columns_of("key value", "list parameters lnt.db --order 10 --machine box"),
                "cores|8\nos|Linux\nend_time|2024-01-02T04:00:00Z");
    expect_text(columns_of("key value", "list parameters lnt.db --machine odd"), "select|all");
    expect_part(shell("benchtop import lnt.db").err, "odd: left out the field \"tag\"");
}

Test(lnt_instance, a_run_is_the_same_as_its_report)
{
    sql_on("lnt.db", instance);
    write_file("r.json", "{\"machine\": {\"name\": \"box\"}, \"run\": {\"llvm_project_revision\": \"10\","
                         "\"start_time\": \"2024-01-02 03:04:05\"}, \"tests\": [{\"name\": \"parse\","
                         "\"execution_status\": 1}, {\"name\": \"sort\", \"hash\": \"f00d\", \"lag\": 250,"
                         "\"execution_time\": [2, 1.5]}]}");
    expect_text(columns_of("runs known_runs", "import --db c.db r.json lnt.db"), "3|1");
    output_of("cp c.db before.db && benchtop import --db c.db lnt.db && cmp c.db before.db");
}

Test(lnt_instance, a_metric_that_was_exported_under_an_alias_gets_its_name_back)
{
    sql_on("lnt.db", instance);
    sql_on("lnt.db",
           "UPDATE NT_Run SET Parameters = '[[\"benchtop_metrics\", [{\"field\": \"execution_time\", "
           "\"suffix\": \"\", \"metric\": \"cpu\", \"unit\": \"s\"}]]]'");
    expect_text(columns_of("metric value", "export lnt.db --order 9"), "cpu|3");
}

Test(lnt_instance, in_its_folder_only_the_database_counts)
{
    output_of("mkdir -p i/data i/lnt_tmp && : >i/lnt.cfg && cp \"$SAMPLES\"/nightly/gcc-O2/2025-04-07.json "
              "i/lnt_tmp");
    sql_on("i/data/lnt.db", instance);
    sql_on("i/data/lnt.db", "PRAGMA journal_mode = WAL");
    const char *before = output_of("cksum i/data/*");
    expect_text(columns_of("machine", "list machines ./i"), "box\nodd");
    expect_text(output_of("tar czf - i | benchtop export -"), output_of("benchtop export i/data/lnt.db"));
    expect_text(output_of("cksum i/data/*"), before);
}

Test(lnt_instance, what_a_running_server_has_only_logged_counts_too)
{
    sql_on("lnt.db", instance);
    sqlite3 *server;
    cr_assert(sqlite3_open("lnt.db", &server) == SQLITE_OK &&
              sqlite3_exec(server, "PRAGMA journal_mode = WAL; UPDATE NT_Machine SET Name = 'new'", NULL,
                           NULL, NULL) == SQLITE_OK);
    expect_text(columns_of("machine", "list machines lnt.db"), "new\nodd");
    output_of("ln -s lnt.db link.db");
    expect_text(columns_of("machine", "list machines link.db"), "new\nodd");
    expect_refusal("tar cf - lnt.db* | benchtop import -", "packed while it was in use");
    sqlite3_close(server);
}

Test(lnt_instance, a_fault_is_named_and_nothing_is_stored)
{
    static const char *const faults[][2] = {
        {"UPDATE NT_Sample SET execution_time = 'fast' WHERE ID = 2",
         "run 4 of nts: expected a number, found \"fast\""},
        {"UPDATE NT_Sample SET execution_status = 3", "expected a status of 0"},
        {"UPDATE NT_Run SET StartTime = 'noon'", "expected a date"},
        {"UPDATE NT_Run SET Parameters = '[1]'", "expected parameters"},
        {"UPDATE NT_Test SET Name = x'ff'", "not UTF-8"},
        {"DELETE FROM NT_Test", "expected a test's name"},
        {"DELETE FROM NT_Order", "expected an order"},
        {"UPDATE TestSuiteRunFields SET Name = 'gone'", "no such column"},
        {"DROP TABLE NT_Test; CREATE VIEW NT_Test AS SELECT 1 AS ID, 'x' AS Name", "view"},
        {"DROP TABLE NT_Test; CREATE TABLE NT_Test (ID, Name AS ('t' || ID)); INSERT INTO NT_Test VALUES "
         "(1), (2)",
         "NT_Test.Name is a generated column"},
        {"DROP TABLE NT_Test; CREATE VIRTUAL TABLE NT_Test USING fts5(ID, Name)", "no such module"},
    };
    sql_on("good.db", instance);
    output_of("benchtop import --db c.db \"$SAMPLES\"/nightly/gcc-O2/2025-04-07.json && cp c.db before.db");
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        output_of("cp good.db lnt.db");
        sql_on("lnt.db", faults[i][0]);
        expect_refusal("benchtop import --db c.db lnt.db", faults[i][1]);
    }
    output_of("cmp c.db before.db");
}
