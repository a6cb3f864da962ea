/* Imports while the explorer is open. */
#include <sqlite3.h>

#include "tests/support/pty.h"
#include "tests/support/tmux.h"

SCREEN_SUITE(cache_growth);

static const char reload_notice[] = "New runs: R loads them";

static void import(int order)
{
    output_of("printf 'order,test,time\\n%d,apple,%d\\n' | benchtop --db c.db import -", order, 10 * order);
}

static void start(void)
{
    import(1);
    import(2);
    tmux_start(80, 24, "benchtop --db c.db");
    expect_no_part(see("2 against 1\napple\n? help"), "New runs");
}

/* Only Linux tells a program that a file was written. */
static void force_frame_unless_watched(void)
{
#ifndef __linux__
    press("C-l");
#endif
}

Test(cache_growth, new_runs_are_offered_until_they_are_loaded)
{
    start();
    output_of("benchtop --db c.db triage @2 --note meanwhile");
    import(2);
    press("Enter");
    expect_no_part(see("History\nq back"), "New runs");
    import(3);
    force_frame_unless_watched();
    see("New runs: go back, then R");
    press("q");
    expect_part(see(reload_notice), "2 against 1");
    press("R");
    see("3 against 2\nReloaded");
    press("j");
    expect_no_part(see("q quit"), "New runs");
    import(4);
    force_frame_unless_watched();
    see(reload_notice);
    expect_part(output_of("benchtop --db c.db list notes"), "meanwhile");
}

Test(cache_growth, so_are_those_of_the_first_import_at_the_next_key)
{
    tmux_start(80, 24, "benchtop --db c.db");
    expect_no_part(see("benchtop import PATH\n? help"), "New runs");
    import(1);
    press("j");
    see(reload_notice);
    press("R");
    see("default  1  \napple");
}

Test(cache_growth, keys_do_not_wait_for_an_import_that_holds_the_lock)
{
    start();
    sqlite3 *db;
    cr_assert(sqlite3_open("c.db", &db) == SQLITE_OK && sqlite3_busy_timeout(db, 60000) == SQLITE_OK &&
              sqlite3_exec(db, "BEGIN EXCLUSIVE", NULL, NULL, NULL) == SQLITE_OK);
    press("'?'");
    see("Help");
    sqlite3_close(db);
}

#ifdef __linux__
Test(cache_growth, after_the_offer_it_sleeps_again)
{
    import(1);
    const struct pty pty = pty_start(80, 24, "exec benchtop --db c.db");
    pty_read_until(pty, "quit");
    import(2);
    pty_read_until(pty, "loads");
    const char *probe = arena_printf(&scratch, "grep -E 'State|ctxt_switches' /proc/%d/status", (int)pty.pid);
    const char *before = "";
    for (int i = 0; i < 100 && !(strstr(before, "sleeping") && text_equal(output_of("%s", probe), before));
         i++) {
        before = output_of("%s", probe);
        pty_drain(pty, 200);
    }
    expect_text(pty_drain(pty, 1500), "");
    expect_text(output_of("%s", probe), before);
    pty_send(pty, "Q");
    pty_read_until(pty, NULL);
    cr_expect_eq(pty_wait(pty), 0);
}
#endif

Test(cache_growth, a_walk_back_to_the_newest_order_follows_new_ones_again)
{
    start();
    press("'<'");
    expect_no_part(see("default  1  "), "against");
    press("'>'");
    see("2 against 1");
    import(3);
    press("R");
    see("3 against 2\nReloaded");
}
