/* A profile: counts or time by function, with its summary. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "src/base/arena.h"

enum profile_kind {
    PROFILE_FRONT_END, /* LLVM's instrumentation: these three have counters */
    PROFILE_IR,
    PROFILE_CS_IR,  /* CS: context-sensitive */
    PROFILE_SAMPLE, /* LLVM's samples: these two have bodies */
    PROFILE_CS_SAMPLE,
    PROFILE_STACKS,       /* call stacks with counts; see frame.h */
    PROFILE_INSTRUCTIONS, /* LNT's; see instructions.h */
    PROFILE_LINES,        /* callgrind's; see line_costs.h */
    PROFILE_KIND_COUNT,
};
extern const char *const profile_kind_names[PROFILE_KIND_COUNT];

enum heat { HEAT_HOT, HEAT_UNCLASSIFIED, HEAT_COLD, HEAT_COUNT };
extern const char *const heat_names[HEAT_COUNT];

struct function {
    const char *name; /* as written: mangled, and perhaps after its file's name */
    uint64_t hash;    /* of its control flow, if the profile `has_hashes` */

    /* Without callees: the sum of its counters or lines, its samples as a leaf, or in IR text its entries. */
    uint64_t count;
    double share;       /* of the whole profile; NAN if the function or the profile has no count */
    uint64_t hottest;   /* its largest single count */
    uint64_t entries;   /* how often it was called, if it `has_entries` */
    uint64_t inclusive; /* with its callees, if the profile `has_inclusive` */
    bool has_count, has_entries;
    enum heat heat;

    /* By the profile's kind; NULL in IR text. */
    union {
        const struct counters *counters;
        const struct sample_body *body;
        const struct instructions *instructions;
    };
};

/* The fewest counts that make up `millionths` of the total: their number, and the smallest of them. */
struct cutoff {
    uint32_t millionths;
    uint64_t min_count, counts;
};

/* LLVM's classes for the size of the hot code, as a number of counts. */
enum working_set {
    WORKING_SET_UNKNOWN,
    WORKING_SET_NORMAL,
    WORKING_SET_LARGE,
    WORKING_SET_HUGE,
    WORKING_SET_COUNT
};
extern const char *const working_set_names[WORKING_SET_COUNT]; /* NULL for unknown */

/* As LLVM defines it. A function count is a function's entry count, and its other counts are internal. */
struct profile_summary {
    uint64_t functions, counts, total_count, max_count, max_function_count, max_internal_count;
    VEC(struct cutoff) cutoffs; /* rising */
    bool is_partial;            /* the profile covers only part of the program */
    double partial_ratio;

    /* Derived from the members above: */
    bool has_thresholds;
    uint64_t hot_threshold, cold_threshold; /* the lowest hot count, and the highest cold count */
    uint64_t working_set_size;              /* how many counts are hot; may be scaled if `is_partial` */
    enum working_set working_set;
};

struct profile {
    enum profile_kind kind;
    const char *name; /* unique in its file: the name of its kind, or of its counter or metric */
    const char *unit; /* of profile_value(): "s" or "B", as in units.h; NULL for a plain count */
    bool is_exact;    /* everything was counted, so that there is no sampling error */

    /* The count that one sample adds. If that varies, the sum of the samples' squares over their sum, which
     * makes `count * sample_size` the variance of a count. 0 if the file does not say. */
    double sample_size;

    bool has_hashes, has_inclusive;
    bool names_files; /* a function may be called `file;name`, as in instrumented profiles */
    int32_t decimals; /* all counts, also of its summary, stacks and parts, are in units of 10^-decimals */
    bool has_stated_summary; /* IR text: the summary is the file's own, and the functions have only entries */
    VEC(struct function) functions; /* in any sequence; a name may recur with another hash */
    struct profile_summary summary;
    const struct frame *stacks; /* the root of its call tree; may be NULL */

    const struct line_costs *line_costs; /* NULL in other kinds than PROFILE_LINES */
    uint32_t event;                      /* which of those costs are this profile's */
};

/* One row of what a function is made of: a counter, a line, a callee, a caller or an instruction. */
struct part {
    const char *label;    /* "counter 3", "line 4.1", an address, or a heading such as "Callers" */
    const char *function; /* the function that the row names, as written; may be NULL */
    const char *text;     /* anything else, such as the instruction; may be NULL */
    uint64_t count;
    double share; /* of the function; NAN for none */
    bool has_count;
    uint32_t depth; /* the row belongs to the last earlier row that is less deep */
};

struct parts VEC_OF(struct part);

/* A count of the profile as a plain number, with the profile's decimals applied. */
double profile_value(const struct profile *profile, uint64_t count);

struct count_change {
    int32_t sign; /* 1 for growth, -1 or 0 */
    int32_t decimals;
    uint64_t size; /* in units of 10^-decimals */
};

/* The change from a count of the `earlier` profile to a count of the `later`. Exact if both counts fit in 64
 * bits in the finer of the profiles' units. */
struct count_change profile_count_change(const struct profile *earlier, uint64_t before,
                                         const struct profile *later, uint64_t after);

/* The unit of profile_value(); "" for a plain count. */
static inline const char *profile_unit(const struct profile *profile)
{
    return profile->unit ? profile->unit : "";
}

static inline bool profile_is_instrumented(const struct profile *profile)
{
    return profile->kind < PROFILE_SAMPLE;
}

static inline uint64_t saturated_sum(uint64_t a, uint64_t b)
{
    return a + b < a ? UINT64_MAX : a + b;
}
