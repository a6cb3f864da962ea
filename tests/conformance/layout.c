/* Layouts against those that llvm-profdata 22 wrote. */
#include <stdio.h>

#include "tests/support/layouts.h"
#include "tests/support/tsv.h"

SUITE(layout_corpus);

#define LLVM "\"$CORPUS\"/llvm/"

enum { TRACES = 100, HELD_OUT = 20, SPLITS = TRACES / HELD_OUT };

/* Compares the two order files, except for the comment that each tool writes after the figures. */
static void expect_as_llvm(const char *arguments, const char *path)
{
    expect_text(output_of("benchtop layout --method llvm %s | grep -v '^# Method'", arguments),
                output_of("grep -v '^# Warning' %s", path));
}

Test(layout_corpus, the_order_and_the_area_are_llvms)
{
    expect_as_llvm(LLVM "public/show-order.proftext --num-test-traces 1",
                   LLVM "public/expected/show-order.order.txt");
    expect_as_llvm(LLVM "sqlite-temporal.profdata --num-test-traces 20",
                   LLVM "expected/sqlite-temporal.order-test20.llvm22.txt");
    expect_as_llvm(LLVM "sqlite-temporal.proftext.gz", LLVM "expected/sqlite-temporal.order-all.llvm22.txt");
}

/* Writes `split`, in which the block of traces from `first` on stands last. A trace takes three lines. */
static void move_block_last(int first)
{
    output_of("gzip -dc " LLVM "sqlite-temporal.proftext.gz | awk -v from=%d -v to=%d -v last=%d '"
              "NR > from && NR <= to { held = held $0 \"\\n\" } NR <= from || NR > to { print } "
              "NR == last { printf \"%%s\", held }' >split",
              7 + 3 * first, 7 + 3 * (first + HELD_OUT), 7 + 3 * TRACES);
}

/* The reference is `--method llvm`, which the test above checks against LLVM's order. */
static void expect_mean_ratio(const char *flags, double bound)
{
    double mean = 0;
    for (int i = 0; i < SPLITS; i++) {
        move_block_last(i * HELD_OUT);
        const char *command =
            arena_printf(&scratch, "benchtop layout split --num-test-traces %d %s", HELD_OUT, flags);
        output_of("%s --method llvm -o llvm", command);
        const struct tsv tsv = tsv_parse(output_of("%s --method best --format tsv --evaluate llvm", command));
        cr_expect_eq(tsv_number(&tsv, 1, "functions"), tsv_number(&tsv, 0, "functions"));
        mean += tsv_number(&tsv, 1, "llvm_area") / tsv_number(&tsv, 0, "llvm_area") / SPLITS;
    }
    printf("held-out area against LLVM's, with %s: %.3f\n", flags, mean);
    cr_expect_leq(mean, bound);
}

Test(layout_corpus, the_search_beats_llvm_on_five_splits)
{
    expect_mean_ratio("--effort normal", 0.93);
    expect_mean_ratio("--effort high", 0.90);
    expect_mean_ratio("--effort normal --sizes " LLVM "sqlite.nm.txt", 0.96);
}

Test(layout_corpus, and_on_real_pages)
{
    expect_mean_ratio("--effort high --sizes " LLVM "sqlite.nm.txt", 0.95);
}

/* The layouts are made without sizes. */
static void expect_no_worse_on_real_pages(const char *traces)
{
    static const char *const page_sizes[] = {"4K", "16K"};
    write_both_layouts(traces);
    for (size_t i = 0; i < COUNT_OF(page_sizes); i++) {
        const struct layout_ratios ratios = score_both_layouts(
            arena_printf(&scratch, "%s --sizes " LLVM "sqlite.nm.txt --page-size %s", traces, page_sizes[i]));
        cr_expect(ratios.pages <= 1 && ratios.area <= 1, "%s, %s: pages %.3f, area %.3f", traces,
                  page_sizes[i], ratios.pages, ratios.area);
    }
}

Test(layout_corpus, without_sizes_the_search_is_no_worse_than_llvm_on_real_pages)
{
    expect_no_worse_on_real_pages(LLVM "sqlite-temporal.profdata");
    expect_no_worse_on_real_pages(LLVM "sqlite-temporal.profdata --effort high");
    for (int i = 0; i < SPLITS; i++) {
        move_block_last(i * HELD_OUT);
        expect_no_worse_on_real_pages(arena_printf(&scratch, "split --num-test-traces %d", HELD_OUT));
    }
}

Test(layout_corpus, nor_is_it_without_counters)
{
    for (int i = 0; i < SPLITS; i++) {
        move_block_last(i * HELD_OUT);
        output_of("sed %dq split >bare", 7 + 3 * TRACES);
        expect_no_worse_on_real_pages(arena_printf(&scratch, "bare --num-test-traces %d", HELD_OUT));
    }
    expect_no_worse_on_real_pages("bare");
}
