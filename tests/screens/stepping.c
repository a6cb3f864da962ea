/* Walking through the orders of a suite that is large enough to be read ahead. */
#include "tests/support/simulate.h"
#include "tests/support/tmux.h"

SCREEN_SUITE(stepping);

/* The tally and the geometric mean. */
static void expect_as_printed(const char *screen, const char *options)
{
    const char *printed = output_of("benchtop report ./d %s", options);
    static const char *const marks[] = {"unchanged", "geomean"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        expect_part(screen, trim(arena_copy(&scratch, line_with(printed, marks[i]))));
}

Test(stepping, each_order_is_judged_as_if_it_were_opened)
{
    simulate_reports("d", 6, 600, 3);
    tmux_start(160, 45, "benchtop ./d");
    see("current 6\n? help");
    press("'<'");
    expect_as_printed(see("current 5\n? help"), "--current 5");
    press("'<'");
    expect_as_printed(see("current 4\n? help"), "--current 4");
    press("'>'");
    expect_as_printed(see("current 5\n? help"), "--current 5");

    press("A G Enter");
    see("rule noise, max");
    press("'>'");
    expect_as_printed(see("current 6\n? help"), "--aggregate max");
    press("'>'");
    see("This is the newest order.");
}
