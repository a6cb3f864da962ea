/* `layout`, on made-up traces. Areas are worked out by hand, or by area_by_awk(), which shares no code with
 * benchtop. */
#include <string.h>

#include "tests/support/tsv.h"

SUITE(layout);

static const char *const method_flags[] = {
    "--method llvm",
    "--method first-seen",
    "--method best",
    "--effort high",
    "--method llvm --sizes nm",
    "--method first-seen --sizes nm",
    "--method best --sizes nm",
    "--effort high --sizes nm",
};

/* Each trace is a weight and a line of names. */
static void write_traces(const char *path, size_t count, const char *traces)
{
    write_file(path, arena_printf(&scratch, ":ir\n:temporal_prof_traces\n%zu\n%zu\n%s\nmain\n1\n1\n1\n",
                                  count, count, traces));
}

/* "f1,f2,…" */
static const char *function_names(int first, int step, int last)
{
    return trim(output_of("seq -f f%%g %d %d %d | paste -sd, -", first, step, last));
}

/* The symbols that `layout` writes, without the comments, and a space apart. */
static const char *layout_symbols(const char *arguments)
{
    return trim(output_of("benchtop layout %s >written && sed '/^#/d' written | paste -sd' ' -", arguments));
}

/* The traces of simulated runs that each call about half of f1 to f`functions`, in any order. */
static const char *simulate_traces(uint64_t seed, size_t count, uint32_t functions)
{
    struct texts traces = {0};
    for (size_t t = 0; t < count; t++) {
        struct texts names = {0};
        for (uint32_t i = 0; i < functions * 2 / 3; i++)
            texts_add_once(&scratch, &names,
                           arena_printf(&scratch, "f%u", 1 + random_below(&seed, functions)));
        *PUSH(&scratch, &traces) =
            arena_printf(&scratch, "%u\n%s", 1 + random_below(&seed, 5), texts_join(&scratch, &names, ","));
    }
    return texts_join(&scratch, &traces, "\n");
}

/* Writes a listing of f1 to f300. One function in 50 is larger than a page, and one in 13 is left out. */
static void write_uneven_sizes(void)
{
    output_of("seq 300 | awk '$1 %% 13 { printf \"%%016x %%016x T f%%d\\n\", $1 * 10240, $1 %% 50 ? 1 + $1 * "
              "37 %% 700 : 9000, $1 }' >nm");
}

/* The area of an order file that has all functions of `traces`, on pages of 4096 bytes or of 32 functions. */
static const char *area_by_awk(const char *order, const char *traces, bool has_sizes)
{
    write_file("calls", traces);
    write_file("area.awk",
               "FILENAME == order && !/^#/ {\n"
               "    n = substr($0, 2) + 0\n"
               "    bytes = n % 13 == 0 ? 0 : n % 50 ? 1 + n * 37 % 700 : 9000\n"
               "    from[$0] = end + 0; to[$0] = end += real ? int((bytes + 15) / 16) * 16 : 128\n"
               "}\n"
               "FILENAME != order && FNR % 2 { weight = $0; next }\n"
               "FILENAME != order {\n"
               "    pages = 0\n"
               "    for (i = 1; i <= NF; i++) if (to[$i] > from[$i]) {\n"
               "        for (p = int(from[$i] / 4096); p * 4096 < to[$i]; p++) pages += !seen[FNR, p]++\n"
               "        area += weight * pages\n"
               "    }\n"
               "}\n"
               "END { printf \"%d\", area }\n");
    return output_of("awk -F, -v order=%s -v real=%d -f area.awk %s calls", order, has_sizes, order);
}

/* The held-out trace touches pages 1, 0, 0: 1 + 2 + 2, whatever its weight and the name that is new. */
Test(layout, the_comments_are_llvm_profdatas)
{
    write_traces("t", 2, arena_printf(&scratch, "1\n%s\n7\nf33,new,f1,f32", function_names(1, 1, 40)));
    expect_text(output_of("benchtop layout t --method first-seen --num-test-traces 1 | sed 5q"),
                "# Ordered 40 functions\n# Total area under the page fault curve: 5.000000e+00\n"
                "# Method: first-seen. Model: 32 functions a page, whatever their size.\nf1\nf2\n");
    const char *whole = output_of("benchtop layout t");
    expect_part(whole, "# Ordered 41 functions\n# Method: best.");
    expect_no_part(whole, "area");
}

/* a is bytes 0 to 4080, b 4080 to 4112, c 4112 to 13120; d is not listed. So c, d, a touch 3 and 4 pages. */
Test(layout, real_sizes_are_rounded_and_unresolved_names_count_for_nothing)
{
    write_traces("t", 2, "1\na,b,d,c\n1\nc,d,a");
    write_file("nm", "00001000 00000fe1 T a\n00002000 00000011 t b\n00003000 00002328 T c\n");
    const struct outcome outcome =
        shell("benchtop layout t --method first-seen --num-test-traces 1 --sizes nm");
    expect_text(outcome.out, "# Ordered 4 functions\n# Total area under the page fault curve: 7.000000e+00\n"
                             "# Method: first-seen. Model: real sizes on pages of 4096 bytes; 3 of 4 traced "
                             "names resolved.\na\nb\nd\nc\n");
    expect_part(outcome.err, "3 of 4 traced names resolved");
    expect_part(
        output_of("benchtop layout t --method first-seen --num-test-traces 1 --sizes nm --page-size 16K"),
        "curve: 2.000000e+00");
}

