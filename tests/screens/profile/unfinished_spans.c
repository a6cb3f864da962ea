/* How the explorer shows spans that never ended. */
#include "tests/support/tmux.h"
#include "tests/support/trace_file.h"

SCREEN_SUITE(unfinished_spans);

Test(unfinished_spans, they_are_drawn_and_marked_without_colour)
{
    write_trace("a", "[{'ph':'B','name':'Raster','ts':0},{'ph':'X','name':'Decode','ts':1000,'dur':3000}]");
    tmux_start(80, 24, "NO_COLOR=1 benchtop trace a --explore --ascii");
    see("1 span  1 unfinished\nDecode");
    press("f k");
    see(">Raster unfinished===\n=>\n[Decode\nunfinished after 4.000 ms, and in no total");
}

Test(unfinished_spans, a_trace_with_no_others_leads_to_them)
{
    write_trace("a", "[{'ph':'X','name':'Task','ts':0}]");
    tmux_start(80, 24, "benchtop trace a --explore");
    see("f draws the unfinished ones");
    press("Enter f");
    see("›\nTask\nunfinished after");
}

Test(unfinished_spans, a_search_finds_them_and_leaves_them_out_of_its_share)
{
    write_trace("a", "[{'ph':'B','name':'Task','ts':0},{'ph':'X','name':'Task','ts':3000,'dur':1000}]");
    tmux_start(80, 24, "benchtop trace a --explore");
    see("1 unfinished");
    press("f / T a Enter");
    see("2 matches, 25\n% of all");
}
