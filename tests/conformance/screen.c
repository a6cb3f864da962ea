/* The explorer on LNT's published SPEC 2006 results. */
#include "tests/support/tmux.h"

SCREEN_SUITE(spec2006);

Test(spec2006, the_explorer_shows_the_published_counts)
{
    tmux_start(160, 45, "benchtop --rule lnt \"$CORPUS\"/lnt/spec2006");
    see("▲ 49 regressed  ▼ 78 improved");
    press("/ '403.gcc$' Enter");
    see("403.gcc\nExecution\n55\n58\n+5.5%\n-1.7%");
    press("x");
    see("against baseline\n▲ 7 regressed  ▼ 19 improved");
}
