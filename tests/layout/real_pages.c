/* Layouts that are made without sizes, and scored with sizes. The reference is `--method llvm`. */
#include "tests/support/layouts.h"
#include "tests/support/tsv.h"

SUITE(layout_real_pages);

enum { PROGRAMS = 3 };

/* The bounds are on means over some programs, as chance moves one ratio by some percent. These runs call
 * their most common functions first, which suits LLVM's order: on pages of 16K it keeps the smaller area. */
static void expect_no_worse_than_llvm(struct simulated_program program, const char *traces)
{
    struct {
        const char *page_size;
        bool bounds_area;
        struct layout_ratios mean;
    } cases[] = {{"4K", .bounds_area = true}, {"16K", .bounds_area = false}};
    for (program.seed = 1; program.seed <= PROGRAMS; program.seed++) {
        simulate_program(program);
        write_both_layouts(traces);
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            const struct layout_ratios ratios = score_both_layouts(
                arena_printf(&scratch, "%s --sizes program.nm --page-size %s", traces, cases[i].page_size));
            cases[i].mean.pages += ratios.pages / PROGRAMS;
            cases[i].mean.area += ratios.area / PROGRAMS;
        }
    }
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect(cases[i].mean.pages <= 1 && (!cases[i].bounds_area || cases[i].mean.area <= 1),
                  "%s: pages %.3f, area %.3f", cases[i].page_size, cases[i].mean.pages, cases[i].mean.area);
}

Test(layout_real_pages, the_default_is_no_worse_than_llvms_where_sizes_are_skewed)
{
    expect_no_worse_than_llvm((struct simulated_program){.hint = HINT_COUNTERS}, "program.proftext");
}

Test(layout_real_pages, nor_on_held_out_traces)
{
    expect_no_worse_than_llvm((struct simulated_program){.hint = HINT_COUNTERS},
                              "program.proftext --num-test-traces 20");
}

Test(layout_real_pages, nor_where_each_function_has_one_counter)
{
    expect_no_worse_than_llvm((struct simulated_program){.hint = HINT_ONE_COUNTER}, "program.proftext");
}

Test(layout_real_pages, nor_where_traces_have_no_records)
{
    expect_no_worse_than_llvm((struct simulated_program){.hint = HINT_NO_RECORDS}, "program.proftext");
}

Test(layout_real_pages, nor_where_many_local_functions_share_a_name)
{
    expect_no_worse_than_llvm((struct simulated_program){.shared_local_names = 6}, "program.proftext");
    expect_text(output_of("grep -v '^#' best.order | sort"), output_of("grep -v '^#' llvm.order | sort"));
}

Test(layout_real_pages, the_default_leads_at_32_functions_a_page_too)
{
    simulate_program((struct simulated_program){.seed = 5});
    write_both_layouts("program.proftext");
    cr_expect_lt(score_both_layouts("program.proftext").area, 1);
}

/* The light run calls f1 to f200 with one `init` in their midst. The heavy run calls f1 to f30 and the other
 * `init`: 32 functions of 128 bytes, as a linker keeps the two together. Those fit on one page. */
Test(layout_real_pages, a_rare_function_does_not_drag_a_common_one_of_its_name_among_rare_functions)
{
    write_file("t", arena_printf(&scratch, ":ir\n:temporal_prof_traces\n2\n2\n1\n%s99\n%s",
                                 output_of("seq -f f%%g 200 | sed 's/f100/&,a.c;init/' | paste -sd, -"),
                                 output_of("seq -f f%%g 30 | sed '$s/$/,b.c;init/' | paste -sd, -")));
    output_of("{ seq -f f%%g 200; echo init; echo init; } | sed 's/^/00000000 00000080 t /' >nm");
    output_of("benchtop layout t -o order");
    expect_text(columns_of("pages", "layout t --sizes nm --num-test-traces 1 --evaluate order"), "1");
}
