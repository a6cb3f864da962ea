/* Copying a screen to the clipboard, and writing it to a file. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/tmux.h"

SCREEN_SUITE(sharing);

static void start(void)
{
    write_file("a.csv", "machine,order,test,code_size\nci,1,a|b,100\nci,1,c,100\nci,2,a|b,200\nci,2,c,150\n");
    tmux_start(80, 24, "benchtop a.csv");
    see("2 regressed");
}

/* The screen without its last line, where a message takes the place of the status. */
static const char *above_foot(const char *screen)
{
    const char *lines = trim(arena_copy(&scratch, screen));
    return arena_copy_part(&scratch, lines, (size_t)(strrchr(lines, '\n') - lines));
}

Test(sharing, copied_rows_say_what_they_compare)
{
    start();
    press("Y");
    see("Sent 2 rows");
    expect_part(tmux("show-buffer"),
                "**ci** · current 2 · previous 1\n\nMetric: Code Size · Noise: exact · Limit: 0.1%\n\n|");
    expect_part(tmux("show-buffer"), "| a\\|b |");
    press("Enter");
    see("↓ more");
    press("y");
    see("Sent 2 rows");
    expect_part(tmux("show-buffer"), "previous 1 · **a\\|b** · **code_size**\n");
    press("3");
    see(" open");
    press("y");
    see("Sent 1 row");
    cr_expect(starts_with(tmux("show-buffer"), "| "));
}

Test(sharing, a_page_is_written_whole_for_people_and_as_its_samples_for_programs)
{
    start();
    press("Enter");
    see("↓ more");
    press("G");
    const char *before = above_foot(see("   end"));
    press("w page.md Enter");
    expect_text(above_foot(see("Wrote the page to page.md as markdown")), before);
    const char *page = read_file("page.md", NULL);
    expect_part(page, "```\n");
    expect_part(page, "a|b");
    expect_part(page, "┤");
    cr_expect_gt(strtol(output_of("wc -l <page.md"), NULL, 10), 24); /* more than the window holds */
    press("w samples.csv Enter");
    see("Wrote 2 rows");
    expect_part(read_file("samples.csv", NULL), "\nci,2,1,,a|b,code_size,");
}

Test(sharing, no_file_is_made_that_would_mislead)
{
    start();
    press("w a.xlsx Enter");
    see("name a .csv file");
    press("w page.html Enter");
    see("cannot write .html; the formats are text");
    output_of("benchtop import a.csv --db team");
    press("w team-journal Enter");
    see("SQLite needs that name");
    press("'&' zzz Enter");
    see("filter: zzz");
    press("w none.csv Enter");
    see("Nothing to write");
    output_of("for name in a.xlsx page.html team-journal none.csv; do test ! -e $name || exit; done");
}
