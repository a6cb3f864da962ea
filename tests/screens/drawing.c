/* Sparklines, abbreviations and the canvas, without a terminal. */
#include <string.h>

#include "tests/support/scratch.h"
#include "ui/draw/abbreviate.h"
#include "ui/draw/axis.h"
#include "ui/draw/shorten.h"
#include "ui/draw/sparkline.h"

static void set_up(void)
{
    scratch_open();
    charset_choose(false, true);
}

TestSuite(drawing, .init = set_up, .fini = scratch_close, .timeout = TEST_TIMEOUT_SECONDS);

Test(drawing, a_sparkline_keeps_noise_flat_and_leaves_gaps)
{
    expect_text(sparkline(&scratch, (const double[]){100, 100.1, NAN, 100}, 4, 8, 0.07), "▁▁ ▁");
    expect_text(sparkline(&scratch, (const double[]){9, 1, 8, 2}, 4, 3, 0.07), "▁▇▂");
    expect_text(sparkline(&scratch, (const double[]){0, 0}, 2, 8, 0.07), "▁▁");
}

Test(drawing, long_names_keep_what_tells_them_apart)
{
    static const char *const patterns[] = {"%0300d<%s>",
                                           "%0150d<%s>::with_a_long_tail_that_all_of_them_share_too"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        static const char *const words[] = {"float", "int", "long"};
        struct texts names = {0};
        for (size_t j = 0; j < COUNT_OF(words); j++)
            *PUSH(&scratch, &names) = arena_printf(&scratch, patterns[i], 0, words[j]);
        const struct neighbours neighbours = index_neighbours(&scratch, &names);
        for (size_t j = 0; j < COUNT_OF(words); j++) {
            const char *brief = abbreviate(&scratch, &neighbours, names.items[j], 24);
            expect_part(brief, words[j]);
            cr_expect_leq(visible_width(brief), 24);
        }
    }
}

Test(drawing, symbols_and_paths_lose_their_surroundings_first)
{
    static const char symbol[] = "std::Compiler<std::traits<char> >::term(bool)";
    static const struct {
        const char *name;
        int32_t width;
        const char *brief;
    } cases[] = {
        {"lib/db.c;balance", 16, "lib/db.c;balance"},
        {"lib/db.c;balance", 15, "balance"},
        {symbol, 44, "std::Compiler<std::traits<char> >::term(boo…"},
        {symbol, 30, "std::Compiler<std…::term(bool)"},
        {symbol, 24, "std::Compil…::term(bool)"},
        {symbol, 4, "ter…"},
        {"out::operator<<(stream&, int)", 20, "out::operator<<(str…"},
        {"<[u8; 4] as Hash>::hash()", 12, "<[u…::hash()"},
        {"(parse, lex)", 8, "(parse,…"},
        {"/usr/include/c++/12/regex", 14, "/usr/in…/regex"},
        {"/usr/include/c++/12/regex", 13, "/usr/i…/regex"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(shorten_symbol(&scratch, cases[i].name, cases[i].width), cases[i].brief);
}

Test(drawing, no_abbreviation_is_wider_than_asked)
{
    uint64_t seed = 9;
    for (int round = 0; round < 300; round++) {
        struct texts names = {0};
        for (int i = 0; i < 8; i++) {
            char *name = NEW(&scratch, char, 61);
            for (uint32_t n = 0, length = 1 + random_below(&seed, 60); n < length; n++)
                name[n] = "aaaab1 /("[random_below(&seed, 9)];
            *PUSH(&scratch, &names) = name;
        }
        const struct neighbours neighbours = index_neighbours(&scratch, &names);
        const int32_t width = 1 + (int32_t)random_below(&seed, 40);
        cr_assert_leq(visible_width(abbreviate(&scratch, &neighbours, names.items[0], width)), width);
    }
}

Test(drawing, a_wide_character_is_never_cut_in_half)
{
    const struct area line = canvas_new(&scratch, 4, 1);
    cr_expect_eq(text_width(&scratch, "漢字e\xcc\x81"), 5);
    draw_text(line, 0, 0, STYLE_PLAIN, "漢字漢");
    const struct glyph *glyphs = line.canvas->glyphs;
    cr_expect(glyphs[0].codes[0] == 0x6f22 && glyphs[1].is_covered && glyphs[2].codes[0] == 0x2026 &&
              !glyphs[3].codes[0]);
}

Test(drawing, any_bytes_become_visible)
{
    uint64_t seed = 5;
    for (int round = 0; round < 2000; round++) {
        char bytes[12] = "";
        for (size_t i = 0; i + 1 < sizeof bytes; i++)
            bytes[i] = (char)(1 + random_below(&seed, 255));
        for (const char *shown = visible(&scratch, bytes); *shown;) {
            const int32_t code = utf8_next(&shown);
            cr_assert(code >= 0x20 && !(code >= 0x7f && code < 0xa0) && code_width(code) >= 0);
        }
    }
}
