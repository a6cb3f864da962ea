/* The Changes and Event screens. */
#include <sqlite3.h>

#include "tests/support/noise.h"
#include "tests/support/tmux.h"

SCREEN_SUITE(changes_screen);

/* samples/README.md says what changed when in the nightly runs. */
Test(changes_screen, an_event_leads_to_its_tests_their_history_and_the_report)
{
    tmux_start(80, 24, "benchtop changes \"$SAMPLES\"/nightly --explore");
    see("Date\n37b1351\nprovisional\nf3efc1e\nRedact bearer tokens");
    press("/ redact Enter");
    see("── f3efc1e\nbisect cd831b7..1f63399\nexport/redact");
    press("a '&' checksum Enter Enter");
    see("At 62fc108\nbisect b7b687c..62fc108\nsegment/checksum");
    press("G Enter");
    see("62fc108 (\n) against b7b687c\nsegment/checksum\nsince 14 Apr 2025 (62fc108)\n┊");
    tmux_resize(160, 45); /* which has room for the legend beside the subject */
    see("-53% at ");
    press("q r");
    see("62fc108 (\n) against b7b687c\nimproved");
}

Test(changes_screen, it_follows_the_machine_and_a_reload)
{
    write_series("a.csv", "8 | 8 | 8 | 8 | 10 | 10 | 10");
    write_series("b.csv", "8 | 8 | 8 | 8 | 8 | 8 | 8");
    output_of("benchtop import b.csv --machine calm && benchtop import a.csv --machine moved");
    tmux_start(160, 45, "benchtop changes --explore");
    see("2 machines\n1 open\nmoved\n+25%");
    press("M j Enter");
    see("No lasting change");
    write_file("c.csv", "order,test,time,unit\n8,a,4,s\n9,a,4,s\n10,a,4,s\n");
    output_of("benchtop import c.csv --machine calm");
    press("R");
    see("Nothing open  folded: 1 improved");
    press("a");
    see("-50%\n7..8");
}

/* The report reads only the newest runs, so only the search meets the damage. */
Test(changes_screen, a_search_that_was_cut_short_does_not_say_that_nothing_changed)
{
    simulate_history("a.csv", (struct history_plan){3, 40, 1, 0, 0.01, 0, .seed = 1});
    output_of("benchtop --db c.db import a.csv");
    sqlite3 *db;
    cr_assert(sqlite3_open("c.db", &db) == SQLITE_OK &&
              sqlite3_exec(db, "UPDATE vector SET centres = x'ffff' WHERE run_id = 3", NULL, NULL, NULL) ==
                  SQLITE_OK);
    sqlite3_close(db);
    tmux_start(80, 24, "benchtop --db c.db changes --explore");
    see("Incomplete: R searches again\nevents may be missing");
}

Test(changes_screen, keys_act_while_it_searches)
{
    simulate_history("a.csv", (struct history_plan){5000, 30, 1, 0, 0.01, 0.01, .seed = 1});
    tmux_start(80, 24, "benchtop a.csv");
    see("1 Report");
    press("3 '?'");
    see("the event's machines and tests");
    press("q");
    see_no("Looking for changes");
}

Test(changes_screen, a_shift_of_the_whole_run_leads_the_report)
{
    simulate_history("old.csv", (struct history_plan){20, 1, 5, 0.003, .seed = 1});
    simulate_history("new.csv", (struct history_plan){20, 1, 5, 0.003, .seed = 2, .scale = 1.1});
    tmux_start(80, 24, "benchtop old.csv new.csv");
    see("▲ The whole run regressed\nOne run cannot tell\n20 regressed\nwhole run");
    press("3");
    see("Columns have no history");
}
