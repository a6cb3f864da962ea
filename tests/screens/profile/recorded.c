/* Profiles by perf and callgrind on the screen. tests/import/profiles says how they were made. */
#include "tests/support/tmux.h"

SCREEN_SUITE(recorded);

Test(recorded, two_of_perf_open_on_what_grew_with_its_flame_graph_a_key_away)
{
    output_of("cp \"$TESTS\"/import/profiles/recorded/*.perf.txt .");
    tmux_start(80, 24, "benchtop before.perf.txt after.perf.txt");
    see("sort_items's share grew most: 21% → 56%\n── sort_items");
    press("f");
    see("Flame\nmain\n▸+sort_items +35 pt");
}

Test(recorded, the_frames_of_a_renamed_script_pair_in_the_flame_graph)
{
    output_of("cp \"$TESTS\"/import/profiles/recorded/node.cpuprofile a");
    output_of("sed s,/work.js,/task.js,g a >b && grep -q task.js b");
    tmux_start(100, 24, "benchtop ./a ./b");
    see("No function's share grew");
    press("f");
    see("widths of the later profile ─");
    press("v");
    see("widths of the earlier profile ─");
}

Test(recorded, callgrind_has_lines_and_callers_but_no_flame_graph)
{
    output_of("cp \"$TESTS\"/import/profiles/recorded/shop.callgrind .");
    tmux_start(80, 24, "benchtop shop.callgrind");
    see("hash_items\n24,020");
    press("f");
    see("A flame graph needs stacks; this file has only callers and callees.");
    press("Enter");
    see("Callers\nload  1 call\n12,004\nLines\nutil.h:4\n8,000");
    press("j j Enter");
    see("Callees\nsort_items  1 call\n6,004");
}
