/* The filled blocks of flame graphs and timelines: their colours at each depth, and the mouse. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/tmux.h"

SCREEN_SUITE(blocks);

enum { WIDTH = 80, HEIGHT = 24, NO_COLOUR = -1 };

struct pen {
    int32_t foreground, background; /* xterm's numbers, or NO_COLOUR */
    bool is_reversed, is_underlined;
};

struct place {
    int32_t x, y;
};

static const struct pen plain_pen = {NO_COLOUR, NO_COLOUR, false, false};

/* At 80 columns, the three functions take 40, 20 and 10 cells. */
static const char stacks[] = "main;parse;copy 400\nmain;emit;copy 200\nmain;check 100\nmain 100\n";

/* Of 10,000 samples each. The shares change by +30%, +12%, +3%, 0 and -45%. */
static const char earlier[] =
    "main;most 1000\nmain;much 800\nmain;some 1200\nmain;steady 1000\nmain;less 6000\n";
static const char later[] =
    "main;most 4000\nmain;much 2000\nmain;some 1500\nmain;steady 1000\nmain;less 1500\n";

static bool starts_character(char byte)
{
    return (byte & 0xc0) != 0x80;
}

/* Where `text` first appears. The screen must have no wide characters. */
static struct place place_of(const char *text)
{
    const char *screen = see(text), *end = strstr(screen, text);
    struct place place = {0, 0};
    for (const char *at = screen; at < end; at++)
        place = *at == '\n' ? (struct place){0, place.y + 1}
                            : (struct place){place.x + starts_character(*at), place.y};
    return place;
}

/* Applies the parameter of an SGR sequence that begins at `at`, and returns the separator after it. */
static char *apply_parameter(struct pen *pen, char *at)
{
    const int32_t code = (int32_t)strtol(at, &at, 10), digit = code % 10;
    int32_t *colour = code / 10 == 3 ? &pen->foreground : code / 10 == 4 ? &pen->background : NULL;
    if (colour)
        *colour = digit == 9 ? NO_COLOUR : digit == 8 ? (int32_t)strtol(at + strlen(";5;"), &at, 10) : digit;
    *pen = code ? *pen : plain_pen;
    pen->is_reversed |= code == 7;
    pen->is_underlined |= code == 4;
    return at;
}

/* The pen of the cell that lies `offset` cells right of where `text` begins. */
static struct pen pen_at(const char *text, int32_t offset)
{
    const struct place wanted = place_of(text);
    struct place place = {0, 0};
    struct pen pen = plain_pen;
    for (char *at = arena_copy(&scratch, tmux("capture-pane -p -e -N")); *at; at++) {
        if (*at == '\033') {
            for (at++; *at != 'm';)
                at = apply_parameter(&pen, at + 1);
        } else if (*at == '\n') {
            place = (struct place){0, place.y + 1};
        } else if (starts_character(*at) && place.x++ == wanted.x + offset && place.y == wanted.y) {
            return pen;
        }
    }
    return plain_pen; /* tmux leaves out the cells that were never written */
}

static int32_t fill_of(const char *text)
{
    return pen_at(text, 0).background;
}

static void open_flames(const char *environment, const char *arguments)
{
    write_file("one", stacks);
    write_file("earlier", earlier);
    write_file("later", later);
    tmux_start(WIDTH, HEIGHT,
               arena_printf(&scratch, "%s benchtop profile %s --explore", environment, arguments));
    see("Function");
    press("f g");
    see("Enter zoom");
}

Test(blocks, a_frame_is_filled_as_far_as_its_share_reaches)
{
    open_flames("", "one");
    cr_expect_eq(place_of("▏parse").x, 0);
    cr_expect_eq(place_of("▏emit").x, 40);
    cr_expect_eq(place_of("▏check").x, 60);
    cr_expect_geq(fill_of("▏parse"), 16);
    cr_expect_eq(pen_at("▏parse", 39).background, fill_of("▏parse"));
    cr_expect_eq(pen_at("▏check", 9).background, fill_of("▏check"));
    cr_expect_eq(pen_at("▏check", 10).background, NO_COLOUR);
    cr_expect_eq(fill_of("▏copy 50%"), fill_of("▏copy 25%"));
}

