/* A function's machine code, with the share that one counter gives each instruction. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct instruction {
    uint64_t address;
    const char *text; /* as the disassembler wrote it, tabs and all */
};

struct instructions {
    const struct instruction *items; /* shared with the profiles of the other counters */
    const float *percentages;        /* of the function, for each item */
    size_t count;
};

/* That percentage of `total`, rounded to the nearest count and at most `total`. */
static inline uint64_t count_from_percentage(uint64_t total, double percentage)
{
    const double part = (double)total * percentage / 100 + 0.5;
    return part < (double)total ? (uint64_t)part : total;
}
