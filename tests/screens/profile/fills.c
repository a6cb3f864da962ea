/* Which fill a block gets, and whether its text can be read on any background. */
#include <math.h>

#include "tests/support/scratch.h"
#include "ui/draw/block.h"

SUITE(fills);

struct rgb {
    int32_t red, green, blue;
};

/* For xterm's colours from 16 on: a cube of six levels, and then 24 greys. */
static struct rgb rgb_of(int32_t colour)
{
    static const int32_t levels[] = {0, 95, 135, 175, 215, 255};
    const int32_t grey = 8 + 10 * (colour - 232), cube = colour - 16;
    return colour >= 232 ? (struct rgb){grey, grey, grey}
                         : (struct rgb){levels[cube / 36], levels[cube / 6 % 6], levels[cube % 6]};
}

static double linear(int32_t level)
{
    return level <= 10 ? level / 255.0 / 12.92 : pow((level / 255.0 + 0.055) / 1.055, 2.4);
}

/* Relative luminance, as WCAG defines it. */
static double luminance(int32_t colour)
{
    const struct rgb rgb = rgb_of(colour);
    return 0.2126 * linear(rgb.red) + 0.7152 * linear(rgb.green) + 0.0722 * linear(rgb.blue);
}

static int32_t background_of(int32_t fill)
{
    return palette_colours((uint16_t)fill, XTERM_COLOURS).background;
}

Test(fills, text_contrasts_with_its_fill_whatever_the_theme)
{
    for (int32_t fill = FILL_MUTED; fill < COLOUR_COUNT; fill++) {
        const struct colour_pair pair = palette_colours((uint16_t)fill, XTERM_COLOURS),
                                 ansi = palette_colours((uint16_t)fill, ANSI_COLOURS);
        cr_assert(pair.foreground >= 16 && pair.background >= 16, "fill %d", fill);
        const double ratio = (luminance(pair.foreground) + 0.05) / (luminance(pair.background) + 0.05);
        cr_expect_geq(fmax(ratio, 1 / ratio), 4.3, "fill %d", fill);
        cr_expect(ansi.foreground >= 0 && ansi.background > 0 && ansi.background < 8 &&
                      ansi.foreground != ansi.background,
                  "fill %d", fill);
    }
}

Test(fills, a_name_is_never_red_cyan_or_magenta)
{
    for (int32_t i = 0; i < 300; i++) {
        const char *name = arena_printf(&scratch, "function_%d", i);
        const uint16_t fill = name_fill(name, name);
        const struct rgb rgb = rgb_of(background_of(fill));
        const int32_t ansi = palette_colours(fill, ANSI_COLOURS).background;
        cr_expect(rgb.blue < rgb.green && rgb.blue < rgb.red && 2 * rgb.green > rgb.red, "%s", name);
        cr_expect(ansi == 2 || ansi == 3, "%s", name);
    }
}

Test(fills, a_larger_change_is_darker)
{
    static const double changes[] = {0.019, 0.02, 0.1, 0.25};
    for (size_t i = 1; i < COUNT_OF(changes); i++)
        for (int32_t sign = -1; sign <= 1; sign += 2)
            cr_expect_lt(luminance(background_of(change_fill(sign * changes[i]))),
                         luminance(background_of(change_fill(sign * changes[i - 1]))));
    cr_expect_eq(change_fill(0), FILL_MUTED);
    cr_expect_eq(change_fill(1), change_fill(0.25));
}
