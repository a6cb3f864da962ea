/* Caches that are read-only, damaged, foreign or newer. */
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/capability.h>
#include <sys/prctl.h>
#endif

#include "tests/support/database.h"
#include "tests/support/fault_injection.h"
#include "tests/support/pty.h"
#include "tests/support/simulate.h"

static void set_up(void)
{
    scratch_open();
    simulate_reports("d", 3, 150, 5);
    setenv("BENCHTOP_DB", "home/c.db", 1);
    output_of(
        "benchtop import d/[12].json && benchtop triage @2 --note kept && benchtop set baseline b --order 1");
}

static void tear_down(void)
{
    shell("chmod u+w home");
    scratch_close();
}

TestSuite(unusable, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_SECONDS);

static const char *const readers[] = {
    "report", "export", "history benchmark_149", "sql 'SELECT sum(value) FROM samples'", "export -o out.btop",
    NULL};
static const char *const writers[] = {"import d",         "triage @2 --note lost", "set baseline b --order 2",
                                      "unset baseline b", "remove --yes @1",       NULL};

static const char *fingerprint(void)
{
    return output_of("cksum home/*");
}

static void expect_refusals(const char *const *commands, const char *message)
{
    const char *before = fingerprint();
    for (; *commands; commands++) {
        const struct outcome outcome = shell("benchtop %s", *commands);
        const char *found = strstr(outcome.err, message);
        cr_expect(outcome.status == 2 && found && !strstr(found + 1, message), "%s\ngave status %d: %s",
                  *commands, outcome.status, outcome.err);
    }
    expect_text(fingerprint(), before);
}

static void expect_refusal_by_all(const char *message)
{
    expect_refusals(readers, message);
    expect_refusals(writers, message);
    const char *before = fingerprint();
    const struct pty pty = pty_start(80, 24, "exec benchtop");
    expect_part(pty_read_until(pty, NULL), message);
    cr_expect_eq(WEXITSTATUS(pty_wait(pty)), 2);
    close(pty.master);
    expect_text(fingerprint(), before);
}

Test(unusable, a_foreign_file)
{
    unlink("home/c.db");
    sql_on("home/c.db", "PRAGMA journal_mode = WAL; CREATE TABLE theirs (x)");
    expect_refusal_by_all("home/c.db: not a benchtop cache");
    expect_refusal("benchtop --db d/1.json import d/2.json", "d/1.json: not a benchtop cache");
}

Test(unusable, a_newer_cache)
{
    sql_on("home/c.db", "PRAGMA user_version = 999");
    expect_refusal_by_all("home/c.db: the cache has format 999, from a newer benchtop");
}

Test(unusable, a_cache_that_was_cut_off)
{
    size_t size;
    read_file("home/c.db", &size);
    cr_assert(truncate("home/c.db", (off_t)size - 1) == 0);
    expect_refusal_by_all("home/c.db: the cache is damaged");
    const size_t sizes[] = {size - 4096, size / 2 + 1, 72};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        cr_assert(truncate("home/c.db", (off_t)sizes[i]) == 0);
        expect_refusals((const char *[]){"list notes", "import d", NULL}, "home/c.db: the cache is damaged");
    }
}

Test(unusable, a_cache_with_bad_vectors)
{
    sql_on("home/c.db",
           "UPDATE vector_samples SET measurements = substr(measurements, 1, length(measurements) - 1)");
    expect_refusal_by_all("home/c.db: the cache is damaged");
    expect_part(output_of("benchtop list notes"), "kept");
}

Test(unusable, a_cache_that_lacks_a_table)
{
    sql_on("home/c.db", "DROP TABLE vector_samples");
    expect_refusal_by_all("home/c.db: the cache is damaged (no such table: vector_samples)");
}

Test(unusable, a_cache_that_has_pulled_is_not_taken_for_damaged)
{
    sql_on("home/c.db",
           "INSERT INTO pulled_machine (url, server_machine, server_name, name) VALUES ('u', 1, 'a', 'b')");
    output_of("benchtop import d && benchtop import --db copy.db home/c.db");
}

/* Whether the command said that the cache is damaged. Otherwise the command must succeed. */
static bool reports_damage(const char *arguments)
{
    const int status = await_process(start_with_signal(arguments, (struct planned_signal){0}));
    const char *said = read_file(".said", NULL);
    cr_assert(!status || (WEXITSTATUS(status) == 2 && strstr(said, "the cache is damaged")), "%s: %s",
              arguments, said);
    return status;
}

Test(unusable, garbage_in_any_page_stops_writes_and_is_never_read_as_data)
{
    enum { PAGE = 4096, HEADER = 100 };
    size_t size, size_after;
    const char *sound = read_file("home/c.db", &size), *samples = output_of("benchtop export");
    char *bytes = NEW(&scratch, char, size);
    uint64_t seed = 1;
    for (size_t page = 0; page < size / PAGE; page++) {
        memcpy(bytes, sound, size);
        for (size_t at = page ? page * PAGE : HEADER; at < (page + 1) * PAGE; at++)
            bytes[at] = (char)random_below(&seed, 256);
        restore_file("home/c.db", bytes, size);
        cr_expect(reports_damage("import d/3.json"), "page %zu", page + 1);
        cr_expect(reports_damage("export -o out.csv") || text_equal(read_file("out.csv", NULL), samples),
                  "page %zu", page + 1);
        const char *after = read_file("home/c.db", &size_after);
        cr_expect(size_after == size && memcmp(after, bytes, size) == 0, "page %zu", page + 1);
    }
}

/* Root may write anywhere, so the programs that this test starts go without that right. */
static void make_read_only(const char *path)
{
#ifdef __linux__
    prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0);
#endif
    if (shell("chmod a-w %s && env test ! -w %s", path, path).status)
        cr_skip_test("permissions do not bind this user");
}

static void expect_only_reading(const char *path)
{
    static const char message[] = "home/c.db: the cache or its folder is read-only";
    const char *samples = output_of("benchtop export"), *before = fingerprint();
    make_read_only(path);
    expect_refusals(writers, message);
    expect_text(output_of("benchtop export"), samples);
    const struct pty pty = pty_start(120, 24, "exec benchtop --all");
    pty_read_until(pty, "benchmark_");
    pty_send(pty, "t/confirmed\r\r");
    pty_read_until(pty, "read-only");
    pty_send(pty, "Q");
    pty_read_until(pty, NULL);
    cr_expect_eq(pty_wait(pty), 0);
    expect_text(fingerprint(), before);
}

Test(unusable, a_read_only_cache_can_still_be_read)
{
    expect_only_reading("home/c.db");
}

Test(unusable, so_can_one_in_a_read_only_folder)
{
    expect_only_reading("home");
    expect_refusals((const char *[]){"import d --db home/new.db", NULL}, "its folder is read-only");
}

static void use_format_1(void)
{
    sql_on("home/c.db",
           "DROP TABLE run_commit; DROP TABLE note_culprit; DROP TABLE seen_event; DROP TABLE bookmark;"
           "DROP TABLE found_change; DROP TABLE search; PRAGMA user_version = 1");
}

Test(unusable, so_can_a_read_only_cache_of_format_1)
{
    use_format_1();
    expect_only_reading("home/c.db");
}

Test(unusable, so_can_format_1_in_a_read_only_folder)
{
    use_format_1();
    expect_only_reading("home");
}
