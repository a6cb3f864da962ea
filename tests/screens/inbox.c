/* The Changes tab as an inbox over all machines, from one day's review to the next. */
#include <sqlite3.h>

#include "tests/support/team_history.h"
#include "tests/support/tmux.h"
#include "tests/support/tsv.h"

SCREEN_SUITE(inbox);

static void import_days(uint32_t first, uint32_t last)
{
    write_team_history("nightly.csv", first, last);
    output_of("benchtop import nightly.csv");
}

static void triage_as(const char *state, const char *note)
{
    press("t");
    see("Triage ");
    press(arena_printf(&scratch, "/ %s Enter Enter", state));
    see("Note:");
    press(arena_printf(&scratch, "'%s' Enter", note));
    see("Noted.");
}

static void quit(void)
{
    press("Q");
    see("exit status 0");
    tmux_stop();
}

static bool is_marked_new(const char *screen, uint32_t day)
{
    return starts_with(line_with(screen, arena_printf(&scratch, "Change number %u  ", day)), "●");
}

/* The screen without its first and last lines. */
static const char *body(const char *screen)
{
    const char *lines = trim(arena_copy(&scratch, strchr(screen, '\n')));
    return arena_copy_part(&scratch, lines, (size_t)(strrchr(lines, '\n') - lines));
}

Test(inbox, two_days_of_review_and_a_bundle)
{
    import_days(1, 50);
    tmux_start(80, 24, "benchtop");
    see("2 new events: press 3");
    press("3");
    const char *screen =
        see("2 open  ● 2 new  folded: 1 recovered, 2 improved, 1 small, 1 retired\nNo runs from s390");
    cr_expect(is_marked_new(screen, 42) && is_marked_new(screen, 35));
    expect_part(line_with(screen, "Change number 35"), " 4 Apr  c0ffe35  Change number 35  3 machines  ▲6");
    press("Tab");
    see("── c0ffe35");
    triage_as("confirmed", "the new lexer");
    quit();
    expect_text(columns_of("machine order note", "list notes --sort machine"),
                "arm|c0ffe35|the new lexer\nppc|c0ffe36|the new lexer\nx86|c0ffe35|the new lexer");

    import_days(51, 55);
    tmux_start(80, 24, "benchtop");
    see("1 new event: press 3");
    press("3");
    screen = see("3 open  ● 1 new");
    cr_expect(is_marked_new(screen, 52) && !is_marked_new(screen, 42) && !is_marked_new(screen, 35));
    expect_part(line_with(screen, "Change number 35"), "confirmed");
    press("G Enter j");
    const char *event = body(see("At c0ffe35\nconfirmed: the new lexer\n100 ms  120 ms    +20%\n2/6"));
    press("E lexer Enter");
    see("Wrote lexer.btop");
    quit();

    output_of("mkdir laptop && mv lexer.btop laptop && chmod -R a-w laptop");
    tmux_start(80, 24, "benchtop laptop/lexer.btop --db laptop/none.db");
    expect_text(body(see("lexer.btop read-only\nEvent\n2/6")), event);
    quit();
    output_of("chmod u+w laptop");

    tmux_start(80, 24, "benchtop changes --explore");
    expect_no_part(see("3 open"), "●");
}

Test(inbox, a_provisional_event_keeps_its_note_and_is_not_new_again_once_it_lasts)
{
    import_days(1, 56);
    tmux_start(80, 24, "benchtop changes --explore");
    expect_part(line_with(see("4 open"), "Change number 56"), "provisional");
    triage_as("confirmed", "twice as slow");
    quit();
    import_days(57, 60);
    tmux_start(80, 24, "benchtop changes --explore");
    const char *screen = see("4 open\nconfirmed: twice as slow\n+100%  step");
    expect_no_part(screen, "●");
}

