/* Exporting, opening and merging bundles. */
#include "db/merge/merge.h"
#include "db/merge/open_foreign.h"
#include "tests/support/database.h"
#include "tests/support/tsv.h"

SUITE(bundle);

/* Makes c.db, with two machines that each have notes or settings. */
static void make_cache(void)
{
    write_file("h.csv", "machine,order,test,metric,value,hash\n"
                        "arm,1,old,time,1,f00d\narm,1,parse,time,2,\narm,1,parse,size,3,\n"
                        "arm,2,sort,time,4,beef\narm,2,parse,time,5,\narm,2,parse,size,6,\n"
                        "secret,secret9,secret_test,secret_metric,7,\n");
    output_of("benchtop import --db c.db h.csv");
    sql_on(
        "c.db",
        "INSERT INTO note VALUES ('arm', '2', '', '', 'confirmed', 'inliner', 'bug/1', 100),"
        " ('arm', '1', 'parse', 'size', 'noise', 'padding', '', 100),"
        " ('secret', 'secret9', '', '', 'new', 'secret note', '', 100);"
        "INSERT INTO setting VALUES ('better', '', '', '', 'SIZE', 0, 'higher'),"
        " ('alias', '', '', 'old', '', 0, 'sort'), ('threshold', 'secret', '', '', '', 0, '5'),"
        " ('better', '', '', 'secret_test', '', 0, 'higher'), ('unit', '', '', '', 'secret_metric', 0, 'ms');"
        "INSERT INTO commits VALUES ('2', 'abc', 2, 0, 50, 'Inline more'), ('secret9', 'def', 9, 0, 60, 'x');"
        "INSERT INTO pulled VALUES ('secret server', 1, '', 1)");
}

Test(bundle, it_holds_the_chosen_runs_and_what_bears_on_them_and_nothing_else)
{
    make_cache();
    expect_part(shell("benchtop export --db c.db --machine arm -o b.btop").err,
                "b.btop: 2 runs with 6 samples, 2 notes and 2 settings");
    cr_expect_eq(shell("grep -c secret b.btop").status, 1);
    expect_text(output_of("benchtop export b.btop"), output_of("benchtop export --db c.db --machine arm"));
    expect_text(columns_of("better", "export b.btop --metric size"), "higher\nhigher");
    expect_text(sql_on("b.btop", "SELECT digest FROM run; PRAGMA integrity_check"),
                sql_on("c.db", "SELECT digest FROM run WHERE id < 3; SELECT 'ok'"));

    output_of("benchtop export --db c.db --order 2 --no-history --metric time --format sqlite >b.out");
    expect_text(
        sql_on("b.out", "SELECT text FROM note; SELECT key FROM setting; SELECT subject FROM commits"),
        "inliner\nalias\nInline more");
    cr_expect_eq(shell("grep -ci 'padding' b.out").status, 1);
}

Test(bundle, an_excluded_run_travels_with_its_mark)
{
    make_cache();
    sql_on("c.db",
           "INSERT INTO setting SELECT 'exclude', 'arm', '1', '', '', digest, 'true' FROM run WHERE id = 1;"
           "INSERT INTO setting VALUES ('exclude', 'arm', '1', '', '', 12345, 'true')");
    output_of("benchtop export --db c.db --machine arm -o b.db");
    expect_text(sql_on("b.db", "SELECT label FROM setting LEFT JOIN run USING (digest) "
                               "LEFT JOIN orders ON orders.id = order_id WHERE key = 'exclude'"),
                "1");
}

Test(bundle, a_filter_follows_a_test_back_to_its_old_name)
{
    make_cache();
    output_of("benchtop export --db c.db --filter sort -o b.db");
    expect_text(sql_on("b.db", "SELECT name FROM test; SELECT name FROM machine"), "old\nsort\narm");
    expect_text(columns_of("value hash", "export b.db"), "1|f00d\n4|beef");
    expect_refusal("benchtop export --db c.db --filter none -o e.db", "no test matches");
}

Test(bundle, schemas_parameters_and_scaled_units_survive)
{
    write_file("s.yaml", "format_version: '2'\nname: mine\nmetrics:\n- {name: execution_time, unit: ms}\n"
                         "- {name: laps, display_name: Lap Count}\n");
    write_file("r.json", "{\"machine\": {\"name\": \"m\", \"os\": \"Plan 9\"}, \"run\": {\"order\": \"1\"},"
                         "\"tests\": [{\"name\": \"t\", \"execution_time\": 250, \"laps\": 3}]}");
    output_of("benchtop export s.yaml r.json --metric execution_time -o part.db && benchtop import --db d.db "
              "part.db");
    expect_text(columns_of("metric value unit", "export --db d.db"), "execution_time|0.25|s");
    output_of("benchtop import s.yaml r.json && benchtop set better higher --metric 'lap count' &&"
              "benchtop export -o all.db");
    expect_text(columns_of("value better", "export all.db"), "0.25|lower\n3|higher");
    expect_text(columns_of("key value", "list parameters all.db"), "os|Plan 9");
}

