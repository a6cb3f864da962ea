#include "tests/support/layouts.h"

#include <math.h>
#include <stdio.h>

#include "tests/support/noise.h"
#include "tests/support/tsv.h"

enum { MODULES = 40, MODULE_SIZE = 50, FUNCTIONS = MODULES * MODULE_SIZE, TRACES = 100, BRANCH_SIZE = 5 };

void write_both_layouts(const char *arguments)
{
    output_of("benchtop layout %s -o best.order", arguments);
    output_of("benchtop layout %s --method llvm -o llvm.order", arguments);
}

struct layout_ratios score_both_layouts(const char *arguments)
{
    const struct tsv table =
        tsv_parse(output_of("benchtop layout %s --format tsv --evaluate llvm.order best.order", arguments));
    return (struct layout_ratios){tsv_number(&table, 1, "pages") / tsv_number(&table, 0, "pages"),
                                  tsv_number(&table, 1, "area") / tsv_number(&table, 0, "area")};
}

/* A module's local functions are spread over its branches. */
static bool is_local(struct simulated_program program, uint32_t function)
{
    return function % BRANCH_SIZE == 0 && function % MODULE_SIZE / BRANCH_SIZE < program.shared_local_names;
}

static const char *symbol_of_function(struct simulated_program program, uint32_t function)
{
    return is_local(program, function) ? arena_printf(&scratch, "local%u", function % MODULE_SIZE)
                                       : arena_printf(&scratch, "f%u", function);
}

static const char *name_of_function(struct simulated_program program, uint32_t function)
{
    const char *symbol = symbol_of_function(program, function);
    return is_local(program, function) ? arena_printf(&scratch, "m%u.c;%s", function / MODULE_SIZE, symbol)
                                       : symbol;
}

/* A run enters later modules less often, and a module's later branches less often. A branch is a few
 * functions that are called together. */
static void write_trace(FILE *file, struct simulated_program program, uint64_t *seed)
{
    fputs("1\n", file);
    for (uint32_t module = 0; module < MODULES; module++) {
        if (random_below(seed, module + 1) >= 5)
            continue;
        for (uint32_t branch = 0; branch < MODULE_SIZE / BRANCH_SIZE; branch++) {
            const uint32_t first = module * MODULE_SIZE + branch * BRANCH_SIZE;
            const bool is_taken = random_below(seed, branch + 1) < 2;
            for (uint32_t i = 0; is_taken && i < BRANCH_SIZE; i++)
                fprintf(file, "%s,", name_of_function(program, first + i));
        }
    }
    fputc('\n', file);
}

/* As in compiled C, numbers of counters are log-normal, and a counter stands for 44 bytes within a factor. */
void simulate_program(struct simulated_program program)
{
    uint64_t seed = program.seed;
    FILE *profile = fopen("program.proftext", "w"), *listing = fopen("program.nm", "w");
    cr_assert(profile && listing);
    fprintf(profile, ":ir\n:temporal_prof_traces\n%d\n%d\n", TRACES, TRACES);
    for (uint32_t t = 0; t < TRACES; t++)
        write_trace(profile, program, &seed);
    for (uint32_t i = 0; i < FUNCTIONS; i++) {
        const uint32_t counters = 1 + (uint32_t)exp(1.2 + 1.2 * random_normal(&seed)),
                       size = 8 + (uint32_t)(44 * counters * exp(0.5 * random_normal(&seed))),
                       written = program.hint == HINT_COUNTERS ? counters : 1;
        fprintf(listing, "%016x %016x %c %s\n", i << 16, size, is_local(program, i) ? 't' : 'T',
                symbol_of_function(program, i));
        if (program.hint == HINT_NO_RECORDS)
            continue;
        fprintf(profile, "%s\n1\n%u\n", name_of_function(program, i), written);
        for (uint32_t k = 0; k < written; k++)
            fputs("1\n", profile);
    }
    cr_assert(fclose(profile) == 0 && fclose(listing) == 0);
}
