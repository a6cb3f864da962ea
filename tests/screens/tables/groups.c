/* Long names under the beginnings that they share, and folding. */
#include <string.h>

#include "tests/support/grouped_results.h"
#include "tests/support/tmux.h"

SCREEN_SUITE(groups);

static const char *open_report(const char *flags)
{
    write_grouped_results("g.csv");
    tmux_start(80, 24, arena_printf(&scratch, "benchtop g.csv %s", flags));
    return see("? help");
}

static size_t count_parts(const char *text, const char *part)
{
    size_t count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part))
        count++;
    return count;
}

Test(groups, a_group_stands_where_its_worst_row_would_and_shows_whole_ends)
{
    open_report("");
    const char *screen =
        see(PARSER "\n▲   enabled and small input buffers\n▲   disabled and small input buffers\n" RENDERER
                   "\n▲   sixteen samples for each pixel\n▼   four samples for each pixel\n▲ sort\n──");
    expect_no_part(screen, "…");
    expect_part(line_with(screen, "sixteen"), "100 ms");
    expect_part(line_with(screen, "sixteen"), "200 ms   +100%");
}

Test(groups, the_cursor_passes_over_headings_and_the_pane_has_the_whole_name)
{
    open_report("");
    press("j j");
    see("── " RENDERER " sixteen samples for each\npixel\n3/5");
    press("k");
    see("── " PARSER " disabled and small input\n2/5");
}

Test(groups, a_folded_group_shows_its_count_and_its_worst_change)
{
    open_report("");
    press("Tab");
    const char *line = line_with(see_no("disabled and"), "▸ parser_benchmark_large");
    expect_part(line, "(2)");
    expect_part(line, "3.0x");
    press("j");
    see("── " RENDERER " sixteen");
    press("k Tab");
    see("disabled and");
}

Test(groups, all_groups_fold_at_once_and_a_search_unfolds_its_match)
{
    open_report("");
    press("BTab");
    see("▸ parser\n▸ renderer\n▲ sort");
    press("/ four Enter");
    see("▸ parser\n▼   four samples for each pixel\n── " RENDERER " four");
}

Test(groups, a_click_on_a_heading_folds_it)
{
    open_report("");
    press("C-t");
    see("mouse");
    click(9, 4);
    see("▸ parser_benchmark_large\n" RENDERER);
}

Test(groups, without_groups_rows_come_worst_first_and_each_name_is_cut_once)
{
    open_report("");
    press("F");
    const char *screen = see("3.0x\n+100%\n+70%\n+50%\n-20%\n──");
    static const char *const changes[] = {"3.0x", "+100%", "+50%", "-20%"};
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        cr_expect_eq(count_parts(line_with(screen, changes[i]), "…"), 1, "%s", screen);
}

Test(groups, a_sorted_table_keeps_its_sequence_under_repeated_headings)
{
    open_report("--sort change_pct");
    see(RENDERER "\n-20%\n" PARSER "\n+50%\n▲ sort\n" RENDERER "\n+100%\n" PARSER "\n3.0x\n──");
}

Test(groups, compare_groups_and_folds_too)
{
    open_report("");
    press("2");
    see(PARSER "\n  enabled and small input buffers\n" RENDERER "\ngeomean");
    press("Tab");
    expect_part(line_with(see_no("disabled and"), "▸ parser"), "3.0x");
}

Test(groups, printed_text_has_groups_while_markdown_and_programs_have_whole_names)
{
    write_grouped_results("g.csv");
    expect_part(output_of("benchtop report g.csv"), PARSER "\n");
    expect_part(output_of("benchtop report g.csv --format csv"),
                "," PARSER " enabled and small input buffers,");
    expect_part(output_of("benchtop report g.csv --format markdown"),
                "ParseDocument with validation enabled and small input buffers |");
}

Test(groups, functions_stand_under_their_scope)
{
    write_file("a.folded",
               "main;llvm::InstCombinerImpl::visitAdd(llvm::BinaryOperator&) 900\nmain;malloc 800\n"
               "main;llvm::InstCombinerImpl::visitICmpInst(llvm::ICmpInst&) 700\n");
    tmux_start(80, 24, "benchtop a.folded");
    see("llvm::InstCombinerImpl::\n  visitAdd(\n  visitICmpInst(\nmalloc\n? help");
    press("Tab");
    see("▸ llvm::InstCombinerImpl:: (2)\nmalloc");
}

/* Of 100 tests, forty in ten groups regress, with names of 80 cells and more. */
Test(groups, at_80x24_twelve_rows_with_both_values_follow_three_lines_and_the_titles)
{
    const char *text = "order,test,value,unit\n";
    for (int order = 1; order <= 6; order++)
        for (int i = 0; i < 100; i++)
            text =
                arena_printf(&scratch,
                             "%s%d,%c_overhead_benchmark SubmitKernel in order with measure completion "
                             "and threads=%d,%d,ms\n",
                             text, order, 'a' + i / 4, 1 << i % 4, order < 6 || i >= 40 ? 100 : 900 - 10 * i);
    write_file("wide.csv", text);
    tmux_start(80, 24, "benchtop wide.csv");
    const char *screen = see("── a_overhead\n? help"), *titles = strstr(screen, "Previous");
    cr_expect_leq(count_parts(screen, "\n") - count_parts(titles, "\n"), 3, "%s", screen);
    cr_expect_geq(
        count_parts(arena_copy_part(&scratch, titles, (size_t)(strstr(titles, "──") - titles)), "100 ms"), 12,
        "%s", screen);
}

Test(groups, a_folded_group_shows_its_worst_row_however_it_is_sorted)
{
    open_report("--sort test");
    press("BTab");
    expect_part(line_with(see("▲ ▸ renderer"), "▸ renderer"), "+100%");
}

Test(groups, paging_shows_every_row_of_a_long_group)
{
    const char *text = "order,test,value\n";
    for (int i = 0; i < 80; i++)
        text = arena_printf(&scratch, "%s%d," PARSER "/case%02d,%d\n", text, 1 + i / 40, i % 40,
                            100 + i / 40 * (99 - i % 40));
    write_file("p.csv", text);
    tmux_start(80, 24, "benchtop p.csv --rule lnt");
    const char *first = see("case00\n? help");
    press("C-f");
    const char *second = see_no("case00");
    for (int i = 0; i < 25; i++) {
        const char *name = arena_printf(&scratch, "case%02d ", i);
        cr_expect(strstr(first, name) || strstr(second, name), "%s%s%s", name, first, second);
    }
}
