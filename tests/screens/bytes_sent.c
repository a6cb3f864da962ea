/* How many bytes the explorer sends to the terminal, and what it does on a hang-up or a signal. */
#include <signal.h>
#include <sqlite3.h>
#include <string.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "tests/support/pty.h"
#include "tests/support/simulate.h"

SUITE(line);

static struct pty start(int width, int height, const char *command)
{
    const struct pty pty = pty_start(width, height, command);
    pty_read_until(pty, "quit");
    pty_drain(pty, 100);
    return pty;
}

static void expect_clean_exit(struct pty pty)
{
    pty_send(pty, "Q");
    const char *final_output = pty_read_until(pty, NULL);
    cr_expect_eq(pty_wait(pty), 0, "%s", final_output);
}

Test(line, a_hang_up_ends_it)
{
    const struct pty pty = start(80, 24, "exec benchtop demo");
    close(pty.master);
    const int status = pty_wait(pty);
    cr_expect(WIFSIGNALED(status) ? WTERMSIG(status) == SIGHUP : status == 0);
}

Test(line, a_hang_up_ends_it_even_when_the_signal_is_ignored)
{
    const struct pty pty = start(80, 24, "trap '' HUP; exec benchtop demo");
    close(pty.master);
    cr_expect(WIFEXITED(pty_wait(pty)));
}

Test(line, a_signal_leaves_the_terminal_as_it_was)
{
    static const int signals[] = {SIGTERM, SIGINT, SIGQUIT, SIGABRT};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const struct pty pty = start(80, 24, "ulimit -c 0; exec benchtop demo");
        struct termios modes;
        kill(pty.pid, signals[i]);
        expect_part(pty_read_until(pty, NULL), "\x1b[?1049l");
        cr_expect(tcgetattr(pty.master, &modes) == 0 && (modes.c_lflag & ECHO) && (modes.c_lflag & ICANON));
        const int status = pty_wait(pty);
        cr_expect(signals[i] == SIGINT ? status == 0 : WTERMSIG(status) == signals[i]);
        close(pty.master);
    }
}

Test(line, idle_it_writes_nothing_and_never_wakes)
{
    const struct pty pty = start(120, 40, "exec benchtop demo");
    const char *probe = arena_printf(&scratch, "grep ctxt_switches /proc/%d/status", (int)pty.pid);
    const struct outcome before = shell("%s", probe);
    expect_text(pty_drain(pty, 1500), "");
    if (before.status == 0) /* only Linux counts them there */
        expect_text(output_of("%s", probe), before.out);
    expect_clean_exit(pty);
}

Test(line, ctrl_c_cancels_the_wait_for_a_locked_cache)
{
    output_of("benchtop --db c.db import \"$SAMPLES\"/nightly/gcc-O2");
    const struct pty pty = start(80, 24, "exec benchtop --db c.db");
    sqlite3 *db;
    cr_assert(sqlite3_open("c.db", &db) == SQLITE_OK &&
              sqlite3_exec(db, "BEGIN EXCLUSIVE", NULL, NULL, NULL) == SQLITE_OK);
    pty_send(pty, "<");
    expect_text(pty_drain(pty, 1000), "");
    kill(pty.pid, SIGINT);
    pty_read_until(pty, "Cancelled");
    sqlite3_close(db);
    expect_clean_exit(pty);
}

static size_t max_bytes_per_key(struct pty pty, const char *key, int presses)
{
    size_t largest = 0;
    for (int i = 0; i < presses; i++) {
        const size_t size = strlen(pty_press(pty, key));
        largest = MAX(largest, size);
    }
    return largest;
}

/* Moves far enough down that the rows scroll, and back. */
static void expect_few_bytes_per_move(const char *command, int rows)
{
    const struct pty pty = start(120, 40, command);
    const size_t shown = max_bytes_per_key(pty, "j", rows), shown_up = max_bytes_per_key(pty, "k", rows);
    pty_press(pty, "i");
    const size_t hidden = max_bytes_per_key(pty, "j", rows), hidden_up = max_bytes_per_key(pty, "k", rows);
    const size_t page = max_bytes_per_key(pty, "\x06", 1);
    cr_log_info("%s: %zu and %zu bytes with the pane, %zu and %zu without, %zu a page", command, shown,
                shown_up, hidden, hidden_up, page);
    cr_expect_lt(MAX(shown, shown_up), 2500);
    cr_expect_lt(MAX(hidden, hidden_up), 500);
    cr_expect_lt(page, 8192);
    expect_clean_exit(pty);
}

Test(line, a_move_costs_few_bytes_in_a_measured_history)
{
    expect_few_bytes_per_move("exec benchtop demo --all", 10);
}
Test(line, a_move_costs_few_bytes_among_long_names)
{
    expect_few_bytes_per_move("exec benchtop demo --rule lnt --machine llvm", 45);
}

Test(line, a_move_costs_few_bytes_among_full_sparklines)
{
    simulate_reports("d", 40, 120, 10);
    expect_few_bytes_per_move("exec benchtop --rule lnt ./d", 45);
}

Test(line, a_large_import_shows_progress)
{
    simulate_reports("d", 1, 1000, 900);
    const struct pty pty = pty_start(80, 24, "exec benchtop import ./d");
    const char *written = pty_read_until(pty, NULL);
    expect_part(written, "\r[##########          ]  50%  ./d/1.json");
    expect_part(written, "\r\x1b[Kbenchtop: ");
    cr_expect_eq(pty_wait(pty), 0);
}

/* The keys are seeded and never write a file, and a q on the Report tab only starts the program again. */
Test(line, any_keys_at_any_size_do_no_harm)
{
    static const char keys[] =
        "jjkgGhlHL[]<>x=AaimvMR/&nNs123r?!:cpbCPBdo+-yY\t\r\r\r\r \x04\x06\x02\x15\x7fqq";
    static const char odd[] = "order,run,test,metric,value,unit,status\n1,1,a,m,0,s,\n2,1,a,m,1e300,s,\n2,2,"
                              "a,m,-1e300,s,\n3,1,a,m,4,B,\n"
                              "1,1,b,m,,s,fail\n3,1,b,m,1e-300,s,\n2,1,c,n,1,,skip\n4,1,,,,,\n";
    write_file("odd.csv", odd);
    output_of(
        "benchtop import odd.csv \"$SAMPLES\"/nightly/gcc-O2/2025-05-2[0-7].json \"$SAMPLES\"/spec2006");
    const struct pty pty = start(80, 24, "while benchtop && ! test -e enough; do :; done; test -e enough");
    uint64_t seed = 1;
    for (int i = 0; i < 1500; i++) {
        if (i % 25 == 0)
            pty_resize(pty, 1 + (int)random_below(&seed, i % 100 ? 170 : 12),
                       1 + (int)random_below(&seed, 50));
        pty_send(pty, (const char[]){keys[random_below(&seed, sizeof keys - 1)], '\0'});
        const char *written = pty_drain(pty, 2);
        cr_assert(!strstr(written, "Sanitizer") && !strstr(written, "runtime error"), "%s%s", written,
                  pty_drain(pty, 2000));
    }
    pty_drain(pty, 1000);
    write_file("enough", "");
    pty_send(pty, "\x07");
    expect_clean_exit(pty);
}
