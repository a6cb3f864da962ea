/* The traces are made up. The first calls f1 to f64, which fill two pages; the second, of weight 3, calls
 * f1, f64 and f2. In `straight` that costs 32 + 2*32 + 3 * (1 + 2 + 2), and in `paired`, which has f64
 * first, 31 + 2*33 + 3 * (1 + 1 + 1). */
#include "tests/support/tmux.h"

SCREEN_SUITE(layouts);

static void write_files(void)
{
    output_of("{ printf ':ir\\n:temporal_prof_traces\\n2\\n2\\n1\\n'; seq -f f%%g 64 | paste -sd, -; "
              "printf '3\\nf1,f64,f2\\nf1\\n1\\n1\\n1\\n'; } >t");
    output_of("seq -f f%%g 64 >straight; { echo f64; seq -f f%%g 63; } >paired");
}

/* The line that holds `text`, with single spaces. */
static const char *words_with(const char *screen, const char *text)
{
    write_file("line", line_with(screen, text));
    return trim(output_of("tr -s ' ' <line"));
}

Test(layouts, two_layouts_are_compared_down_to_their_pages)
{
    write_files();
    tmux_start(80, 24, "benchtop layout t --evaluate straight paired --explore");
    const char *screen = see("32 functions a page\nPages touched\nA straight  B paired  · lower bound");
    expect_text(words_with(screen, "Area"), "Area 111 106 105");
    expect_text(words_with(screen, "Ratio"), "Ratio 1 0.9550 0.9459");
    expect_text(words_with(screen, "Pages  "), "Pages 2 1.250 1.250");
    expect_part(line_with(screen, "2 ┤"), "⠒⠒⠒ A");
    expect_no_part(line_with(screen, "2 ┤"), "B");
    press("e w scores.csv Enter");
    see("Pages more than the lower bound\nWrote 2 rows");
    expect_text(read_file("scores.csv", NULL),
                output_of("benchtop layout t --evaluate straight paired --format csv"));

    press("l Enter '>'");
    see("B paired  trace 2 touches 1 of 2 pages in 3 calls\n●·\nOn page 0\n● f64  ● f1  ● f2  · f3");
    press("Tab");
    see("A straight  trace 2 touches 2 of 2 pages in 3 calls\n●●\n● f1  ● f2  · f3");
    press("/ f64 Enter Enter");
    expect_text(words_with(see("page 1\nAt call\nf64"), "f64  "), "f64 100% 2");
    tmux_resize(1, 1);
    press("q q");
    tmux_resize(160, 45);
    see("A straight  B paired  lower bound");
}

/* f1 is bytes 0 to 4224, and the others have 128 each. */
Test(layouts, the_model_and_missing_functions_are_in_sight)
{
    write_files();
    output_of("{ echo 00000000 00001080 T f1; seq -f '00000000 00000080 T f%%g' 2 63; } >nm; sed 60q "
              "straight >short");
    tmux_start(80, 24,
               "benchtop layout t --sizes nm --num-test-traces 1 --evaluate straight short --explore");
    const char *screen =
        see("4096 bytes; 63 of 64 traced names resolved\nthe last 1 of 2 traces\nput at the end");
    expect_text(words_with(screen, "Missing  "), "Missing 0 4");
    press("Enter j");
    see("real sizes, 4096 bytes a page\ntrace 2 (held out) touches 2 of 3 pages\nOn page 1\n● f1  ● f2  · "
        "f3");
}

/* llvm-profdata-22 order --num-test-traces=20 prints 4.515460e+05 for these traces. */
Test(layouts, the_demo_compares_the_methods_on_its_traces)
{
    tmux_start(80, 24, "benchtop demo");
    press("6 / temporal Enter L");
    const char *screen = see("the last 20 of 100 traces\nA llvm  B first-seen  C best  · lower bound");
    expect_part(line_with(screen, "LLVM's count  "), "451,546");
    expect_no_part(screen, "rule noise");
}
