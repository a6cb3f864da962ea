/* Exporting from the explorer, and where a bundle opens. */
#include "tests/support/database.h"
#include "tests/support/stepped_history.h"
#include "tests/support/tmux.h"
#include "tests/support/tsv.h"

SCREEN_SUITE(bundle_screens);

static void import_two_machines(void)
{
    write_stepped_history("ci.csv", "ci");
    write_stepped_history("arm.csv", "arm");
    output_of("benchtop import ci.csv arm.csv");
}

static void export_and_open(void)
{
    press("E slow Enter");
    see("Wrote slow.btop");
    tmux_stop();
    tmux_start(80, 24, "benchtop slow.btop --db elsewhere.db");
    see("slow.btop read-only");
}

/* The screen without its first and last lines. */
static const char *body(const char *screen)
{
    const char *lines = trim(arena_copy(&scratch, strchr(screen, '\n')));
    return arena_copy_part(&scratch, lines, (size_t)(strrchr(lines, '\n') - lines));
}

Test(bundle_screens, a_report_opens_on_the_same_row_with_the_same_figures)
{
    import_two_machines();
    tmux_start(80, 24, "benchtop --machine arm --current 97");
    see("2 regressed");
    press("j");
    const char *before = body(see("2/"));
    export_and_open();
    expect_text(body(see("read-only  arm  97 against 96\n2/")), before);
    expect_text(sql_on("slow.btop", "SELECT name FROM machine; SELECT max(label + 0) FROM orders"),
                "arm\n100");
}

Test(bundle_screens, a_folded_row_opens_on_its_test_screen_unless_the_command_line_names_a_place)
{
    import_two_machines();
    tmux_start(80, 24, "benchtop --machine ci --current 97");
    see("2 regressed");
    press("/ tk Enter Enter");
    see(" Test\ntk  time");
    export_and_open();
    see("97 against 96\ntk  time");
    press("q");
    see("1 Report\n─ tk ─");
    tmux_stop();
    tmux_start(80, 24, "benchtop slow.btop --current 99");
    see("99 against 98\n1 Report");
    tmux_stop();
    sql_on("slow.btop", "UPDATE bookmark SET value = 'gone' WHERE key = 'current'");
    tmux_start(80, 24, "benchtop slow.btop");
    see("100 against 99\n1 Report");
}

Test(bundle_screens, two_files_open_on_the_same_comparison)
{
    write_file("old.csv", "machine,order,test,value\nh1,9,a,100\nh1,9,a,101\nh1,9,a,102\nh1,9,b,5\n");
    write_file("new.csv", "machine,order,test,value\nh2,8,a,200\nh2,8,a,201\nh2,8,a,202\nh2,8,b,5\n");
    tmux_start(80, 24, "benchtop old.csv new.csv");
    const char *before = body(see("new.csv against old.csv\n? help"));
    export_and_open();
    expect_text(body(see("new.csv against old.csv\n? help")), before);
}

Test(bundle_screens, a_file_that_changed_since_it_was_compared_is_not_bundled)
{
    write_file("old.csv", "test,time\na,100\n");
    write_file("new.csv", "test,time\na,200\n");
    tmux_start(80, 24, "benchtop old.csv new.csv");
    see("new.csv against old.csv\n? help");
    write_file("new.csv", "test,time\na,100.5\n");
    press("E slow Enter");
    see("A file has changed");
    output_of("test ! -e slow.btop");
}

Test(bundle_screens, compare_keeps_its_columns_and_reference)
{
    import_two_machines();
    tmux_start(80, 24, "benchtop --machine ci");
    see("1 Report");
    press("2 - - - h r l j j");
    const char *before = body(see(" 3/"));
    export_and_open();
    expect_text(body(see("2 Compare\n 3/")), before);
}

Test(bundle_screens, marked_machines_come_along)
{
    import_two_machines();
    tmux_start(80, 24, "benchtop --machine ci");
    see("1 Report");
    press("M g Space G Space 2");
    const char *before = body(see("As marked"));
    export_and_open();
    expect_text(body(see("As marked")), before);
}

Test(bundle_screens, unsaved_notes_come_along)
{
    write_stepped_history("ci.csv", "ci");
    tmux_start(80, 24, "benchtop ci.csv --current 97");
    see("2 regressed");
    press("t / 'Write a note' Enter Enter inliner Enter");
    see("inliner");
    press("w a.btop Enter");
    see("Wrote a.btop\n1 note");
    expect_text(sql_on("a.btop", "SELECT orders, text FROM note"), "97|inliner");
}

Test(bundle_screens, without_a_bookmark_the_newest_note_leads_to_its_row)
{
    import_two_machines();
    output_of("benchtop triage ci@20 --note older && benchtop triage arm@97 --test tk --note newer");
    sql_on(".local/share/benchtop/benchtop.db", "UPDATE note SET time = 1 WHERE text = 'older'");
    output_of("benchtop export -o notes.btop");
    tmux_start(80, 24, "benchtop notes.btop");
    see("Notes\nnewer\nolder");
    press("Enter");
    see("arm  97 against 96\n─ tk ─");
}

Test(bundle_screens, nothing_is_overwritten_that_would_be_lost)
{
    import_two_machines();
    write_file("text.btop", "words");
    output_of("benchtop export -o all.btop && cp all.btop copy && benchtop import ci.csv --db team.db && "
              "chmod 600 .local/share/benchtop/benchtop.db");
    tmux_start(80, 24, "benchtop --machine ci");
    see("1 Report");
    press("E text.btop Enter");
    see("would overwrite a file that is no bundle");
    press("E team.db Enter");
    see("would overwrite a cache");
    press("E all.btop Enter");
    see("would overwrite a bundle and lose a run of");
    press("E missing/a Enter");
    see("cannot write");
    press("E new Enter");
    see("Wrote new.btop");
    expect_text(output_of("cmp all.btop copy && cat text.btop && stat -c ' %%a' new.btop"), "words 600\n");
}

Test(bundle_screens, the_bookmark_names_no_folder)
{
    output_of("mkdir secret && for n in 1 2 3; do printf 'test,code_size\\nt,%%d\\n' $n >secret/r$n.csv && "
              "benchtop import secret/r$n.csv --order secret/r$n.csv || exit; done");
    tmux_start(80, 24, "benchtop --current secret/r2.csv");
    see("1 regressed");
    export_and_open();
    see("+100%");
    cr_expect_eq(shell("grep -c secret slow.btop").status, 1);
}
