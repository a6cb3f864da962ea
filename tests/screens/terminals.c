/* Terminals of every size, locale and kind. */
#include <string.h>

#include "tests/support/tmux.h"

SCREEN_SUITE(terminals);

Test(terminals, resizing_drops_columns_and_keeps_the_row_down_to_1x1)
{
    tmux_start(160, 45, "benchtop demo --all");
    press("j j");
    see("vs base\n── export/redact");
    tmux_resize(80, 24);
    const char *screen = see_no("vs base");
    expect_part(line_with(screen, "export/redact  "), "+1.6%");
    see("History\n── export/redact\n? help");
    tmux_resize(1, 1);
    cr_expect_leq(strlen(see_no("help")), strlen("…\n"));
    for (char *keys = arena_copy(&scratch, "Enter G F1 q q 2 d q 1 m q"); keys;) {
        press(strsep(&keys, " "));
        see_no("exit"); /* which also lets each screen be drawn */
    }
    tmux_resize(80, 24);
    see("── export/redact\nq quit\n3/11");
}

Test(terminals, the_c_locale_gets_ascii)
{
    tmux_start(80, 24, "LC_ALL=C benchtop demo");
    const char *report = see("^ 2 regressed\n____*\n-- parse/stack_traces");
    press("Enter");
    const char *screens = arena_printf(&scratch, "%s%s", report, see("History\n*\nDistributions"));
    for (const char *c = screens; *c; c++)
        cr_assert_lt((uint8_t)*c, 0x80, "%s", screens);
}

Test(terminals, a_utf8_locale_that_is_not_installed_still_draws)
{
    tmux_start(80, 24, "LANG=xx_XX.UTF-8 benchtop demo");
    see("▲ 2 regressed\n▁▁▁▇");
}

Test(terminals, no_color_leaves_only_attributes_unless_colour_is_asked_for)
{
    tmux_start(80, 24, "export NO_COLOR=1; benchtop demo; benchtop demo --color --machine llvm");
    see("gcc-O2\n? help");
    expect_part(styled_screen(), "\x1b[7m");
    for (int colour = 31; colour <= 38; colour++)
        expect_no_part(styled_screen(), arena_printf(&scratch, "\x1b[%dm", colour));
    expect_no_part(styled_screen(), "\x1b[2m");
    press("q");
    see("llvm-aarch64\n? help");
    expect_part(styled_screen(), "\x1b[31m");
}

Test(terminals, an_unknown_term_works_and_says_so_once)
{
    tmux_start(80, 24, "TERM=xterm-unheard-of benchtop demo");
    see("parse/stack_traces\nTERM=xterm-unheard-of is not known here, so xterm-256color is assumed");
    press("Down");
    expect_no_part(see("── parse/access_log"), "TERM=");
}

Test(terminals, a_dumb_terminal_gets_the_plain_report)
{
    tmux_start(100, 50, "TERM=dumb benchtop demo --machine gcc-O2");
    see("Against previous aee98ad\nexit status 0");
}

Test(terminals, keys_work_when_the_data_came_through_a_pipe)
{
    tmux_start(80, 24,
               "cat \"$SAMPLES\"/nightly/gcc-O2/2025-05-29.json "
               "\"$SAMPLES\"/nightly/gcc-O2/2025-05-30.json | benchtop -");
    see("37b1351 (30 May 2025) against aee98ad");
    press("R");
    see("a pipe cannot be read again");
}

Test(terminals, wide_names_line_up_and_escapes_show_as_text)
{
    write_file("a.csv", "order,test,time\n1,漢字テスト,1\n2,漢字テスト,4\n1,abcdefghij,1\n2,abcdefghij,3\n"
                        "1,cafe\xcc\x81 noir!,1\n2,cafe\xcc\x81 noir!,2.5\n"
                        "1,\"\x1b]0;x\a\r\b\x1b[2J\",1\n2,\"\x1b]0;x\a\r\b\x1b[2J\",2\n");
    tmux_start(100, 24, "benchtop a.csv");
    const char *screen = see("\\x1b]0;x\\x07\\r\\x08\\x1b[2J");
    const char *padding = line_with(screen, "abcdefghij");
    padding = strstr(padding, "abcdefghij") + strlen("abcdefghij");
    padding = arena_copy_part(&scratch, padding, strspn(padding, " ") + strlen("1"));
    expect_part(screen, arena_printf(&scratch, "漢字テスト%s", padding));
    expect_part(screen, arena_printf(&scratch, "cafe\xcc\x81 noir!%s", padding));
    press("'&' 字");
    expect_no_part(see("漢字テスト\nfilter: 字"), "abcdefghij");
    press("Enter");
    see("filter: 字  1/1");
}

Test(terminals, after_a_suspension_and_a_resize_it_repaints_at_the_new_size)
{
    tmux_start(160, 45, "PS1='ready> ' sh -i");
    see("ready>");
    press("'benchtop demo' Enter");
    see("vs base");
    press("C-z");
    see("Stopped");
    tmux_resize(80, 24);
    press("fg Enter");
    expect_no_part(see("gcc-O2\nHistory\nq quit"), "vs base");
    press("j");
    see("2/");
}

Test(terminals, unknown_key_sequences_do_nothing)
{
    tmux_start(80, 24, "benchtop demo");
    see("? help");
    press("-l \"$(printf '\\033[1;9Q\\033[200~j')\"");
    expect_no_part(see("q quit\n2/"), "↑");
}

Test(terminals, the_mouse_is_off_until_it_is_asked_for)
{
    tmux_start(80, 24, "benchtop demo");
    see("? help");
    expect_text(tmux("display -p '#{mouse_any_flag}'"), "0\n");
    press("C-t");
    see("The mouse now");
    expect_text(tmux("display -p '#{mouse_any_flag}'"), "1\n");
    press("Q");
    see("exit status 0");
    expect_text(tmux("display -p '#{mouse_any_flag}'"), "0\n");
}
