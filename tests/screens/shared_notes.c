/* Another program writes notes and settings while the explorer is open. */
#include "tests/support/tmux.h"
#include "tests/support/tsv.h"

SCREEN_SUITE(shared_notes);

#define THEY_TRIAGE "benchtop triage @2 --test a --metric code_size "

static void start(const char *command)
{
    write_file("a.csv", "order,test,metric,value\n1,a,code_size,100\n2,a,code_size,150\n");
    output_of("benchtop import a.csv");
    tmux_start(120, 24, command);
    see("1 regressed");
}

static void open_menu(void)
{
    press("t");
    see("Triage this");
}

static void choose(const char *item)
{
    open_menu();
    press(arena_printf(&scratch, "/ '%s' Enter Enter", item));
}

static void expect_note(const char *state_note_link)
{
    expect_text(columns_of("state note link", "list notes"), state_note_link);
}

Test(shared_notes, a_prompt_starts_from_the_stored_note_and_link)
{
    start("benchtop");
    output_of(THEY_TRIAGE "--note theirs");
    choose("Write");
    see("Note: theirs");
    press("', mine' Enter");
    see("Noted.");
    open_menu();
    output_of(THEY_TRIAGE "--link bug/1");
    press("/ Link Enter Enter");
    see("Bug link: bug/1");
    press("2 Enter");
    see("Noted.");
    expect_note("new|theirs, mine|bug/12");
}

Test(shared_notes, a_prompt_on_paths_starts_from_the_note_of_the_whole_test)
{
    start("benchtop a.csv");
    output_of("benchtop triage @2 --test a --note theirs");
    choose("Write");
    see("Note: theirs");
    press("', mine' Enter S");
    see("Saved in");
    expect_note("new|theirs, mine|");
}

Test(shared_notes, what_is_written_while_the_prompt_is_open_is_quoted_and_an_undo_brings_it_back)
{
    start("benchtop");
    choose("Write");
    see("Note:");
    output_of(THEY_TRIAGE "--note theirs --state noise");
    press("mine Enter");
    see("has another edit");
    expect_note("noise|mine (earlier: theirs)|");
    press("u");
    see("Undone");
    expect_note("noise|theirs|");
}

Test(shared_notes, a_displaced_link_and_state_are_quoted)
{
    start("benchtop");
    choose("Link");
    see("Bug link:");
    output_of(THEY_TRIAGE "--link bug/1");
    press("bug/2 Enter");
    see("has another edit");
    open_menu();
    output_of(THEY_TRIAGE "--state noise");
    press("/ confirmed Enter Enter");
    see("has another edit");
    expect_note("confirmed|(earlier link: bug/1) (earlier state: noise)|bug/2");
}

Test(shared_notes, a_state_that_was_only_inherited_does_not_displace_theirs)
{
    start("benchtop");
    output_of("benchtop triage @2 --state expected");
    choose("Write");
    see("Note:");
    output_of(THEY_TRIAGE "--state confirmed");
    press("mine Enter");
    see("confirmed: mine");
}

Test(shared_notes, an_undo_and_a_removal_leave_a_later_edit)
{
    start("benchtop");
    choose("confirmed");
    press("mine Enter");
    see("confirmed: mine");
    output_of(THEY_TRIAGE "--note theirs");
    press("u");
    see("which stays");
    expect_note("confirmed|theirs|");
    press("u");
    see("Undone");
    expect_note("new|theirs|");
    press("T");
    see("›   Notes");
    output_of(THEY_TRIAGE "--link bug/1");
    press("D");
    see("which stays");
    expect_note("new|theirs|bug/1");
}

Test(shared_notes, a_setting_gives_way_until_it_is_made_again)
{
    start("benchtop");
    press("4");
    choose("Pin");
    see("Name of the baseline");
    output_of("benchtop set baseline theirs --order 1");
    press("mine Enter");
    see("stays theirs at 1");
    expect_text(columns_of("value order", "list settings"), "theirs|1");
    choose("Pin");
    press("mine Enter");
    see("Pinned");
    expect_text(columns_of("value order", "list settings"), "mine|2");
    output_of("benchtop set baseline later --order 1");
    press("u");
    see("stays later at 1");
    expect_text(columns_of("value order", "list settings"), "later|1");
}

Test(shared_notes, a_history_is_not_shown_with_a_setting_that_was_taken_back)
{
    start("benchtop set better lower --test a && benchtop");
    press("Enter T");
    see("›  Test ›   Notes");
    press("D");
    expect_no_part(line_with(see("Taken back"), "2 against 1"), "Test");
}

Test(shared_notes, saving_quotes_the_note_of_the_cache_and_stays_to_say_so)
{
    start("benchtop a.csv");
    choose("Write");
    press("mine Enter");
    see("not stored");
    output_of(THEY_TRIAGE "--note theirs --link bug/1");
    press("q");
    see("Save and quit");
    press("Enter");
    see("Saved. The note on @2 a has another edit");
    expect_note("new|mine (earlier: theirs)|bug/1");
    press("u");
    see("Undone");
    expect_note("new|theirs|bug/1");
}

Test(shared_notes, saving_a_bundle_keeps_the_notes_that_it_never_showed)
{
    start("benchtop export -o a.btop && " THEY_TRIAGE "--note theirs --state noise && benchtop a.btop");
    choose("expected");
    press("mine Enter S");
    see("Saved.");
    expect_note("expected|mine (earlier: theirs) (earlier state: noise)|");
}

Test(shared_notes, a_reload_merges_unsaved_edits_with_theirs_once)
{
    start("benchtop a.csv");
    choose("confirmed");
    press("mine Enter");
    see("confirmed: mine");
    output_of(THEY_TRIAGE "--note theirs");
    press("R");
    see("confirmed: mine (earlier: theirs)\nhas another edit");
    press("R S");
    see("Saved in");
    expect_note("confirmed|mine (earlier: theirs)|");
}
