/* `sql`: queries on the cache and on files. */
#include <signal.h>
#include <sqlite3.h>
#include <string.h>
#include <sys/wait.h>

#include "tests/support/pty.h"
#include "tests/support/tsv.h"

static void set_up(void)
{
    scratch_open();
    write_file("a.csv", "machine,order,run,time,test,metric,unit,exact,status,hash,value,statistic,n,stddev\n"
                        "m,9,1,2024-01-02T03:04:05Z,a,time,s,false,pass,h1,1,,,\n"
                        "m,9,1,,a,time,s,false,pass,h1,3,,,\n"
                        "m,9,1,,a,size,B,true,pass,h1,64,,,\n"
                        "m,9,1,,b,time,s,false,fail,,,,,\n"
                        "m,9,1,,only-hash,,,,,h2,,,,\n"
                        "m,9,2,,a,time,s,false,pass,,5,,,\n"
                        "m,010,1,,a,time,s,false,pass,,7,mean,10,0.5\n"
                        "m,010,1,,12,time,s,false,pass,,8,,,\n"
                        "m,11,1,,,,,,,,,,,\n"
                        "n,9,1,,a,time,s,false,pass,,0.1,,,\n");
    output_of("benchtop --db c.db import a.csv");
}

TestSuite(sql, .init = set_up, .fini = scratch_close, .timeout = TEST_TIMEOUT_SECONDS);

static const char *command_for(const char *query, const char *options)
{
    return arena_printf(&scratch, "benchtop --db c.db sql %s %s", shell_quote(&scratch, query), options);
}

/* The query's answer as CSV, without the header. */
static const char *answer(const char *query)
{
    return strchr(output_of("%s", command_for(query, "--format csv")), '\n') + 1;
}

Test(sql, samples_are_the_rows_of_export)
{
    expect_text(output_of("%s", command_for("SELECT * FROM samples", "--format json")),
                output_of("benchtop --db c.db export --format json"));
    expect_text(output_of("benchtop sql 'SELECT * FROM samples' \"$SAMPLES\"/spec2006 --format tsv"),
                output_of("benchtop export \"$SAMPLES\"/spec2006 --format tsv"));
}

Test(sql, samples_can_be_grouped_and_joined)
{
    expect_text(answer("SELECT \"order\", avg(value) FROM samples WHERE machine = 'm' AND test = 'a' "
                       "AND NOT exact GROUP BY position"),
                "9,3\n010,7\n");
    expect_text(answer("SELECT value, source FROM run JOIN samples ON run_id = id WHERE sample = 2"),
                "3,a.csv\n");
    expect_text(
        answer("SELECT count(*) FROM samples x JOIN samples y USING (test, metric) WHERE x.machine = 'n'"),
        "5\n");
}