Test(inbox, marked_events_are_triaged_and_undone_together)
{
    import_days(1, 55);
    output_of("benchtop triage x86@c0ffe42 --note 'maybe the cache'");
    tmux_start(80, 24, "benchtop changes --explore");
    see("3 open");
    press("Space Space t");
    see("Triage all marked events");
    press("/ noise Enter Enter");
    see("1 open\n2 triaged\nnoise\nnoise\nChange number 35");
    expect_text(columns_of("order state note", "list notes --sort order"),
                "c0ffe42|noise|maybe the cache\nc0ffe52|noise|");
    press("g Tab");
    see("── c0ffe35");
    press("u");
    see("3 open");
    expect_text(columns_of("order state", "list notes"), "c0ffe42|new");
}

Test(inbox, one_note_for_several_events_quotes_what_it_displaces)
{
    import_days(1, 55);
    output_of("benchtop triage arm@c0ffe52 --note a && benchtop triage x86@c0ffe42 --note b");
    tmux_start(80, 24, "benchtop changes --explore");
    see("3 open");
    press("Space Space t / Write Enter Enter");
    see("Note: a");
    press("ll Enter");
    see("Noted.");
    expect_text(columns_of("note", "list notes --sort order"), "all (earlier: b)\nall");
}

Test(inbox, a_culprit_needs_no_run)
{
    import_days(1, 50);
    tmux_start(80, 24, "benchtop changes --explore");
    see("2 open");
    press("t / culprit Enter Enter 4be07a1 Enter");
    see("culprit 4be07a1");
    expect_text(columns_of("order culprit", "changes --since c0ffe42"), "c0ffe42|4be07a1");
}

Test(inbox, folded_events_and_other_machines_are_a_key_away)
{
    import_days(1, 50);
    tmux_start(80, 24, "benchtop changes --explore");
    expect_no_part(see("2 open"), "c0ffe20");
    press("a");
    see("c0ffe42\nc0ffe35\nc0ffe20\nrecovered\nc0ffe28\nc0ffe25\nsmall\nc0ffe08\nretired");
    press("a M / old Enter Enter");
    see("old\n1 open\nc0ffe08");
    press("Enter");
    see("old\nc0ffe08\nparse");
}

Test(inbox, since_holds_in_the_explorer)
{
    import_days(1, 55);
    tmux_start(80, 24, "benchtop changes --since 2025-04-10 --explore");
    expect_no_part(see("5 machines  since 10 Apr 2025\n2 open\nc0ffe52\nc0ffe42"), "c0ffe35");
}

Test(inbox, a_machine_that_reports_late_makes_an_event_new_again)
{
    write_team_history("all.csv", 1, 40);
    output_of("grep -v ^arm all.csv >first.csv && benchtop import first.csv");
    tmux_start(80, 24, "benchtop changes --explore");
    see("● 2 new");
    output_of("benchtop import all.csv");
    see("New runs");
    press("R");
    const char *screen = see("● 1 new\n3 machines");
    cr_expect(is_marked_new(screen, 35));
}

Test(inbox, under_a_filter_only_the_listed_tests_are_triaged)
{
    import_days(1, 50);
    tmux_start(80, 24, "benchtop changes --explore --filter render");
    see("1 open");
    triage_as("noise", "only render");
    expect_text(columns_of("machine test", "changes --state noise"), "arm|render\nppc|render\nx86|render");
}

Test(inbox, triage_edits_the_note_that_a_lone_change_shows)
{
    import_days(1, 50);
    output_of("benchtop triage x86@c0ffe42 --test hash --state confirmed --note mine");
    tmux_start(80, 24, "benchtop changes --explore");
    see("2 open\nconfirmed: mine");
    press("t / noise Enter Enter");
    see("1 open\nnoise: mine");
}

/* A retired machine is searched only once the tab is shown. */
Test(inbox, the_search_lets_keys_act_while_the_cache_is_locked)
{
    import_days(1, 50);
    tmux_start(80, 24, "benchtop");
    see("2 new events");
    sqlite3 *db;
    cr_assert(sqlite3_open(".local/share/benchtop/benchtop.db", &db) == SQLITE_OK &&
              sqlite3_busy_timeout(db, 60000) == SQLITE_OK &&
              sqlite3_exec(db, "BEGIN EXCLUSIVE", NULL, NULL, NULL) == SQLITE_OK);
    press("3");
    see("Looking for changes");
    press("'?'");
    see("Help");
    sqlite3_close(db);
    press("q");
    see("2 open");
}
