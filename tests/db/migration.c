/* Files of format 1: reading them as they are, and migrating them. */
#include <signal.h>
#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

#include "db/write/settings.h"
#include "tests/support/database.h"
#include "tests/support/fault_injection.h"
#include "tests/support/tsv.h"

static struct {
    const char *bytes, *samples;
    size_t size;
} old;

static void set_up(void)
{
    scratch_open();
    sql_on("c.db", output_of("echo 'BEGIN;'; cat \"$TESTS\"/db/format-1.sql; echo 'COMMIT;'"));
    old.bytes = read_file("c.db", &old.size);
    old.samples = output_of("benchtop export --db c.db");
}

TestSuite(migration, .init = set_up, .fini = scratch_close, .timeout = TEST_TIMEOUT_SECONDS);

#define FIRST_WRITE "--db c.db triage @7 --culprit abc1234 -o first.csv"

static void restore_old_file(void)
{
    unlink("c.db-journal");
    restore_file("c.db", old.bytes, old.size);
}

static bool is_old_file(void)
{
    size_t size;
    const char *bytes = read_file("c.db", &size);
    return size == old.size && memcmp(bytes, old.bytes, size) == 0;
}

static void expect_new_file(const char *culprits)
{
    expect_text(sql_on("c.db", "PRAGMA user_version; PRAGMA integrity_check; PRAGMA foreign_key_check"),
                "2\nok");
    expect_text(sql_on("c.db", "SELECT culprit FROM note_culprit ORDER BY 1"), culprits);
    expect_text(output_of("benchtop export c.db"), old.samples); /* as a bundle, whose tables are checked */
}

Test(migration, reading_needs_no_room_and_no_write_lock_and_changes_no_byte)
{
    sqlite3 *other;
    cr_assert(sqlite3_open("c.db", &other) == SQLITE_OK &&
              sqlite3_exec(other, "BEGIN IMMEDIATE", NULL, NULL, NULL) == SQLITE_OK);
    expect_text(output_of("(ulimit -f 0; timeout 30 benchtop export --db c.db) | cat"), old.samples);
    expect_text(output_of("(ulimit -f 0; timeout 30 benchtop export c.db) | cat"), old.samples);
    expect_text(output_of("benchtop export - <c.db"), old.samples);
    expect_text(columns_of("n", "--db c.db sql 'SELECT count(*) AS n FROM seen_event'"), "0");
    sqlite3_close(other);
    cr_expect(is_old_file());
}

Test(migration, a_write_that_fails_leaves_the_old_file)
{
    const char *said =
        output_of("(ulimit -f %zu; benchtop " FIRST_WRITE " 2>&1; true) | cat", old.size / 512);
    expect_part(said, "cannot write to the cache");
    expect_text(output_of("benchtop export --db c.db"), old.samples);
    cr_expect(is_old_file());
    output_of("benchtop " FIRST_WRITE);
    expect_new_file("abc1234");
}

Test(migration, a_kill_at_any_moment_leaves_the_old_file_or_the_new)
{
    const uint32_t moments = count_io_calls(FIRST_WRITE);
    uint32_t torn = 0, migrated = 0;
    for (uint32_t moment = 1; moment <= moments; moment++) {
        restore_old_file();
        const int status =
            await_process(start_with_signal(FIRST_WRITE, (struct planned_signal){SIGKILL, moment}));
        cr_assert(WIFSIGNALED(status), "moment %u: %s", moment, read_file(".said", NULL));
        const bool was_changed = !is_old_file();
        struct diag diag;
        struct db *db = db_open("c.db", DB_READ, &diag);
        cr_assert(db, "moment %u: %s", moment, diag.text);
        db_close(db);
        if (is_old_file()) {
            torn += was_changed;
        } else {
            expect_new_file("abc1234");
            migrated++;
        }
    }
    cr_log_info("%u kills: %u tore the file, and %u left the new file", moments, torn, migrated);
    cr_expect(torn && migrated, "the kills did not span the migration");
}

