/* `remove`: what it deletes, and when it refuses. */
#include <sys/wait.h>

#include "tests/support/pty.h"
#include "tests/support/tsv.h"

static const char everything[] = "ci|1|1\nci|1|2\nci|2|1\nci|30|1\nci-arm|2|1\ngit|9f31c2e|1";

static void set_up(void)
{
    scratch_open();
    write_file("a.csv",
               "machine,order,run,test,metric,value\nci,1,1,a,time,1\nci,1,1,a,time,2\nci,1,2,a,time,3\n"
               "ci,2,1,a,time,4\nci,2,1,a,size,5\nci,30,1,a,time,6\nci-arm,2,1,a,time,7\n"
               "git,9f31c2e,1,a,time,8\n");
    output_of("benchtop import a.csv");
}

TestSuite(remove, .init = set_up, .fini = scratch_close, .timeout = TEST_TIMEOUT_SECONDS);

static const char *runs(void)
{
    return columns_of("machine order run", "list runs");
}

Test(remove, it_says_what_it_would_delete_and_needs_a_terminal_or_yes)
{
    expect_refusal("echo y | benchtop remove 'ci@1#1' @2",
                   "to remove from ci: 1 order, 2 runs, 4 samples (1#1, 2)\n"
                   "benchtop: to remove, the whole machine ci-arm: 1 order, 1 run, 1 sample (2)\n"
                   "benchtop: nothing was removed; without a terminal to ask on, say --yes");
    expect_text(runs(), everything);
}

Test(remove, on_a_terminal_only_a_yes_deletes)
{
    static const char *const answers[] = {"\n", "no\n", "\x04", "Y\n"};
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        expect_text(runs(), everything);
        const struct pty pty = pty_start(80, 24, "exec benchtop remove ci@1");
        pty_read_until(pty, "Remove 2 runs for good? [y/N] ");
        pty_send(pty, answers[i]);
        pty_read_until(pty, NULL);
        const int status = pty_wait(pty);
        cr_expect_eq(WEXITSTATUS(status), i + 1 < COUNT_OF(answers) ? 2 : 0);
    }
    expect_text(runs(), "ci|2|1\nci|30|1\nci-arm|2|1\ngit|9f31c2e|1");
}

Test(remove, selectors_mean_what_they_did_before_anything_was_deleted)
{
    output_of("benchtop remove --yes 'ci@1#1' '@1#1' @9f31 && benchtop remove --yes --machine ci @2");
    expect_text(columns_of("machine order run value", "export"), "ci|1|1|3\nci|30|1|6\nci-arm|2|1|7");
}

Test(remove, nothing_empty_is_left_but_settings_stay_and_runs_can_come_back)
{
    const char *before =
        output_of("benchtop set better higher --machine git --metric time && benchtop export");
    output_of("benchtop remove -y --machine git --machine ci-arm && benchtop remove -y @2");
    expect_text(columns_of("m o q v s",
                           "sql 'SELECT (SELECT count(*) FROM machine) m, (SELECT count(*) FROM orders) o, "
                           "(SELECT count(*) FROM quantity) q, (SELECT count(*) FROM vector_samples) v, "
                           "(SELECT count(*) FROM setting) s'"),
                "1|2|1|3|1");
    expect_text(output_of("benchtop import a.csv && benchtop export"), before);
}

Test(remove, one_bad_word_deletes_nothing_and_no_name_is_guessed)
{
    static const char *const cases[][2] = {
        {"", "say what to remove"},
        {"@2 @7", "no order or run \"7\""},
        {"@2 'ci@1#3'", "no order or run \"1#3\""},
        {"@2 a.csv", "expected @ORDER or MACHINE@ORDER"},
        {"ci@", "expected @ORDER or MACHINE@ORDER"},
        {"gi@9f3", "the cache has no machine gi"},
        {"--machine ci-a", "whole names"},
        {"--machine ci ci-arm@2", "not on --machine ci"},
        {"@3", "to remove 30, name it in full"},
        {"@2 --db none.db", "the cache has no runs"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(arena_printf(&scratch, "benchtop remove --yes %s", cases[i][0]), cases[i][1]);
    expect_text(runs(), everything);
    output_of("test ! -e none.db");
}

Test(remove, a_run_that_goes_while_it_asks_stops_all_of_it)
{
    const struct pty pty = pty_start(80, 24, "exec benchtop remove --machine ci");
    pty_read_until(pty, "[y/N]");
    output_of("benchtop remove --yes @30");
    pty_send(pty, "y\n");
    expect_part(pty_read_until(pty, NULL), "nothing was removed");
    pty_wait(pty);
    expect_text(runs(), "ci|1|1\nci|1|2\nci|2|1\nci-arm|2|1\ngit|9f31c2e|1");
}
