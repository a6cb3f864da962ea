/* The traces are made up. In `a`, x is called second, third and, with a weight of 2, second. */
#include "tests/support/tmux.h"

SCREEN_SUITE(temporal);

static void write_files(void)
{
    write_file("a", ":ir\n:temporal_prof_traces\n3\n9\n1\nmain,x,_Z4workv,gone\n1\nmain,_Z4workv,x\n"
                    "2\nmain,x,_Z4workv\nmain\n1\n1\n1\n");
    write_file("b", ":ir\n:temporal_prof_traces\n1\n1\n1\nmain,_Z4workv,fresh,x\nmain\n1\n1\n1\n");
}

Test(temporal, a_file_opens_on_its_traces_and_leads_to_their_functions)
{
    write_files();
    tmux_start(80, 24, "benchtop trace a --explore");
    see("3 traces  9 runs seen  4 functions\nOnly here");
    press("f / x Enter");
    see("main\nwork()\ngone\n── x ──\n3 traces  median 2  middle half 2 to 2.5  all 2 to 3");
    press("d w calls.csv Enter");
    see("_Z4workv\nWrote 4 rows");
    expect_text(read_file("calls.csv", NULL), output_of("benchtop trace a --format csv"));
    press("q j Enter");
    see("a trace 2\n1  main\n2  _Z4workv\n3  x");
    press("q Space k Enter");
    see("A: a trace 2 → B: trace 1\n3 functions in both\n+ gone");
    tmux_resize(1, 1);
    press("G");
    tmux_resize(80, 24);
    see("── gone ──\nA  never called\nB  position 4");
}

Test(temporal, two_files_are_marked_on_the_tab_and_a_timeline_is_no_partner)
{
    write_files();
    write_file("spans", "[{\"ph\":\"X\",\"name\":\"a\",\"ts\":0,\"dur\":1}]");
    output_of("benchtop import a && benchtop import b && benchtop import spans");
    tmux_start(80, 24, "benchtop");
    press("6");
    line_with(see("To compare two"), "Traces  Spans");
    press("G Space g Enter");
    see("A timeline cannot be compared with temporal traces.");
    press("j Enter");
    see("A: a → B: b\n3 functions in both  - 1 only in A  + 1 only in B\nx\nwork()\nmain\n+ fresh\n- gone");
    press("q");
    see("3 → 1 trace");
    press("Space G Enter");
    see("A: a trace 1 → B: b trace 1\n+ fresh");
}

Test(temporal, the_command_line_chooses_the_first_screen)
{
    write_files();
    tmux_start(160, 45, "benchtop trace a --trace 1 --trace 2 --filter 'x|work' --sort -shift --explore");
    expect_no_part(see("A: a trace 1 → B: trace 2\nShift↓\nx \nwork()"), "gone");
}
