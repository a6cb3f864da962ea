/* A real LNT instance's file, against plain SQL on it and against the reports that it was given. */
#include <stdlib.h>

#include "tests/support/database.h"
#include "tests/support/tsv.h"

SUITE(lnt_instance);

static const char *ask_lnt(const char *sql)
{
    output_of("cat \"$CORPUS\"/lnt/public/instance/lnt.db >copy.db");
    return sql_on("copy.db", sql);
}

static void check_metric(const char *key, const char *metric, size_t *count)
{
    const struct tsv theirs = tsv_parse(arena_printf(
        &scratch, "row\tvalue\n%s\n",
        ask_lnt(arena_printf(
            &scratch,
            "SELECT m.Name, llvm_project_revision, strftime('%%Y-%%m-%%dT%%H:%%M:%%SZ', StartTime), "
            "t.Name || char(9) || printf('%%!.20g', %s) FROM %s_Sample s JOIN %s_Run r ON r.ID = RunID "
            "JOIN %s_Machine m ON m.ID = MachineID JOIN %s_Order o ON o.ID = OrderID "
            "JOIN %s_Test t ON t.ID = TestID WHERE %s NOT NULL ORDER BY s.ID",
            metric, key, key, key, key, key, metric))));
    const struct tsv ours = tsv_parse(output_of("benchtop export --format tsv --metric %s", metric));
    bool *is_taken = NEW(&scratch, bool, ours.rows.count);
    for (size_t i = 0; i < theirs.rows.count; i++) {
        const char *name = tsv_text(&theirs, i, "row");
        size_t row = 0;
        while (row < ours.rows.count && (is_taken[row] || !*tsv_text(&ours, row, "value") ||
                                         !text_equal(tsv_row(&ours, row, "machine order time test"), name)))
            row++;
        cr_assert_lt(row, ours.rows.count, "no %s of %s", metric, name);
        is_taken[row] = true;
        expect_near(tsv_number(&ours, row, "value"), tsv_number(&theirs, i, "value"));
    }
    *count += theirs.rows.count;
}

Test(lnt_instance, every_sample_arrives_in_its_sequence_and_no_other)
{
    static const char *const metrics[][2] = {
        {"NT", "compile_time"},   {"NT", "execution_time"}, {"NT", "code_size"},
        {"compile", "user_time"}, {"compile", "sys_time"},  {"compile", "size_bytes"},
        {"compile", "wall_time"}, {"compile", "mem_bytes"},
    };
    const char *stored = columns_of("runs samples", "import \"$CORPUS\"/lnt/public/instance/lnt.db");
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(metrics); i++)
        check_metric(metrics[i][0], metrics[i][1], &count);
    expect_text(stored, ask_lnt(arena_printf(
                            &scratch, "SELECT (SELECT count(*) FROM NT_Run) + count(*), %zu FROM compile_Run",
                            count)));
    expect_text(columns_of("metric unit better", "list metrics --machine machine2 --metric execution_time"),
                "execution_time|s|lower");
}

Test(lnt_instance, its_runs_have_the_digests_of_their_reports)
{
    static const char digests[] = "SELECT name, label, digest FROM run JOIN orders ON orders.id = order_id "
                                  "JOIN machine ON machine.id = machine_id ORDER BY 1, 2, 3";
    write_file("names",
               ask_lnt("SELECT ImportedFrom FROM NT_Run UNION ALL SELECT ImportedFrom FROM compile_Run"));
    output_of("cd \"$CORPUS\"/lnt/public/reports && benchtop import --db ~/reports.db $(cat ~/names)");
    output_of("benchtop import --db instance.db \"$CORPUS\"/lnt/public/instance");
    expect_text(sql_on("instance.db", digests), sql_on("reports.db", digests));
    expect_text(output_of("benchtop report --rule lnt --format csv --db instance.db"),
                output_of("benchtop report --rule lnt --format csv --db reports.db"));
}
