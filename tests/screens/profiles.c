/* The Profile, Function and Summary screens. */
#include "tests/support/tmux.h"

SCREEN_SUITE(profiles);

/* From r48 on, samples/recorder/toolbox.c calls `less` through a pointer. The counts are sums over the
 * lines of samples/profiles/sort-sorted-r4*.folded. */
Test(profiles, the_demo_leads_from_a_regression_to_its_cause)
{
    tmux_start(80, 24, "benchtop demo");
    cr_expect(strstr(line_with(see("P opens its profiles"), "▲ sort/sorted"), " P "));
    press("P");
    const char *row =
        line_with(see("r47 sort/sorted → r48 sort/sorted\ntotal 794 → 1,874\nf: flame graph"), "less ");
    cr_expect(strstr(row, "+263") && strstr(row, "added"), "%s", row);
    press("j Enter");
    see("Callers\n229\nquicksort\n34\nmain");
    press("q f");
    see("│+quicksort\n│+less new");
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
    expect_no_part(see("total 1,000 → 1,000\noverlap 45.000%\nfresh\nwork()\nidle"), "flame");
    press("d / work Enter Enter");
    see("_Z4workv\n-500\ncounter 0\n+50\ncounter 1");
    press("q v");
    see("Least count");
    tmux_resize(1, 1);
    press("j q G");
    tmux_resize(80, 24);
    see("This function\nidle");
}
