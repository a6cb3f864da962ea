/* A lone hyperfine run in the explorer. */
#include "tests/support/tmux.h"
#include "tests/support/tsv.h"

SCREEN_SUITE(command_columns_screen);

Test(command_columns_screen, two_commands_open_against_each_other)
{
    tmux_start(80, 24, "benchtop $TESTS/cases/harnesses/hyperfine-two.json");
    see("17/logq against 16/logq\n+31%\n148 ms\n195 ms"); /* medians of 148.1 and 194.5 ms */
    press("Enter");
    see("›  Test");
}

Test(command_columns_screen, three_commands_are_columns_also_after_a_reload_and_are_saved_as_one_run)
{
    const char *format =
        "{\"results\": [{\"command\": \"gzip\", \"mean\": 2}, {\"command\": \"xz\", \"mean\": 8},"
        "{\"command\": \"zstd\", \"mean\": ";
    write_file("r.json", arena_printf(&scratch, "%s1}]}", format));
    tmux_start(80, 24, "benchtop r.json");
    see("against gzip\n4.0x\n-50%");
    write_file("r.json", arena_printf(&scratch, "%s3}]}", format));
    press("R");
    see("against gzip\n4.0x\n+50%");
    press("S");
    see("Saved");
    expect_text(columns_of("machine order test", "export"), "default|r|gzip\ndefault|r|xz\ndefault|r|zstd");
}
