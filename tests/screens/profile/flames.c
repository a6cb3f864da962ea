/* The Flame and Time screens. */
#include "tests/support/tmux.h"

SCREEN_SUITE(flames);

static const char stacks[] =
    "main;_Z5parsev;lex 50\nmain;_Z5parsev 10\nmain;emit;flush 39\nmain;tiny;speck 1\n";

Test(flames, moving_zooming_and_searching)
{
    write_file("a", stacks);
    tmux_start(80, 24, "benchtop profile a --explore");
    see("lex");
    press("f");
    see("▸all 100%\n▏main\n▏parse() 60%\n▏emit 39%\n▏lex\n▏flush");
    press("j j");
    see("with callees 60 (60\nby itself 10 (10");
    press("d");
    see("▸_Z5parsev");
    press("l Enter");
    see("▸emit\nzoom ×2.6");
    see_no("lex");
    press("u / speck Enter");
    see("▏lex\n1 match, 1.0\n% of all\nspeck");
    tmux_resize(1, 1);
    press("Enter + + - L H G g 0");
    tmux_resize(80, 24);
    see("▏lex\nwith callees 100 ");
}

Test(flames, a_difference_has_signs_and_shows_what_vanished)
{
    write_file("a", stacks);
    write_file("b", "main;_Z5parsev;lex 70\nmain;_Z5parsev 10\nmain;check 19\nmain;tiny;speck 1\n");
    tmux_start(80, 24, "NO_COLOR=1 benchtop profile a b --explore --ascii");
    see("check's share grew most");
    press("f");
    see("[main\n[+++parse() +20\n>+++check\nlater profile; v shows the 39\n% that vanished");
    press("h v");
    see("[----emit -39 pt gone\nearlier profile; v shows the 19\n% that is new\nparse()\nwith callees 60");
    press("%");
    see("with callees 60 -> 80 (+20)");
}

Test(flames, a_timeline_leads_from_names_to_details_to_its_threads)
{
    write_file(
        "a",
        "[{\"ph\":\"X\",\"tid\":1,\"name\":\"Compile\",\"ts\":0,\"dur\":9000},"
        "{\"ph\":\"X\",\"tid\":1,\"name\":\"Source\",\"ts\":1000,\"dur\":5000,\"args\":{\"detail\":\"a.h\"}},"
        "{\"ph\":\"X\",\"tid\":2,\"name\":\"Link\",\"ts\":4000,\"dur\":2000},"
        "{\"ph\":\"M\",\"tid\":2,\"name\":\"thread_name\",\"args\":{\"name\":\"linker\"}}]");
    tmux_start(80, 24, "benchtop trace a --explore");
    see("3 spans\nCompile\nSource\nLink");
    press("j Enter");
    see("Detail\na.h");
    press("Enter");
    see("thread 1 of 2\n▏Compile\n▸Source a.h\ntook 5.000 ms\nby itself 5.000 ms  began at 1.000 ms");
    press("'>'");
    see("linker 2\n▸Link");
    press("t k Enter");
    see("thread 1 of 2");
}

Test(flames, fractional_counts_compare_with_whole_ones)
{
    write_file("a", "main;parse 10\nmain;emit 10\n");
    write_file("b", "main;parse 12.5\nmain;emit 10.0\n");
    tmux_start(80, 24, "benchtop profile a b --explore");
    see("No function's share grew");
    press("% f j j");
    see("▸parse\n▏emit\nwith callees 10 → 12.5\n(+2.5");
}
