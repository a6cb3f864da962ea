/* Vector types for inner loops. Each lane is summed on its own and the lanes in a fixed sequence, so every
 * processor gives the same bits. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Marks a function for which the loader chooses the widest instructions that the processor has. Clang
 * cannot call such a function from another file. */
#if defined __x86_64__ && defined __GLIBC__ && !defined __clang__
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

/* Precedes a loop whose iterations are independent but for OpenMP's `clauses`, so that GCC vectorises it.
 * Clang needs no hint, and warns where it cannot follow one. */
#ifdef __clang__
#define SIMD_LOOP(clauses)
#else
#define SIMD_PRAGMA(text) _Pragma(#text)
#define SIMD_LOOP(clauses) SIMD_PRAGMA(omp simd clauses)
#endif

/* A loop over `index`, from 0 to before `count`, whose iterations are independent. */
#define FOR_EACH_LANE(index, count) \
    SIMD_LOOP()                     \
    for (size_t index = 0; index < (count); index++) /* NOLINT(bugprone-macro-parentheses): a name */

/* For such loops: unlike fminf() and fmaxf(), each is one instruction. Neither number may be NAN. */
static inline float min_float(float a, float b)
{
    return a < b ? a : b;
}

static inline float max_float(float a, float b)
{
    return a > b ? a : b;
}

static inline float median_of_three(float a, float b, float c)
{
    return max_float(min_float(a, b), min_float(max_float(a, b), c));
}

enum { LANES = 8 };

/* Vectors of LANES numbers. They are aligned to only 8 bytes, as an arena's memory is. */
typedef int32_t lanes __attribute__((vector_size(LANES * sizeof(int32_t)), aligned(8)));
typedef float float_lanes __attribute__((vector_size(LANES * sizeof(float)), aligned(8)));

/* Adds up a vector's lanes. A macro, because how a vector is passed depends on the instruction set. */
#define SUM_OF_LANES(v) ((((v)[0] + (v)[4]) + ((v)[2] + (v)[6])) + (((v)[1] + (v)[5]) + ((v)[3] + (v)[7])))
