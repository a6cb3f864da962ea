/* Walking through the orders of a suite that is large enough to be read ahead. */
#include <sqlite3.h>

#include "tests/support/simulate.h"
#include "tests/support/tmux.h"

SCREEN_SUITE(stepping);

/* Expects the screen to have the same tally and geometric mean as the printed report. */
static void expect_as_printed(const char *screen, const char *options)
{
    const char *printed = output_of("benchtop report ./d %s", options);
    static const char *const marks[] = {"unchanged", "geomean"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        expect_part(screen, trim(arena_copy(&scratch, line_with(printed, marks[i]))));
}

Test(stepping, each_order_is_judged_as_if_it_were_opened)
{
    simulate_reports("d", 6, 600, 3);
    tmux_start(160, 45, "benchtop ./d");
    see("6 against 5\n? help");
    press("'<'");
    expect_as_printed(see("5 against 4\n? help"), "--current 5");
    press("'<'");
    expect_as_printed(see("4 against 3\n? help"), "--current 4");
    press("'>'");
    expect_as_printed(see("5 against 4\n? help"), "--current 5");

    press("A G Enter");
    see("rule noise, max");
    press("'>'");
    expect_as_printed(see("6 against 5\n? help"), "--aggregate max");
    press("'>'");
    see("This is the newest order.");
}

Test(stepping, a_pin_that_cannot_be_stored_leaves_the_baseline)
{
    simulate_reports("d", 6, 600, 3);
    output_of("benchtop --db c.db import ./d");
    tmux_start(160, 45, "benchtop --db c.db --baseline 2");
    see("6 against 5\nbaseline 2\n? help");
    output_of("mv c.db moved.db && mkdir c.db");
    press("t / Pin Enter Enter");
    see("Name of the baseline");
    press("Enter");
    see("c.db");
    press("'<'");
    see("5 against 4\n? help");
    press("'<'");
    expect_part(see("4 against 3\n? help"), "baseline 2");
}

Test(stepping, keys_do_not_wait_for_a_lock_that_only_reading_ahead_needs)
{
    simulate_reports("d", 6, 600, 3);
    output_of("benchtop --db c.db import ./d");
    tmux_start(160, 45, "benchtop --db c.db");
    see("6 against 5\n? help");
    press("'<' '<'");
    see("4 against 3\n? help");
    sqlite3 *db;
    cr_assert(sqlite3_open("c.db", &db) == SQLITE_OK && sqlite3_busy_timeout(db, 60000) == SQLITE_OK &&
              sqlite3_exec(db, "BEGIN EXCLUSIVE", NULL, NULL, NULL) == SQLITE_OK);
    press("'>'"); /* the report of 5 was kept, and that of 6 is now read ahead */
    see("5 against 4\n? help");
    press("'?'");
    see("Help");
    sqlite3_close(db);
    press("q '>'");
    expect_as_printed(see("6 against 5\n? help"), "--current 6");
}