Test(blocks, a_search_underlines_its_matches_and_greys_the_rest)
{
    open_flames("", "one");
    press("/ copy Enter");
    see("2 matches, 75");
    cr_expect(pen_at("▏copy 25%", 1).is_underlined);
    cr_expect_not(pen_at("▏emit", 1).is_underlined);
    cr_expect_geq(fill_of("▏emit"), 232); /* xterm's greys */
}

Test(blocks, a_difference_has_the_shades_of_its_legend)
{
    open_flames("", "earlier later");
    see("shrank\nsame\ngrew, pt of share");
    cr_expect_eq(fill_of("▏+most"), fill_of("+25"));
    cr_expect_eq(fill_of("▏+much"), fill_of("+10"));
    cr_expect_eq(fill_of("▏+some"), fill_of("+2 "));
    cr_expect_eq(fill_of("▏-less"), fill_of("-25"));
    cr_expect_geq(fill_of("▏steady"), 232);
    cr_expect_neq(fill_of("▏+most"), fill_of("▏+much"));
    cr_expect_neq(fill_of("▏+much"), fill_of("▏+some"));
    cr_expect_neq(fill_of("▏+most"), fill_of("▏-less"));
}

Test(blocks, with_8_colours_signs_stand_for_the_shades)
{
    enum { RED = 1, CYAN = 6 };
    open_flames("TERM=screen", "earlier later");
    see("++:2 +++:10 ++++:25  grew, pt of share");
    cr_expect_eq(fill_of("│++++most"), RED);
    cr_expect_eq(fill_of("│+++much"), RED);
    cr_expect_eq(fill_of("│++some"), RED);
    cr_expect_eq(fill_of("│----less"), CYAN);
}

Test(blocks, without_colour_a_frame_is_reversed_and_bracketed)
{
    open_flames("NO_COLOR=1", "one");
    cr_expect_eq(place_of("][emit").x, 39);
    cr_expect(pen_at("[parse", 30).is_reversed);
    cr_expect_eq(fill_of("[parse"), NO_COLOUR);
    cr_expect_not(pen_at("▸all 100%═", 0).is_reversed);
}

Test(blocks, without_colour_only_what_changed_is_reversed)
{
    open_flames("NO_COLOR=1", "earlier later");
    cr_expect(pen_at("[++++most", 0).is_reversed);
    cr_expect(pen_at("[----less", 0).is_reversed);
    cr_expect_not(pen_at("[steady", 0).is_reversed);
}

Test(blocks, in_ascii_the_fills_stay)
{
    open_flames("", "earlier later --ascii");
    cr_expect_eq(fill_of("|+most"), fill_of("+25"));
    for (const char *at = see(">all"); *at; at++)
        cr_assert_not(*at & 0x80, "%s", at);
}

Test(blocks, a_click_selects_a_frame_and_another_zooms)
{
    open_flames("", "earlier later");
    press("C-t");
    see("The mouse now");
    const struct place much = place_of("▏+much");
    click(much.x + 15, much.y); /* the last of its 16 cells */
    see("▸+much");
    click(much.x, much.y + 3); /* no frame */
    click(much.x, much.y);
    see("▸+much\nzoom ×5.0");
    click(much.x, much.y);
    see("▏+most\n▸+much");
}

Test(blocks, a_timeline_has_round_ticks_over_its_spans)
{
    write_file("a", "[{\"ph\":\"X\",\"name\":\"Compile\",\"ts\":0,\"dur\":8000},"
                    "{\"ph\":\"X\",\"name\":\"Parse\",\"ts\":2000,\"dur\":3000}]");
    tmux_start(WIDTH, HEIGHT, "benchtop trace a --explore");
    see("2 spans");
    press("f C-t");
    const char *screen = see("▸Compile 8.000 ms\n▏Parse 3.000 ms\nThe mouse now");
    const char *axis = line_with(screen, "8 ms");
    cr_expect_eq(strchr(axis, '2') - axis, 20, "%s", axis);
    cr_expect_eq(place_of("▏Parse").x, 20);
    cr_expect_eq(pen_at("▏Parse", 29).background, fill_of("▏Parse"));
    cr_expect_eq(pen_at("▏Parse", 30).background, NO_COLOUR);
    click(place_of("Parse").x, place_of("Parse").y);
    see("▸Parse\nbegan at 2.000 ms");
}
