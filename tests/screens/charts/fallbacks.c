/* Charts in 256 colours, in 16, in none, without Braille and in ASCII. */
#include <string.h>

#include "tests/support/charted_results.h"
#include "tests/support/tmux.h"

SCREEN_SUITE(chart_fallbacks);

/* Returns the Test screen of "stepped". */
static const char *open_march(const char *variables, const char *flags)
{
    write_march_results("m.csv");
    tmux_start(80, 24,
               arena_printf(&scratch, "%s benchtop history stepped m.csv --explore %s", variables, flags));
    return see("History: 28 orders\n1 Mar 2025\nDistributions\n? help");
}

static size_t count_codes(const char *text, int32_t first, int32_t last)
{
    size_t count = 0;
    while (*text) {
        const int32_t code = utf8_next(&text);
        count += code >= first && code <= last;
    }
    return count;
}

static size_t count_braille(const char *text)
{
    return count_codes(text, 0x2800, 0x28ff);
}

/* The history's plot and axis, up to the year of the first date. */
static const char *plot_of(const char *screen)
{
    const char *start = strchr(strstr(screen, "History:"), '\n');
    return arena_copy_part(&scratch, start, (size_t)(strstr(start, "2025") - start));
}

static void expect_blocks(const char *screen)
{
    cr_expect_eq(count_braille(screen), 0, "%s", screen);
    cr_expect_gt(count_codes(plot_of(screen), 0x2580, 0x2588), 50, "%s", screen);
}

/* Each side has its colour in the history's dot, and again in its box plot. */
static void expect_role_colours(const char *previous, const char *current)
{
    const char *screen = styled_screen(), *plot = plot_of(screen);
    expect_part(plot, arena_printf(&scratch, "%s●", previous));
    expect_part(plot, arena_printf(&scratch, "%s◆", current));
    expect_part(line_with(strstr(screen, "Distributions"), "previous"), previous);
    expect_part(line_with(strstr(screen, "Distributions"), "current"), current);
}

Test(chart_fallbacks, with_256_colours_lines_are_braille_and_each_side_keeps_its_colour)
{
    cr_expect_gt(count_braille(plot_of(open_march("", ""))), 50);
    expect_role_colours("\x1b[38;5;136m", "\x1b[38;5;33m");
}

Test(chart_fallbacks, with_16_colours_each_side_keeps_a_basic_colour)
{
    open_march("TERM=screen", "");
    expect_role_colours("\x1b[33m", "\x1b[34m");
    expect_no_part(styled_screen(), "38;5;");
}

/* On an unknown background, neither black nor white nor any background colour is safe. */
Test(chart_fallbacks, a_chart_sets_no_colour_that_a_light_background_would_hide)
{
    static const char *const unsafe[] = {"\x1b[30m", "\x1b[37m", "\x1b[97m", "\x1b[40m", "48;5;"};
    open_march("", "");
    for (size_t i = 0; i < COUNT_OF(unsafe); i++)
        expect_no_part(plot_of(styled_screen()), unsafe[i]);
}

Test(chart_fallbacks, without_colour_letters_mark_the_roles_and_the_lines)
{
    const char *axis = line_with(open_march("NO_COLOR=1", ""), "└");
    cr_expect(strchr(axis, 'b') && strchr(axis, 'p') && strchr(axis, 'c'), "%s", axis);
    for (int colour = 30; colour <= 38; colour++)
        expect_no_part(styled_screen(), arena_printf(&scratch, "\x1b[%d", colour));
    tmux_stop();
    const char *plain = plot_of(open_march("NO_COLOR=1", "--with steady"));
    cr_expect(count_codes(plain, 'A', 'A') > 3 && count_codes(plain, 'B', 'B') > 3, "%s", plain);
    tmux_stop();
    cr_expect_eq(count_codes(plot_of(open_march("", "--with steady")), 'A', 'B'), 2);
}

Test(chart_fallbacks, the_flag_turns_braille_into_blocks)
{
    expect_blocks(open_march("", "--no-braille"));
    cr_expect_eq(count_braille(output_of("benchtop history stepped m.csv --no-braille")), 0);
}

Test(chart_fallbacks, the_variable_does_so_unless_it_is_empty)
{
    expect_blocks(open_march("BENCHTOP_NO_BRAILLE=1", ""));
    cr_expect_gt(count_braille(output_of("BENCHTOP_NO_BRAILLE= benchtop history stepped m.csv")), 50);
}

Test(chart_fallbacks, the_linux_console_gets_blocks_but_a_file_written_there_does_not)
{
    expect_blocks(open_march("TERM=linux", ""));
    cr_expect_gt(count_braille(output_of("TERM=linux benchtop history stepped m.csv")), 50);
}

Test(chart_fallbacks, ascii_has_the_line_the_band_and_the_step)
{
    const char *screen = open_march("", "--ascii");
    cr_expect_eq(count_codes(screen, 0x80, INT32_MAX), 0, "%s", screen);
    expect_part(screen, ":: unchanged up to");
    expect_part(plot_of(screen), "^+");
    expect_part(line_with(screen, "100 ms |"), "--------");
    const char *level = strstr(screen, "120 ms |"); /* the band's edges are 2.6% above and below it */
    expect_part(line_with(level, "120 ms |"), "...");
    expect_part(line_with(strchr(level, '\n') + 1, "|"), "....................");
}
