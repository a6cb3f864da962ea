/* The default layout against LLVM's on real pages, and simulated programs to try that on. */
#pragma once

#include "tests/support/scratch.h"

/* Of the default method to `--method llvm`. */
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
    uint32_t namesakes; /* names that each module has a local function of */
};

/* Writes `program.proftext`, with 100 traces, and `program.nm`. */
void simulate_program(struct simulated_program program);
