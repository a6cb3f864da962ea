/* The Profile, Function and Summary screens. */
#include "tests/support/tmux.h"

SCREEN_SUITE(profiles);

/* The counts are sums over the lines of samples/profiles/gcc-O2-stack_traces-*.folded. validate_utf8 has 152
 * of 1,597 samples of 81.7 µs, and then 1,055 of 2,520 samples of 123 µs. */
Test(profiles, the_demo_leads_from_a_regression_to_its_cause)
{
    tmux_start(80, 24, "benchtop demo");
    cr_expect(strstr(line_with(see("P opens its profiles"), "▲ parse/stack_traces"), " P "));
    press("P");
    const char *screen = see(
        "aee98ad → 37b1351\n▲ validate_utf8 grew most: 7.78 µs → 51.5 µs (+43.7 µs)\ntime, 81.7\nf flames");
    expect_part(line_with(screen, "validate_utf8  "), "6.6x");
    expect_no_part(screen, "find_quote"); /* which is within sampling error */
    press("Enter");
    see("own count 152 → 1,055");
    press("% %");
    see("Callers\nparse_string\n+905"); /* with its callee's 1, and then 3 */
    press("q f");
    see("▏+parse_string\n▸+validate_utf8");
    press("q q");
    see("▲ 2 regressed");
}

Test(profiles, two_are_marked_and_compared_down_to_their_counters)
{
    write_file("a", ":ir\n_Z4workv\n1\n2\n900\n50\n\nidle\n2\n1\n50\n");
    write_file("b", ":ir\n_Z4workv\n1\n2\n400\n100\n\nfresh\n3\n1\n500\n");
    output_of("benchtop import a b");
    tmux_start(160, 45, "benchtop");
    press("5");
    see("To compare two");
    press("j Space k Enter");
    see("fresh grew most: 0 → 500 (+500)\ntotal 1,000 → 1,000\nfresh\nwork()\nidle");
    press("d / work Enter Enter");
    see("_Z4workv\ncounter 0\n-500\ncounter 1\n+50");
    press("q v");
    see("overlap 45.000%\nLeast count");
    tmux_resize(1, 1);
    press("j q G");
    tmux_resize(80, 24);
    see("── idle\nby itself 50 → 0 (-50)");
}

Test(profiles, two_that_are_marked_are_scaled_by_their_tests_time)
{
    write_file("r.csv", "order,test,value,unit\n1,t,2,s\n2,t,5,s\n");
    write_file("a", "main;parse 500\nmain;emit 500\n");
    write_file("b", "main;parse 800\nmain;emit 200\n");
    output_of("benchtop import r.csv && benchtop import a --order 1 --test t && "
              "benchtop import b --order 2 --test t");
    tmux_start(80, 24, "benchtop");
    press("5");
    see("To compare two");
    press("j Space k Enter");
    expect_no_part(see("parse grew most: 1.00\n s → 4.00\nheaviest stack: main › parse"), "emit");
    press("a");
    see("emit");
}