Test(bundle, the_samples_give_the_same_answers_from_a_bundle)
{
    output_of("benchtop import \"$SAMPLES\"/nightly \"$SAMPLES\"/spec2006 && benchtop export -o b.btop");
    static const char *const commands[] = {"report", "changes", "export", "list parameters"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        expect_text(output_of("benchtop %s b.btop --db none --format csv", commands[i]),
                    output_of("benchtop %s --format csv", commands[i]));
    expect_text(columns_of("machine order run time tests samples format", "list runs b.btop"),
                columns_of("machine order run time tests samples format", "list runs"));
}

Test(bundle, it_is_never_written_over_the_data_nor_left_half_done)
{
    make_cache();
    output_of("benchtop export --db c.db -o b.db && ln -s c.db link.db && mkdir in && cp b.db in");
    const char *before = output_of("ls -A . in; cksum *.db in/*");
    expect_refusal("benchtop export --db c.db -o link.db", "would overwrite");
    expect_refusal("benchtop export b.db -o ./b.db", "would overwrite");
    expect_refusal("benchtop export in/ -o in/b.db", "would overwrite");
    expect_refusal("benchtop export h.csv --db new.db -o new.db", "would overwrite");
    expect_refusal("benchtop export h.csv -o missing/b.db", "cannot write");
    expect_refusal("trap '' XFSZ; ulimit -f 8; benchtop export --db c.db -o b.db", "cannot write");
    expect_text(output_of("ls -A . in; cksum *.db in/*"), before);
}

Test(bundle, reading_leaves_no_trace_even_with_a_write_ahead_log)
{
    make_cache();
    output_of("mkdir media && cp c.db 'media/a?b%%41#.db' && cp c.db media/plain.db");
    sql_on("media/a?b%41#.db", "PRAGMA journal_mode = WAL");
    const char *before = output_of("chmod a-w media/* && cksum media/*");
    const char *expected = output_of("benchtop export --db c.db");
    expect_text(output_of("benchtop export media/plain.db"), expected);
    expect_text(output_of("benchtop export media/a*"), expected);
    expect_text(output_of("cat media/a* | benchtop export -"), expected);
    expect_text(output_of("cksum media/*; test ! -e .local"), before);

    struct diag diag;
    struct db *bundle = db_open_bundle("media/plain.db", &diag), *other = db_open("c.db", DB_READ, &diag);
    cr_expect_not(db_merge(bundle, &(struct import_state){0}, other, NULL, &diag));
    expect_part(diag.text, "open for reading only");
    db_close(bundle);
    db_close(other);
}

Test(bundle, it_is_found_in_folders_and_archives_but_the_cache_is_not)
{
    make_cache();
    output_of("mkdir d && benchtop export --db c.db --order 1 -o d/1.db && "
              "benchtop export --db c.db --order 2 --no-history --format sqlite | gzip >d/2.gz && cp c.db "
              "d/own.db");
    sql_on("d/other.db", "CREATE TABLE theirs (x)");
    expect_text(columns_of("order", "list runs d/ --db d/own.db"), "1\n2");
    expect_text(output_of("tar cf - d/1.db d/2.gz | benchtop export -"),
                output_of("benchtop export d/1.db d/2.gz"));
    expect_text(columns_of("reference current", "compare d/1.db d/2.gz --filter parse --metric time"), "2|5");
    expect_refusal("benchtop import d/other.db", "neither a bundle nor");
    expect_refusal("benchtop import --db c.db c.db", "the cache itself");
    expect_refusal("benchtop import --from csv c.db", "leave out --from");
    expect_refusal("benchtop import --from sqlite h.csv", "not an SQLite file");
}

Test(bundle, importing_twice_changes_no_byte_and_known_runs_stay_single)
{
    make_cache();
    output_of("benchtop export --db c.db -o b.db && benchtop import --db d.db h.csv");
    expect_text(columns_of("runs known_runs notes settings", "import --db d.db --settings b.db"), "0|3|3|5");
    output_of("cp d.db before.db");
    expect_text(columns_of("runs known_runs notes settings", "import --db d.db b.db"), "0|3|0|0");
    output_of("cmp d.db before.db");
    expect_text(sql_on("d.db", "SELECT count(*) FROM commits; SELECT count(*) FROM pulled"), "2\n0");
}

Test(bundle, the_later_note_holds_without_losing_the_local_text_and_local_settings_stay)
{
    make_cache();
    output_of("cp c.db b.db");
    sql_on(
        "b.db",
        "UPDATE note SET state = 'fixed', text = 'reverted', link = 'bug/2', time = 200 WHERE orders = '2';"
        "UPDATE note SET state = 'new', text = 'stale', time = 50 WHERE orders = '1';"
        "UPDATE note SET text = text || ', and more', time = 200 WHERE machine = 'secret';"
        "UPDATE setting SET value = 'lower' WHERE metric = 'SIZE'");
    for (int round = 0; round < 2; round++) {
        expect_part(shell("benchtop import --db c.db b.db").err,
                    "disagrees with 3 of your"); /* a note, and a setting on each machine */
        expect_text(sql_on("c.db", "SELECT state, text, link, time FROM note;"
                                   "SELECT value FROM setting WHERE metric = 'SIZE'"),
                    "noise|padding||100\n"
                    "fixed|reverted (earlier: inliner) (earlier link: bug/1)|bug/2|200\n"
                    "new|secret note, and more||200\nhigher");
    }
}

Test(bundle, its_notes_show_however_it_is_opened_and_its_baseline_yields_to_a_local_one)
{
    make_cache();
    output_of(
        "benchtop set baseline 2 --machine arm --db c.db && benchtop export --db c.db --machine arm -o b.db");
    expect_part(shell("benchtop export --db c.db --order 1 -o 1.db").err,
                "lacks 2, the pinned baseline of arm");
    expect_part(output_of("benchtop list notes b.db"), "inliner");
    expect_text(output_of("gzip <b.db | benchtop list notes -"), output_of("benchtop list notes b.db"));
    output_of("benchtop import --db d.db h.csv && benchtop set baseline 1 --machine arm --db d.db");
    expect_part(shell("benchtop import --db d.db b.db").err, "disagrees with 1 of your");
    expect_text(sql_on("d.db", "SELECT orders FROM setting WHERE key = 'baseline'"), "1");
}

Test(bundle, notes_follow_runs_that_are_stored_under_other_names)
{
    make_cache();
    output_of("benchtop export --db c.db --order 2 -o b.db && benchtop import --db d.db b.db --machine m "
              "--order 8");
    expect_text(sql_on("d.db", "SELECT name, label FROM machine, orders; SELECT machine, orders FROM note"),
                "m|8\nm|8");
}

Test(bundle, parts_of_a_run_add_up_to_it_and_never_repeat_it)
{
    make_cache();
    output_of("benchtop export h.csv --order 2 --no-history --metric size -o size.db && "
              "benchtop export h.csv --order 2 --no-history --filter sort -o sort.db");
    expect_text(columns_of("runs known_runs", "import --db c.db size.db sort.db"), "0|2");
    output_of("benchtop import size.db sort.db");
    expect_text(columns_of("runs known_runs", "import size.db sort.db"), "0|2");
    expect_text(columns_of("run value hash", "export"), "1|6|\n1|4|beef");
    expect_text(columns_of("key", "list parameters"), "excerpt");
    output_of("benchtop import h.csv");
    expect_text(output_of("benchtop export"), output_of("benchtop export h.csv"));
    expect_text(columns_of("key", "list parameters"), "");
}

Test(bundle, a_refused_merge_stores_nothing)
{
    make_cache();
    write_file("mine.csv", "machine,order,test,value\narm,2,sort,9\n");
    output_of("benchtop import --db d.db mine.csv && cp d.db before.db");
    expect_refusal("benchtop import --db d.db --merge reject c.db", "c.db: arm already has another run");
    output_of("cmp d.db before.db");
}

Test(bundle, older_formats_open_without_being_changed)
{
    sql_on("0.db", "PRAGMA application_id = 1114926960");
    sql_on("1.db", output_of("cat \"$TESTS\"/db/format-1.sql"));
    const char *before = output_of("cksum ?.db*");
    expect_refusal("benchtop report 0.db", "0.db: holds no runs");
    expect_text(columns_of("value better", "export 1.db"), "2|lower\n1|lower\n4|higher");
    expect_text(columns_of("files runs samples settings", "import 0.db 1.db"), "2|1|3|1");
    expect_text(output_of("cksum ?.db*"), before);
}
