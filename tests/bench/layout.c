/* `layout` against LLVM's own tool, on real traces and on those of a large simulated program. */
#include <stdio.h>

#include "tests/bench/measure.h"
#include "tests/support/layouts.h"
#include "tests/support/tsv.h"

enum { FUNCTIONS = 50000, COMMON = 2000, TRACES = 100, VISITED_PERCENT = 20, CALLED_PERCENT = 70 };

BENCH(layout);

struct module {
    uint32_t first, count;
};

static void write_trace(FILE *file, struct module *modules, uint32_t count, uint64_t *seed)
{
    fputs("1\nf0", file);
    for (uint32_t i = 1; i < COMMON; i++)
        fprintf(file, ",f%u", i);
    for (uint32_t m = 0; m < count * VISITED_PERCENT / 100; m++) {
        struct module *drawn = &modules[m + random_below(seed, count - m)];
        const struct module module = *drawn;
        *drawn = modules[m];
        modules[m] = module;
        for (uint32_t i = 0; i < module.count; i++)
            if (random_below(seed, 100) < CALLED_PERCENT)
                fprintf(file, ",f%u", module.first + i);
    }
    fputc('\n', file);
}

/* Every run has the same start, and then calls most of some random modules of 20 to 280 functions. */
static void simulate_traces(const char *path)
{
    VEC(struct module) modules = {0};
    uint64_t seed = 1;
    for (uint32_t first = COMMON, count; first < FUNCTIONS; first += count) {
        count = 20 + random_below(&seed, 261);
        *PUSH(&scratch, &modules) = (struct module){first, MIN(count, FUNCTIONS - first)};
    }
    FILE *file = fopen(path, "w");
    cr_assert(file);
    fprintf(file, ":ir\n:temporal_prof_traces\n%d\n%d\n", TRACES, TRACES);
    for (uint32_t t = 0; t < TRACES; t++)
        write_trace(file, modules.items, (uint32_t)modules.count, &seed);
    for (uint32_t i = 0; i < FUNCTIONS; i++)
        fprintf(file, "f%u\n1\n1\n1\n\n", i);
    cr_assert_eq(fclose(file), 0);
}

static void compare_with_llvm(const char *label, const char *path)
{
    const char *ours = arena_printf(&scratch, "benchtop layout %s --num-test-traces 20", path),
               *theirs =
                   arena_printf(&scratch, "llvm-profdata-22 order %s --num-test-traces=20 -o theirs", path);
    static const char *const methods[] = {"llvm", "best"};
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        const struct cost_pair costs =
            compare_costs(arena_printf(&scratch, "%s --method %s", ours, methods[i]), theirs);
        const char *what = arena_printf(&scratch, "layout, %s, method %s", label, methods[i]);
        print_ratio(arena_printf(&scratch, "%s: time, against LLVM", what), costs.ours.seconds,
                    costs.reference.seconds, "s");
        print_ratio(arena_printf(&scratch, "%s: memory, against LLVM", what), costs.ours.mebibytes,
                    costs.reference.mebibytes, "MiB");
    }
    output_of("%s --method first-seen -o first-seen", ours);
    const struct tsv table =
        tsv_parse(output_of("%s --method best --format tsv --evaluate theirs first-seen", ours));
    static const char *const others[] = {"LLVM", "first-seen"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        print_ratio(arena_printf(&scratch, "layout, %s, method best: area, against %s", label, others[i]),
                    tsv_number(&table, 2, "llvm_area"), tsv_number(&table, i, "llvm_area"), "pages");
}

Test(layout, real_traces)
{
    if (shell("test -d \"$CORPUS\" && command -v llvm-profdata-22").status)
        cr_skip_test("needs the corpus and llvm-profdata-22");
    compare_with_llvm("SQLite", "\"$CORPUS\"/llvm/sqlite-temporal.profdata");
}

static void print_real_pages(const char *label, const char *traces)
{
    static const char *const page_sizes[] = {"4K", "16K"};
    for (size_t i = 0; i < COUNT_OF(page_sizes); i++) {
        const struct layout_ratios ratios = score_both_layouts(arena_printf(
            &scratch, "%s --sizes \"$CORPUS\"/llvm/sqlite.nm.txt --page-size %s", traces, page_sizes[i]));
        printf("layout, SQLite, %s, %s: pages %.3f and area %.3f of LLVM's\n", label, page_sizes[i],
               ratios.pages, ratios.area);
    }
}

/* `bare` has the traces, at three lines each after seven of heading, and no records. */
Test(layout, real_pages)
{
    static const struct {
        const char *label, *traces;
    } variants[] = {
        {"default", "whole --num-test-traces 20"},
        {"no counters", "bare --num-test-traces 20"},
        {"none held out", "whole"},
    };
    if (shell("test -d \"$CORPUS\"").status)
        cr_skip_test("needs the corpus");
    output_of("gzip -dc \"$CORPUS\"/llvm/sqlite-temporal.proftext.gz >whole && sed %dq whole >bare",
              7 + 3 * TRACES);
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        write_both_layouts(variants[i].traces);
        print_real_pages(variants[i].label, variants[i].traces);
    }
}

Test(layout, many_functions)
{
    if (shell("command -v llvm-profdata-22").status)
        cr_skip_test("needs llvm-profdata-22");
    simulate_traces("large.proftext");
    output_of("llvm-profdata-22 merge -o large.profdata large.proftext");
    compare_with_llvm("50,000", "large.profdata");
}
