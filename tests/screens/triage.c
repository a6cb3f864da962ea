/* From finding a regression to handing it on. */
#include "tests/support/tmux.h"
#include "tests/support/tsv.h"

SCREEN_SUITE(triaging);

static void choose(const char *item)
{
    press("t");
    see("Triage this");
    press(arena_printf(&scratch, "/ '%s' Enter Enter", item));
}

Test(triaging, the_whole_story)
{
    output_of("benchtop import \"$SAMPLES\"/nightly/gcc-O2");
    tmux_start(80, 24, "benchtop");
    see("2 regressed");
    press("3");
    see(" open");
    press("/ UTF-8 Enter Enter");
    see("At 37b1351");
    press("Enter");
    see("parse/stack_traces\nregressed\nprevious\ncurrent");

    press("4 / 738a620 Enter Space / 013b8dc Enter Space / 37b1351 Enter Space 2");
    see("738a620\n013b8dc\n37b1351");
    expect_part(line_with(see("As marked"), "index/insert"), "▲");

    press("3");
    choose("confirmed");
    see("Note:");
    press("'the fast path is gone' Enter");
    see("confirmed: the fast path is gone");
    press("Q");
    see("exit status 0");

    output_of("mkdir elsewhere && benchtop export -o elsewhere/slow.btop && chmod -R a-w elsewhere");
    const char *before = output_of("ls elsewhere; cksum elsewhere/*");
    tmux_stop();
    tmux_start(80, 24, "BENCHTOP_DB=other.db benchtop elsewhere/slow.btop");
    see("slow.btop read-only\nNotes\nthe fast path is gone");
    press("3");
    see(" open");
    press("/ UTF-8 Enter");
    see("confirmed: the fast path is gone");
    press("Q");
    see("exit status 0");
    expect_text(output_of("ls elsewhere; cksum elsewhere/*; test ! -e other.db && chmod u+w elsewhere"),
                before);
}

Test(triaging, a_note_on_paths_outlasts_a_reload_and_is_saved_on_quitting)
{
    tmux_start(80, 24, "benchtop \"$SAMPLES\"/nightly/gcc-O2");
    see("2 regressed");
    choose("expected");
    press("meant Enter");
    see("not stored");
    press("R");
    see("expected: meant\nReloaded");
    press("q");
    see("Save and quit");
    expect_text(columns_of("order", "list notes"), "");
    press("Enter");
    see("exit status 0");
    expect_text(columns_of("order test state note", "list notes"),
                "37b1351|parse/stack_traces|expected|meant");
    expect_text(columns_of("runs", "list machines"), "40");
}

Test(triaging, a_note_on_two_files_is_saved_with_them)
{
    write_file("old.csv", "test,metric,value\na,code_size,100\n");
    write_file("new.csv", "test,metric,value\na,code_size,150\n");
    tmux_start(80, 24, "benchtop old.csv new.csv");
    see("1 regressed");
    choose("expected");
    see("Note:");
    press("Escape");
    see_no("Note:");
    press("S");
    see("Saved in");
    press("q");
    see("exit status 0");
    expect_text(columns_of("order verdict state", "report"), "new|regressed|expected");
    output_of("benchtop compare old.csv new.csv --fail-on regressed");
}

Test(triaging, settings_are_made_and_undone)
{
    output_of("benchtop import \"$SAMPLES\"/nightly/gcc-O2");
    tmux_start(80, 24, "benchtop");
    see("2 regressed");
    choose("Mute");
    see("1 regressed\n1 muted");
    press("u");
    see("2 regressed");
    press("4");
    choose("Exclude");
    see("aee98ad (\n) against 30ba162\nexcluded\ncurrent   aee98ad");
    press("/ d60f8ca Enter");
    choose("Pin");
    press("release Enter");
    expect_part(line_with(see("baseline  d60f8ca"), "baseline  d60f8ca"), "pinned");
    expect_text(columns_of("key value", "list settings"), "exclude|37b1351#1\nbaseline|release");
    press("T");
    see("exclude\nbaseline");
    press("j D g D");
    see("37b1351 (\n) against aee98ad\nNo notes or settings");
    expect_text(columns_of("key", "list settings"), "");
}

Test(triaging, an_added_test_is_joined_to_its_old_name)
{
    write_file("a.csv", "order,test,metric,value\n1,old,code_size,100\n2,new,code_size,150\n");
    tmux_start(80, 24, "benchtop a.csv");
    see("1 removed\n1 added");
    press("/ new Enter");
    choose("Renamed");
    press("Tab Enter");
    see("1 regressed\n+50%");
    press("Q");
    see("Quit without saving");
    press("Q");
    see("exit status 0");
}

Test(triaging, a_note_that_was_written_meanwhile_stays)
{
    output_of("benchtop import \"$SAMPLES\"/nightly/gcc-O2");
    tmux_start(80, 24, "benchtop");
    see("2 regressed");
    output_of("benchtop triage @37b1351 --test parse/stack_traces --metric execution_time --note theirs");
    choose("confirmed");
    see("confirmed: theirs");
    press("u");
    see("new: theirs");
}
