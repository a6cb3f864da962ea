/* Tests of src/base: dates, numbers, units, text and arenas. */
#include <math.h>
#include <stdio.h>

#include "src/base/date.h"
#include "src/base/units.h"
#include "tests/support/scratch.h"

SUITE(base);

/* Expected times are from `date -u -d ... +%s`. */
Test(base, dates_in_common_spellings_are_one_time)
{
    static const struct {
        const char *text;
        int64_t time;
    } cases[] = {
        {"2024-12-25", 1735084800},
        {"2024/12/25", 1735084800},
        {"25.12.2024", 1735084800},
        {"12/25/2024", 1735084800},
        {"25 Dec 2024", 1735084800},
        {"December 25, 2024", 1735084800},
        {"2024-12-25 11:06:46", 1735124806},
        {"2024-12-25T11:06:46Z", 1735124806},
        {"2024-12-25T12:06:46+01:00", 1735124806},
        {"2024-12-25T11:06:46.250Z", 1735124806},
        {"12/25/2024 1:30 PM", 1735133400},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int64_t time = 0;
        cr_expect(date_parse(cases[i].text, DATE_ORDER_UNKNOWN, &time) == DATE_OK && time == cases[i].time,
                  "%s", cases[i].text);
    }
}

Test(base, a_date_with_two_readings_needs_to_be_told)
{
    int64_t time;
    cr_expect_eq(date_parse("01/02/2024", DATE_ORDER_UNKNOWN, &time), DATE_AMBIGUOUS);
    cr_expect(date_parse("01/02/2024", DAY_FIRST, &time) == DATE_OK && time == 1706745600);
    cr_expect(date_parse("01/02/2024", MONTH_FIRST, &time) == DATE_OK && time == 1704153600);
    cr_expect_eq(date_parse("2023-02-29", DATE_ORDER_UNKNOWN, &time), DATE_INVALID);
}

Test(base, any_number_reads_back_exactly)
{
    uint64_t seed = 7;
    for (int i = 0; i < 5000; i++) {
        const double value =
            ldexp(random_below(&seed, UINT32_MAX) / 3.0, (int)random_below(&seed, 1900) - 1000);
        double back;
        cr_assert(number_parse(number_exact(value).text, &back) && back == value, "%.17g", value);
    }
    expect_text(number_exact(0.1).text, "0.1");
}

Test(base, units_scale_to_their_base)
{
    static const struct {
        const char *written, *base;
        double base_value;
    } cases[] = {
        {"ms", "s", 1e-3},  {"us", "s", 1e-6}, {"µs", "s", 1e-6},    {"seconds", "s", 1},
        {"KiB", "B", 1024}, {"MB", "B", 1e6},  {"GB/s", "B/s", 1e9}, {"widgets", "widgets", 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct unit unit = unit_parse(&scratch, cases[i].written);
        expect_text(unit.base, cases[i].base);
        expect_near(scaled(1, unit.scale), cases[i].base_value);
    }
}

Test(base, values_show_four_digits_under_a_fitting_prefix)
{
    expect_text(unit_format(0.04123, "s").text, "41.23 ms");
    expect_text(unit_format(0.99999, "s").text, "1.000 s");
    expect_text(unit_format(131 * 1024, "B").text, "131.0 KiB");
    expect_text(unit_format(-2.5, "widgets").text, "-2.500 widgets");
    expect_text(unit_format(5.06e32, "").text, "5.06e+32");
    expect_text(unit_format(5.06e32, "B").text, "5.06e+32 B");
    expect_text(unit_format(2e-20, "s").text, "2e-20 s");
}

Test(base, digits_in_names_compare_as_numbers)
{
    cr_expect_lt(compare_naturally("n=9", "n=10"), 0);
    cr_expect_lt(compare_naturally("99999999999999999999", "100000000000000000000"), 0);
    cr_expect_eq(compare_naturally("a1", "a1"), 0);
}

Test(base, a_quoted_word_reaches_the_shell_as_it_is)
{
    const char *word = "it's $HOME `x` \"y\" *";
    expect_text(output_of("printf %%s %s", shell_quote(&scratch, word)), word);
}

static void expect_as_printf(double value)
{
    for (int32_t decimals = 0; decimals <= 4; decimals++) {
        char expected[32];
        snprintf(expected, sizeof expected, "%.*f", decimals, value);
        struct short_text text;
        const char *end = number_put_fixed(text.text, value, decimals);
        if (!text_equal(text.text, expected) || end != text.text + strlen(expected))
            cr_assert_fail("%a gives %s, not %s", value, text.text, expected);
    }
}

/* Decimal halves lie just beside a rounding tie, and binary fractions exactly on one. */
Test(base, fixed_numbers_round_as_printf_does)
{
    uint64_t seed = 1;
    expect_as_printf(0);
    expect_as_printf(-0.0);
    expect_as_printf(99999999999.99995);
    for (int32_t i = 0; i < 5000; i++) {
        const double whole = random_below(&seed, 2000000);
        expect_as_printf((whole * 10 + 5) / pow(10, 1 + i % 5));
        expect_as_printf(-whole / 64);
        expect_as_printf(whole / (1 + random_below(&seed, 1000000)));
    }
}

Test(base, characters_are_encoded_in_utf8)
{
    static const int32_t codes[] = {0x7f, 0x80, 0x7ff, 0x800, 0xffff, 0x10000, 0x10ffff};
    char text[32] = "", *end = text;
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        end = utf8_put(end, codes[i]);
    expect_text(text, "\x7f\xc2\x80\xdf\xbf\xe0\xa0\x80\xef\xbf\xbf\xf0\x90\x80\x80\xf4\x8f\xbf\xbf");
}

Test(base, a_rewound_arena_gives_zeroed_memory)
{
    struct arena arena = {0};
    uint64_t seed = 1;
    uint32_t nonzero_bytes = 0;
    for (int32_t round = 0; round < 200; round++, arena_rewind(&arena))
        for (uint32_t left = random_below(&seed, 6); left; left--) {
            const size_t size = random_below(&seed, round % 20 ? 900 : 30000);
            uint8_t *bytes = NEW(&arena, uint8_t, size);
            for (size_t i = 0; i < size; bytes[i++] = 1)
                nonzero_bytes += bytes[i];
        }
    arena_release(&arena);
    cr_expect_eq(nonzero_bytes, 0);
}