Test(sql, narrowing_neither_loses_nor_repeats_a_row)
{
    static const char *const cases[][2] = {
        {"test = 'a'", "6"},
        {"test = 'A' COLLATE NOCASE", "6"},
        {"test = 'only-hash'", "1"},
        {"test = 'only-hash' AND metric = 'time'", "0"},
        {"test = 'nothing'", "0"},
        {"test = 12", "1"},
        {"test = NULL", "0"},
        {"test IS NULL", "1"},
        {"metric = 'time' AND machine = 'm'", "6"},
        {"\"order\" = 9", "7"},
        {"\"order\" = 10", "0"},
        {"\"order\" = CAST(10 AS INTEGER)", "2"},
        {"\"order\" IN (10, '010', 11)", "3"},
        {"test IN ('a', 'b') AND metric IN ('time', 'size')", "7"},
        {"test = 'a' OR \"order\" = '010'", "7"},
        {"test = 'a' AND test = 'b'", "0"},
        {"run_id = 1", "5"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(answer(arena_printf(&scratch, "SELECT count(*) FROM samples WHERE %s", cases[i][0])),
                         arena_printf(&scratch, "%s\n", cases[i][1]), "%s", cases[i][0]);
}

Test(sql, settings_apply_whether_or_not_the_scan_is_narrowed)
{
    output_of("benchtop --db c.db set alias a --test 12 && benchtop --db c.db set exclude true --machine n "
              "--order 9");
    expect_text(answer("SELECT count(*) FROM samples WHERE test IN ('a', '12')"), "7\n");
    expect_text(answer("SELECT count(*) FROM samples WHERE test = '12'"), "0\n");
    expect_text(answer("SELECT value FROM samples WHERE excluded"), "0.1\n");
}

Test(sql, an_equality_leaves_other_vectors_packed)
{
    sqlite3 *handle;
    cr_assert_eq(sqlite3_open("c.db", &handle), SQLITE_OK);
    cr_assert_eq(
        sqlite3_exec(handle,
                     "UPDATE vector_samples SET measurements = x'01' WHERE vector_id IN (SELECT vector.id "
                     "FROM vector JOIN quantity ON quantity.id = quantity_id WHERE metric = 'size')",
                     NULL, NULL, NULL),
        SQLITE_OK);
    sqlite3_close(handle);
    expect_refusal(command_for("SELECT count(*) FROM samples", ""), "the cache is damaged");
    expect_text(answer("SELECT count(*) FROM samples WHERE metric = 'time'"), "7\n");
    expect_text(answer("SELECT count(*) FROM samples WHERE machine = 'n'"), "1\n");
    expect_text(answer("SELECT count(*) FROM samples WHERE \"order\" = '010'"), "2\n");
}

Test(sql, values_print_exactly)
{
    const char *query =
        "SELECT -9223372036854775807 - 1 AS a, 0.1 + 0.2 AS a, x'00ff' AS '\"|', NULL AS '=n', "
        "'' AS e, 'a' || char(0) AS z, 1e999 AS i";
    expect_text(
        output_of("%s", command_for(query, "--format csv")),
        "a,a:2,\"\"\"|\",'=n,e,z,i\n-9223372036854775808,0.30000000000000004,x'00ff',,\"\",x'6100',Inf\n");
    expect_part(output_of("%s", command_for(query, "--format json")),
                "{\"a\": -9223372036854775808, \"a:2\": 0.30000000000000004, \"\\\"|\": \"x'00ff'\", "
                "\"=n\": null, \"e\": \"\",");
    expect_part(output_of("%s", command_for(query, "")),
                "-9223372036854775808  0.30000000000000004  x'00ff'  NULL  ''");
    expect_part(output_of("%s", command_for(query, "--format markdown")), "| a | a:2 | \"\\| | =n |");
}

Test(sql, whatever_does_not_read_is_refused_and_changes_nothing)
{
    static const char *const queries[] = {
        "DELETE FROM run",
        "WITH a AS (SELECT 'x') INSERT INTO test (name) SELECT * FROM a RETURNING id",
        "DROP TABLE note",
        "CREATE TEMP TABLE t (a)",
        "ATTACH 'new.db' AS x",
        "VACUUM INTO 'new.db'",
        "VACUUM",
        "BEGIN",
        "ANALYZE",
        "PRAGMA user_version = 5",
        "PRAGMA journal_mode = WAL",
        "SELECT * FROM pragma_optimize",
    };
    output_of("cp c.db before.db");
    for (size_t i = 0; i < COUNT_OF(queries); i++)
        expect_refusal(command_for(queries[i], ""), "sql only reads");
    expect_refusal(command_for("SELECT 1; DELETE FROM run", ""), "query:1:11: a second statement");
    output_of("cmp c.db before.db && test ! -e new.db");
    expect_text(answer("PRAGMA application_id; -- a comment is no statement"), "1114926960\n");
}

Test(sql, a_mistake_is_explained_and_leaves_the_output_file_alone)
{
    write_file("out.csv", "kept");
    expect_refusal(command_for("SELECT \"ordr\" FROM samples", "-o out.csv"), "no such column: ordr");
    expect_refusal(command_for("SELECT abs(-9223372036854775807 - 1)", "-o out.csv"), "integer overflow");
    expect_text(read_file("out.csv", NULL), "kept");
    expect_refusal(command_for("SELECT 1 WHERE $name", ""), "would be NULL");
    expect_refusal(command_for("SELECT (", ""), "query:1:9: incomplete input");
    expect_refusal(command_for(" ", ""), "the query is empty");
    expect_refusal("benchtop sql SELECT 1", "put it in quotes");
#if SQLITE_VERSION_NUMBER >= 3038000
    expect_refusal(command_for("SELECT\n'é', order FROM samples", ""),
                   "query:2:6: near \"order\": syntax error; the column is written \"order\"");
#endif
}

Test(sql, an_endless_answer_streams_and_ctrl_c_stops_it)
{
    const char *query = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n";
    expect_text(output_of("%s | sed -n '25001{p;q;}'", command_for(query, "--format csv")), "25000\n");
    const struct pty pty = pty_start(80, 24, arena_printf(&scratch, "exec %s", command_for(query, "")));
    pty_read_until(pty, "100");
    pty_send(pty, "\x03");
    pty_read_until(pty, NULL);
    const int status = pty_wait(pty);
    cr_expect(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
}

Test(sql, the_examples_in_the_help_run)
{
    output_of(
        "mkdir ci && cp a.csv ci && benchtop sql --help | sed -n '/^Examples/,/^$/s/^  //p' >examples.sh && "
        "BENCHTOP_DB=c.db sh -e examples.sh && test -s by-kernel.csv");
}

Test(sql, a_file_is_replaced_only_by_a_whole_answer)
{
    static const char count[] = "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT "
                                "abs(-9223372036854675808 - i) FROM n LIMIT";
    output_of("mkdir out && echo earlier >out/old.csv && chmod 640 out/old.csv");
    expect_refusal(arena_printf(&scratch, "benchtop sql '%s 100001' -o out/old.csv", count), "overflow");
    expect_refusal(arena_printf(&scratch, "benchtop sql '%s 100001' -o out/new.csv", count), "overflow");
    expect_text(output_of("ls -A out; cat out/old.csv"), "old.csv\nearlier\n");
    output_of("benchtop sql 'SELECT 1 AS one' -o out/old.csv");
    expect_text(output_of("ls -A out; ls -l out/old.csv | cut -c1-10; tr -d '\\r' <out/old.csv"),
                "old.csv\n-rw-r-----\none\n1\n");
}
