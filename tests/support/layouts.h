/* Compares the default layout with LLVM's on real pages, and simulates programs to compare them on. */
#pragma once

#include "tests/support/scratch.h"

/* The default method's costs, divided by those of `--method llvm`. */
struct layout_ratios {
    double pages, area;
};

/* Writes the files `best.order` and `llvm.order`. `arguments` are the profile and the flags of `layout`. */
void write_both_layouts(const char *arguments);

/* Scores those two files with these arguments of `layout`. */
struct layout_ratios score_both_layouts(const char *arguments);

enum size_hint { HINT_COUNTERS, HINT_ONE_COUNTER, HINT_NO_RECORDS };

struct simulated_program {
    uint64_t seed;
    enum size_hint hint;
    uint32_t shared_local_names; /* how many local functions have the same name in every module */
};

/* Writes `program.proftext`, with 100 traces, and `program.nm`. */
void simulate_program(struct simulated_program program);