/* Each call touches 256 more pages: 600 * 256 * (1 + 2 + … + 256), where a sum in 32 bits wraps. */
Test(layout, the_area_in_the_comment_has_64_bits)
{
    const char *trace = arena_printf(&scratch, "1\n%s", function_names(1, 1, 256));
    struct texts traces = {0};
    for (size_t i = 0; i < 601; i++)
        *PUSH(&scratch, &traces) = trace;
    write_traces("t", traces.count, texts_join(&scratch, &traces, "\n"));
    output_of("seq -f '00000000 00010000 T f%%g' 256 >nm");
    expect_part(
        output_of("benchtop layout t --method first-seen --num-test-traces 600 --sizes nm --page-size 256"),
        "curve: 5.052826e+09");
}

/* As ld.lld places them: both inits are bytes 0 to 4096, so main is on page 1. The calls touch 1, 2, 2. */
Test(layout, functions_of_one_name_lie_together_and_are_listed_once)
{
    write_traces("t", 2, "1\na.c;init,main,b.c;init\n1\nb.c;init,main,a.c;init");
    write_file("nm", "00001000 00000800 t init\n00002000 00000010 T main\n00003000 00000800 t init\n");
    expect_text(layout_symbols("t --sizes nm --method first-seen"), "init main");
    expect_text(layout_symbols("t --method first-seen"), "init main init");
    expect_text(
        columns_of("functions missing area", "layout t --sizes nm --num-test-traces 1 --evaluate written"),
        "2|0|5");
}

Test(layout, advice_goes_to_standard_error)
{
    write_traces("t", 1, "1\nmain,inlined");
    write_file("nm", "00001000 00000010 T main\n00002000 00000010 T __llvm_profile_write_file\n");
    expect_text(shell("benchtop layout t").err, "");
    expect_text(shell("benchtop layout t --method llvm").err, "");
    const char *advice = shell("benchtop layout t --sizes nm").err;
    expect_part(advice, "nm: lists an instrumented program");
    expect_part(advice, "1 of 2 traced names resolved (inlined");
    expect_part(advice, "-z separate-code");
}

Test(layout, local_functions_and_mach_o)
{
    write_traces("t", 1, "1\nmain,dir/a.c;leaf,_Z1fv,-[View draw:],b.m;+[View new]");
    expect_text(output_of("benchtop layout t --method first-seen | sed 1,2d"),
                "main\n# dir/a.c\nleaf\n_Z1fv\n-[View draw:]\n# b.m\n+[View new]\n");
    expect_text(output_of("benchtop layout t --method first-seen --mach-o | tee ld64 | sed 1,2d"),
                "_main\n# dir/a.c\n_leaf\n__Z1fv\n-[View draw:]\n# b.m\n+[View new]\n");
    expect_text(columns_of("functions missing untraced", "layout t --evaluate ld64"), "5|0|0");
}

Test(layout, every_method_lists_each_training_function_once_and_sees_no_other_trace)
{
    const char *training = simulate_traces(1, 5, 200);
    write_uneven_sizes();
    write_file("training", training);
    write_traces("alone", 5, training);
    write_traces("t", 7, arena_printf(&scratch, "%s\n%s", training, simulate_traces(2, 2, 300)));
    write_traces("u", 7, arena_printf(&scratch, "%s\n%s", training, simulate_traces(3, 2, 250)));
    const char *functions = output_of("grep f training | tr , '\\n' | sort -u");
    for (size_t i = 0; i < COUNT_OF(method_flags); i++) {
        const char *order =
            layout_symbols(arena_printf(&scratch, "t --num-test-traces 2 %s", method_flags[i]));
        expect_text(output_of("sed '/^#/d' written | sort"), functions);
        expect_text(layout_symbols(arena_printf(&scratch, "u --num-test-traces 2 %s", method_flags[i])),
                    order);
        expect_text(layout_symbols(arena_printf(&scratch, "alone %s", method_flags[i])), order);
    }
}

Test(layout, what_is_written_scores_as_a_separate_calculation_has_it)
{
    const char *traces = simulate_traces(4, 6, 200);
    write_uneven_sizes();
    write_traces("t", 6, traces);
    for (size_t i = 0; i < COUNT_OF(method_flags); i++) {
        const bool has_sizes = strstr(method_flags[i], "--sizes");
        output_of("benchtop layout t %s -o order", method_flags[i]);
        expect_text(columns_of("area", has_sizes ? "layout t --evaluate order --sizes nm"
                                                 : "layout t --evaluate order"),
                    area_by_awk("order", traces, has_sizes));
    }
}

