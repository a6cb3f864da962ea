/* The live screens of `run` and `bisect`. Each side is executed once before the first pair. */
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/pausable_program.h"
#include "tests/support/pty.h"
#include "tests/support/repository.h"
#include "tests/support/tmux.h"

SCREEN_SUITE(live);

#define TWO_COMMANDS "benchtop run 'sh bench 1000' 'sh bench 1250'"

static void hold_after_pairs(int pairs)
{
    hold_execution(2 * (1 + pairs) + 1);
}

Test(live, run_shows_rows_and_samples_as_they_come_and_then_prints_the_table)
{
    write_pausable_program("parse");
    hold_after_pairs(3);
    tmux_start(80, 24, TWO_COMMANDS);
    const char *screen =
        see("old sh bench 1000  new sh bench 1250\nPair 4 of at most 200\n2 measuring\nq stop");
    expect_part(line_with(screen, "parse"), "3  measuring    +25%");
    expect_part(line_with(screen, "parse"), "┊│┊");
    cr_expect_lt(strstr(screen, "steady"), strstr(screen, "parse"));

    press("j Enter");
    see("Samples\nparse\nDistributions\nn=3\n1.00\nn=3\n1.25\nValues by pair");
    hold_after_pairs(6);
    see("Pair 7\n6 pairs\nn=6\nn=6");
    hold_execution(0);
    see("Done\ntime: regressed  +25%");
    press("q");
    screen = see("Done\n1 regressed  1 unchanged\nq quit");
    cr_expect_lt(strstr(screen, "steady"), strstr(screen, "parse"), "the row has moved under the cursor");
    expect_part(line_with(screen, "▲ parse"), "●");
    press("q");
    see("1 regressed\nparse\n+25%\nexit status 0");
}

Test(live, the_worst_row_ends_up_first_in_ascii_and_at_any_size)
{
    write_pausable_program("parse");
    tmux_start(160, 45, "NO_COLOR=1 " TWO_COMMANDS " --ascii");
    const char *screen = see("Done\nOld\nNew\n-30%\n+30%\n^ parse\nsteady");
    for (const char *c = screen; *c; c++)
        cr_assert_gt((int8_t)*c, 0, "%s", screen);
    expect_no_part(screen, "\\u");
    expect_no_part(styled_screen(), "[31m");
    for (int size = 1; size < 12; size += 5) {
        tmux_resize(3 * size - 2, size);
        press("Enter q");
    }
    tmux_resize(80, 24);
    press("?");
    expect_no_part(see("the row's samples"), "Report");
    press("Q");
    see("exit status 0");
}

Test(live, an_interruption_ends_the_program_and_shows_what_is_known)
{
    write_pausable_program("parse");
    hold_after_pairs(3);
    tmux_start(80, 24, "trap : INT; " TWO_COMMANDS);
    see("Pair 4");
    wait_until_held();
    press("C-c");
    expect_part(line_with(see("Interrupted  3 pairs\n2 unsure\nq quit"), "? parse"), "+25%");
    cr_expect_not(is_held_program_alive());
    press("q");
    see("parse\ninterrupted\nexit status 2");
}

Test(live, a_cpu_time_that_repeats_its_wall_time_is_counted_as_in_the_table)
{
    write_file("bench", "printf '{\"context\":{},\"benchmarks\":[{\"name\":\"parse\",\"iterations\":1,"
                        "\"real_time\":%d,\"cpu_time\":%d,\"time_unit\":\"ns\"}]}' $1 $1");
    tmux_start(80, 24, TWO_COMMANDS);
    expect_no_part(see("Done\n▲ 1 regressed"), "cpu_time");
    press("P");
    see("There are no profiles");
    press("a");
    see("cpu_time");
    press("q");
    see("▲ 1 regressed  1 in secondary metrics\nexit status 0");
}

Test(live, a_hidden_cpu_time_that_keeps_the_measuring_going_is_named)
{
    write_file(
        "bench",
        "echo >>calls; n=$(wc -l <calls); test $n = 23 && exec sleep 300\n"
        "printf '{\"context\":{},\"benchmarks\":[{\"name\":\"parse\",\"iterations\":1,"
        "\"real_time\":1000,\"cpu_time\":%d,\"time_unit\":\"ns\"}]}' $(((n - 1) / 2 == 1 ? 1000 : $1))");
    tmux_start(80, 24, TWO_COMMANDS " --from google-benchmark");
    see("Pair 11\n1 unchanged  … measuring a secondary cpu_time");
    press("q");
    see("Interrupted");
}

Test(live, a_failure_shows_the_end_of_the_output)
{
    tmux_start(80, 24, "benchtop run true 'seq 100; printf \"\\033[2Jno input\"; exit 3'");
    see("Failed\nexited with status 3\n99\n100\n\\x1b[2Jno input");
    press("q");
    see("exit status 2");
}

Test(live, sigterm_and_a_hang_up_leave_no_program_and_restore_the_terminal)
{
    for (int hangs_up = 0; hangs_up < 2; hangs_up++) {
        output_of("rm -f held");
        write_pausable_program("parse");
        hold_after_pairs(1);
        const struct pty pty = pty_start(80, 24, "exec " TWO_COMMANDS);
        pty_read_until(pty, "stop");
        wait_until_held();
        if (hangs_up) {
            close(pty.master);
        } else {
            kill(pty.pid, SIGTERM);
            expect_part(pty_read_until(pty, NULL), "\033[?1049l");
        }
        const int status = pty_wait(pty);
        cr_expect(hangs_up || (WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM));
        cr_expect_not(is_held_program_alive());
    }
}

/* The ends take 2 + 2 * 10 executions. Then c3 fails to build, and c4 has a warm-up and rounds of three. */
Test(live, a_bisection_s_bundle_opens_on_its_evidence_and_culprit)
{
    write_pausable_program("parse");
    make_slowed_repository();
    output_of("cd ~/'" USER_REPOSITORY
              "'; benchtop bisect c4..c5 --build 'sh build' -o ~/slow.btop -- sh ~/bench");
    tmux_start(80, 24, "benchtop slow.btop");
    see(arena_printf(&scratch, "1 regressed\nparse\n+25%%\nthe culprit is %.12s", hash_of("c5")));
    press("T");
    see("D delete");
    press("Enter");
    see("1 regressed\nparse\n+25%");
}

Test(live, bisect_shows_the_range_the_score_and_the_culprit)
{
    write_pausable_program("parse");
    make_slowed_repository();
    hold_execution(22 + 1 + 2 * 3 + 1);
    tmux_start(80, 24, "cd ~/'" USER_REPOSITORY "'; benchtop bisect c0..c7 --build 'sh build' -- sh ~/bench");
    const char *screen =
        see("Testing\n7 of 7 commits left\nFollowing parse  time +25%\ngood ····■■│······ bad");
    expect_part(line_with(screen, " c3"), "× skipped");
    expect_part(line_with(screen, " c4"), "◆ testing");
    press("k");
    see("exited with status 2\nno rule for lexer.o\nf follow");
    press("f");
    hold_execution(0);
    screen = see(arena_printf(&scratch, "Done\n▲ %.7s\n+25%%\nc5", hash_of("c5")));
    expect_part(line_with(screen, "▲ culprit"), " c5");
    expect_part(line_with(screen, " c4"), "○ good");
    press("Enter");
    see(arena_printf(&scratch, "Samples\nold %.7s\nnew %.7s\ntime: regressed", hash_of("c4"), hash_of("c5")));
    press("Q");
    see(arena_printf(&scratch, "Culprit: %.12s c5\nexit status 0", hash_of("c5")));
}
