/* Triggers, views and expressions that were added to a cache. */
#include "tests/support/database.h"
#include "tests/support/tsv.h"

SUITE(stored_code);

static void make_cache(const char *addition)
{
    write_file("a.csv", "order,test,time\n1,sort,1\n2,sort,3\n");
    output_of("rm -f c.db && benchtop import --db c.db a.csv");
    sql_on("c.db", addition);
}

Test(stored_code, no_trigger_runs_and_the_cache_still_serves)
{
    make_cache("CREATE TABLE fired (what); CREATE INDEX mine ON run (source);"
               "CREATE TRIGGER a AFTER INSERT ON note BEGIN INSERT INTO fired VALUES ('note'); END;"
               "CREATE TRIGGER b BEFORE INSERT ON run BEGIN SELECT raise(IGNORE); END;"
               "CREATE TRIGGER c AFTER DELETE ON run BEGIN DELETE FROM note; END;"
               "CREATE TRIGGER d AFTER INSERT ON setting BEGIN DELETE FROM run; END");
    write_file("b.csv", "order,test,time\n3,sort,3\n");
    output_of("export BENCHTOP_DB=c.db; benchtop triage @2 --note slow && benchtop import b.csv && "
              "benchtop set threshold 5 && benchtop remove --yes @1");
    expect_text(sql_on("c.db", "SELECT count(*) FROM fired; SELECT text FROM note"), "0\nslow");
    expect_text(columns_of("order", "list runs --db c.db"), "2\n3");
}

Test(stored_code, no_view_or_virtual_table_runs_in_a_query)
{
    make_cache("CREATE VIEW answer AS SELECT 42; CREATE VIRTUAL TABLE words USING fts5(word)");
    expect_refusal("benchtop sql --db c.db 'SELECT * FROM answer'", "view");
    expect_refusal("benchtop sql --db c.db 'SELECT * FROM words'", "no such module");
    expect_text(columns_of("value", "sql --db c.db 'SELECT value FROM json_each(json_array(7))'"), "7");
    output_of("benchtop triage @2 --note slow --db c.db");
}

Test(stored_code, a_cache_with_an_added_column_or_a_restored_table_name_still_serves)
{
    make_cache("ALTER TABLE run ADD COLUMN reviewer; ALTER TABLE run ADD COLUMN x CHECK (id < 3);"
               "ALTER TABLE test RENAME TO aside; ALTER TABLE aside RENAME TO test; VACUUM; ANALYZE");
    write_file("b.csv", "order,test,time\n3,sort,3\n");
    output_of("benchtop import --db c.db b.csv && benchtop triage @2 --note slow --db c.db");
    expect_text(columns_of("order", "list runs --db c.db"), "1\n2\n3");
    expect_text(sql_on("c.db", "SELECT text FROM note"), "slow");
}

Test(stored_code, a_cache_that_computes_its_own_tables_is_refused_untouched)
{
    static const char *const changes[][2] = {
        {"ALTER TABLE note RENAME TO old; CREATE VIEW NOTE AS SELECT * FROM old", "view \"NOTE\" prohibited"},
        {"DROP TABLE note; CREATE VIRTUAL TABLE note USING fts5(machine, orders, text)", "no such module"},
        {"ALTER TABLE note ADD COLUMN size AS (length(text))", "note.size is a generated column"},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        make_cache(changes[i][0]);
        expect_refusal("cp c.db before; benchtop triage @2 --note slow --db c.db", changes[i][1]);
        output_of("cmp c.db before");
    }
}
