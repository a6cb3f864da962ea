/* Two traces of 64 functions, which fill two pages, so that areas can be worked out by hand. */
#include "tests/support/tsv.h"

SUITE(layout_scores);

/* The first trace calls f1 to f64 and weighs 1; the second calls f1, f64 and f2. */
static void write_inputs(const char *second_weight)
{
    output_of("{ printf ':ir\\n:temporal_prof_traces\\n2\\n2\\n1\\n'; seq -f f%%g 64 | paste -sd, -; "
              "printf '%s\\nf1,f64,f2\\n\\n'; for i in $(seq 64); do printf 'f%%s\\n1\\n1\\n1\\n\\n' $i; "
              "done; } >t",
              second_weight);
    output_of("seq -f f%%g 64 >straight; { echo f64; seq -f f%%g 63; } >paired; seq -f f%%g 32 >short; "
              "{ seq -f other%%g 31; cat straight; } >padded");
}

/*            first trace        second trace
 * straight   32 + 2*32          1 + 2 + 2
 * paired     31 + 2*33          1 + 1 + 1
 * padded     1 + 2*32 + 3*31    1 + 2 + 3
 * the bound  32 + 2*32          1 + 1 + 1 */
Test(layout_scores, areas_follow_weights_and_untraced_symbols_take_room)
{
    write_inputs("3");
    expect_text(columns_of("layout functions missing area pages llvm_area untraced",
                           "layout t --evaluate straight paired padded"),
                "straight|64|0|111|2|101|0\npaired|64|0|106|1.25|100|0\npadded|95|0|176|3|164|31");
    const char *json = output_of("benchtop layout t --evaluate straight --format json");
    expect_part(json, "\"model\": \"32 functions a page");
    expect_part(json, "\"held_out\": 0,\n    \"scored\": 2");
    expect_part(json, "\"least_area\": 105");
    expect_no_part(json, "lower bound");
}

Test(layout_scores, a_layout_gains_nothing_by_omitting_functions)
{
    write_inputs("3");
    expect_text(columns_of("functions missing area ratio llvm_area", "layout t --evaluate straight short"),
                "64|0|111|1|101\n32|32|111|1|34");
    const char *text = output_of("benchtop layout t --evaluate straight short");
    expect_part(text, "put at the end");
    expect_part(text, "LLVM's count");
    expect_part(text, "Scored on all traces");
    expect_part(text, "lower bound");
}

Test(layout_scores, plain_figures_need_no_remarks)
{
    write_inputs("1");
    const char *text = output_of("benchtop layout t --evaluate straight --format markdown");
    expect_part(text, "32 functions a page");
    expect_no_part(text, "LLVM's count");
    expect_no_part(text, "put at the end");
}

Test(layout_scores, only_held_out_traces_are_scored_and_sorting_keeps_the_reference)
{
    write_inputs("3");
    expect_text(columns_of("layout area ratio",
                           "layout t --num-test-traces 1 --evaluate straight paired --sort area"),
                "paired|9|0.6\nstraight|15|1");
    expect_part(shell("benchtop layout t --num-test-traces 1 --evaluate paired --format csv").err,
                "the last 1 of 2 traces");
    expect_refusal("benchtop layout t --evaluate paired --sort size", "no column \"size\"");
}

Test(layout_scores, areas_are_exact_beyond_32_bits_and_say_when_64_are_too_few)
{
    write_inputs("3000000000000000001");
    expect_text(columns_of("area", "layout t --evaluate straight"), "15000000000000000101");
    write_inputs("4000000000000000000");
    expect_part(output_of("benchtop layout t --evaluate straight"), "beyond 64 bits");
}

/* f1 takes a page and 128 bytes, and the others 128: 2*32 + 3*32, and three times 2 + 3 + 3. */
Test(layout_scores, with_sizes_a_function_touches_every_page_that_it_spans)
{
    write_inputs("3");
    output_of(
        "for i in $(seq 64); do printf '%%016x %%016x T f%%s\\n' $((i * 8192)) $((i == 1 ? 4224 : 128)) $i; "
        "done >nm");
    expect_text(columns_of("area pages", "layout t --sizes nm --evaluate straight"), "184|3");
    expect_text(columns_of("area pages", "layout t --sizes nm --page-size 8192 --evaluate straight"),
                "111|2");
    expect_part(output_of("benchtop layout t --sizes nm --evaluate straight"),
                "64 of 64 traced names resolved");
}

Test(layout_scores, without_files_or_a_terminal_exploring_prints_all_methods)
{
    write_inputs("3");
    expect_text(columns_of("layout functions", "layout t --explore"), "llvm|64\nfirst-seen|64\nbest|64");
}