/* One program is stopped at a moment, perhaps with a lock, until the other has ended or met the lock. */
Test(migration, two_programs_migrate_at_once)
{
    enum { ROUNDS = 16, HOLD_MS = 60 };
    const uint32_t moments = count_io_calls(FIRST_WRITE);
    for (uint32_t i = 0; i < ROUNDS; i++) {
        restore_old_file();
        const pid_t held =
            start_with_signal(FIRST_WRITE, (struct planned_signal){SIGSTOP, 1 + moments * i / ROUNDS});
        int status = await_process(held);
        const pid_t other = start_with_signal(
            "--db c.db triage @7 --test sort --culprit def5678 -o second.csv", (struct planned_signal){0});
        usleep(HOLD_MS * 1000);
        if (WIFSTOPPED(status) && kill(held, SIGCONT) == 0)
            status = await_process(held);
        cr_assert(await_process(other) == 0 && status == 0, "%s", read_file(".said", NULL));
        expect_new_file("abc1234\ndef5678");
    }
}

Test(migration, an_open_cache_sees_what_another_program_wrote_in_the_new_format)
{
    struct diag diag;
    struct settings settings;
    struct db *db = db_open("c.db", DB_READ, &diag);
    cr_assert(db && db_read_settings(db, &scratch, &settings, &diag), "%s", diag.text);
    output_of("benchtop " FIRST_WRITE);
    cr_assert(db_read_settings(db, &scratch, &settings, &diag), "%s", diag.text);
    struct note note = notes_get(&settings.notes, &(struct note){"box", "7", "", .metric = ""});
    expect_text(note.culprit, "abc1234");
    note.culprit = "def5678";
    cr_assert(db_write_annotations(db, &(struct annotation){.note = note}, 1, &diag), "%s", diag.text);
    db_close(db);
    expect_new_file("def5678");
}

Test(migration, the_new_tables_of_a_bundle_are_checked)
{
    static const char *const faults[][2] = {
        {"DROP TABLE seen_event", "the table \"seen_event\" is missing"},
        {"UPDATE note_culprit SET orders = '8'", "note_culprit.orders has a value out of range"},
        {"INSERT INTO run_commit VALUES (99, '', NULL, '', '')", "run_commit.run_id refers to a row"},
        {"INSERT INTO run_commit SELECT id, '', NULL, '', 'ftp://a/b' FROM run",
         "run_commit.url has a value"},
        {"INSERT INTO run_commit SELECT id, 'a b', NULL, '', '' FROM run", "run_commit.hash has a value"},
        {"INSERT INTO bookmark VALUES ('a', x'00')", "bookmark.value has a value of the wrong type"},
        {"INSERT INTO found_change VALUES (1, '', '', '', '', 0, 1, 2, '', '', '', '', '', '')",
         "found_change.search_id refers to a row"},
        {"INSERT INTO search VALUES (1, 'box', 0); INSERT INTO found_change VALUES (1, '', '', '', '', 0, 1, "
         "9e999, '', '', '', '', '', '')",
         "found_change.level_after has a value out of range"},
    };
    output_of("benchtop " FIRST_WRITE);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        output_of("cp c.db bad.db");
        sql_on("bad.db", faults[i][0]);
        expect_refusal("benchtop report bad.db", faults[i][1]);
    }
}

Test(migration, remove_clears_what_rests_on_the_runs_and_keeps_notes)
{
    write_file("more.csv", "machine,order,test,value\nbox,8,a,1\narm,7,a,1\n");
    output_of("benchtop " FIRST_WRITE " && benchtop import --db c.db more.csv");
    sql_on("c.db", "INSERT INTO seen_event VALUES ('box', '7'), ('box', '7#1'), ('box', '8'), ('arm', '7');"
                   "INSERT INTO search VALUES (1, 'box', 0), (2, 'arm', 0);"
                   "INSERT INTO found_change SELECT id, machine, '', '', '', 0, 1, 2, '', '', '', '', '', '' "
                   "FROM search");
    output_of("benchtop --db c.db remove --yes box@7");
    expect_text(
        sql_on("c.db",
               "SELECT * FROM seen_event; SELECT test FROM found_change; SELECT culprit FROM note_culprit"),
        "arm|7\nbox|8\narm\nabc1234");
}
