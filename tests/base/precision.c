/* How many digits people get. */
#include "src/base/units.h"
#include "tests/support/scratch.h"
#include "ui/views/verdict_cells.h"

SUITE(precision);

Test(precision, a_change_has_two_digits_and_a_large_one_is_a_factor)
{
    static const struct {
        double fraction;
        const char *text;
    } cases[] = {
        {0.1234, "+12%"}, {0.0312, "+3.1%"}, {-0.0996, "-10%"},       {0.004, "+0.4%"},  {0.0004, "+0.04%"},
        {0, "0%"},        {-1e-9, "0%"},     {0.9999999999, "+100%"}, {1.5227, "+152%"}, {2, "3.0x"},
        {8.96, "10x"},    {56.08, "57x"},    {-0.997, "-99.7%"},      {-1, "-100%"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(percent_text(cases[i].fraction, true).text, cases[i].text);
}

Test(precision, noise_takes_a_digit_from_people_and_none_from_programs)
{
    const struct cell quiet = compared_value_cell(0.0123456, "s", 0.001, 0.01),
                      noisy = compared_value_cell(0.0123456, "s", 0.02, 0.01);
    expect_text(cell_display(&scratch, quiet, 0), "12.35 ms");
    expect_text(cell_display(&scratch, noisy, 0), "12.3 ms");
    expect_text(cell_raw(&scratch, noisy), "0.0123456");
    const struct cell change = noisy_change_cell(&(struct judgement){.change = 0.0625, .noise = 0.2});
    expect_text(cell_display(&scratch, change, 0), "+6%");
    expect_text(cell_raw(&scratch, change), "6.25");
}

Test(precision, a_difference_of_shares_is_in_points)
{
    expect_text(cell_display(&scratch, share_difference_cell(0.35 - 0.07), 0), "+28 pt");
    expect_text(cell_display(&scratch, share_difference_cell(-0.046), 0), "-4.6 pt");
}

Test(precision, a_rise_from_a_negative_value_is_no_factor)
{
    expect_text(cell_display(&scratch, change_from_cell(-1, 3), 0), "+300%");
    expect_text(cell_display(&scratch, change_from_cell(1, 3), 0), "4.0x");
}

Test(precision, a_value_that_rounds_up_takes_the_next_prefix)
{
    expect_text(unit_format_digits(999.7e-6, "s", 3).text, "1.00 ms");
    expect_text(unit_format_digits(999700, "ops", 3).text, "1.00M ops");
    expect_text(unit_format_digits(2500000, "", 3).text, "2.50M");
}