/* Three light traces call f1 to f64, which fill two pages. The heavy one calls every other function, and
 * costs 32 at best, when those share a page. Were they spread over both, it would cost at least 33. */
Test(layout, best_gives_a_heavy_trace_its_own_page)
{
    const char *all = function_names(1, 1, 64);
    write_traces(
        "t", 4,
        arena_printf(&scratch, "1\n%s\n1\n%s\n1\n%s\n1000\n%s", all, all, all, function_names(2, 2, 64)));
    output_of("seq -f '00000000 00000080 T f%%g' 64 >nm");
    for (size_t i = 0; i < COUNT_OF(method_flags); i++) {
        if (strstr(method_flags[i], "llvm") || strstr(method_flags[i], "first-seen"))
            continue;
        output_of("benchtop layout t %s -o order", method_flags[i]);
        expect_text(columns_of("area", "layout t --num-test-traces 1 --evaluate order"), "32000");
    }
}

/* Four runs call 48, 48, 16 and 16 functions of their own. Each is at its bound if its first 32 have a page
 * and the rest share one: 2 * (32 + 2 * 16) + 2 * 16. First-seen order splits the second's after 16: 16 more.
 */
Test(layout, best_keeps_stages_within_pages)
{
    write_traces("t", 4,
                 arena_printf(&scratch, "1\n%s\n1\n%s\n1\n%s\n1\n%s", function_names(1, 1, 48),
                              function_names(49, 1, 96), function_names(97, 1, 112),
                              function_names(113, 1, 128)));
    output_of("benchtop layout t --method first-seen -o first-seen");
    expect_text(columns_of("layout area", "layout t --evaluate first-seen --method best"),
                "first-seen|176\nbest|160");
}

Test(layout, the_smallest_inputs)
{
    static const struct {
        size_t count;
        const char *traces, *flags, *symbols;
    } cases[] = {
        {1, "1\nf", "", "f"},
        {1, "0\nf,f", "", "f"},
        {3, "1\n,\n1\nf\n1\n,", "", "f"},
        {3, "18446744073709551615\nf\n18446744073709551615\nf\n1\n,", "--num-test-traces 1", "f"},
        {2, "1\n,\n1\nf", "--num-test-traces 1", ""},
        {2, "1\nunlisted\n1\nf", "--num-test-traces 1", "unlisted"},
    };
    write_file("nm", "00001000 00002001 T f\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_traces("t", cases[i].count, cases[i].traces);
        for (size_t w = 0; w < COUNT_OF(method_flags); w++)
            expect_text(layout_symbols(arena_printf(&scratch, "t %s %s", cases[i].flags, method_flags[w])),
                        cases[i].symbols);
    }
    write_traces("t", 1, "1\n,");
    expect_text(columns_of("functions area", "layout t --explore"), "0|0\n0|0\n0|0");
}

/* One trace's own order is the lower bound: 32 + 2*32 + 3*32 + 4*4. */
Test(layout, best_is_perfect_for_one_trace)
{
    write_traces("t", 1, arena_printf(&scratch, "1\n%s", function_names(1, 1, 100)));
    output_of("benchtop layout t -o order");
    expect_text(columns_of("area", "layout t --evaluate order"), "208");
}

Test(layout, traces_come_from_the_cache_too_and_stand_on_either_side_of_the_files)
{
    write_traces("t", 1, "1\nf,g");
    write_file("a", "g\n");
    write_file("b", "f\ng\n");
    output_of("benchtop import t --order r1");
    expect_text(layout_symbols("@r1 --method first-seen"), "f g");
    expect_text(columns_of("layout", "layout --evaluate a b t"), "a\nb");
    expect_text(columns_of("layout", "layout t --evaluate a b --method llvm"), "a\nb\nllvm");
}

Test(layout, mistakes_are_named_and_overwrite_nothing)
{
    static const char *const cases[][2] = {
        {"", "name one profile"},
        {"t t", "name one profile"},
        {"plain", "plain: holds no temporal traces; build with"},
        {"t --num-test-traces 2", "has 2 traces; --num-test-traces must be fewer"},
        {"t --num-test-traces -1", "--num-test-traces"},
        {"t --method random", "first-seen"},
        {"t --effort low", "high"},
        {"t --page-size 4096", "--page-size needs --sizes"},
        {"t --sizes nm --page-size 4000", "a power of two"},
        {"t --sizes absent", "absent"},
        {"t --evaluate absent", "absent"},
        {"t --format json", "--format is for --evaluate"},
        {"t -o app.json", "a layout is plain text"},
        {"t --sizes nm -o nm", "nm"},
        {"t --evaluate order -o order", "order"},
        {"t --sizes order -o nm", "nm -S"},
    };
    write_traces("t", 2, "1\nf\n1\nf");
    write_file("plain", ":ir\nmain\n1\n1\n1\n");
    write_file("nm", "00001000 00000010 T f\n");
    write_file("order", "f\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(arena_printf(&scratch, "benchtop layout %s", cases[i][0]), cases[i][1]);
    expect_text(output_of("cat nm order"), "00001000 00000010 T f\nf\n");
}
