/* What LLVM's instrumentation counted in one function. A ref is the hash of a name; see temporal_traces.h. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum value_kind { VALUE_CALL, VALUE_MEMORY_SIZE, VALUE_VTABLE, VALUE_KIND_COUNT }; /* as files number them */

/* A value that was seen at a site, and how often. */
struct site_value {
    uint64_t value;   /* a size in bytes, or the ref of a callee or vtable; 0 for one outside the program */
    const char *name; /* NULL for a size, and for a ref that the file does not name */
    uint64_t count;
};

/* A site: an indirect call, a memory operation or a load of a vtable, whose values were recorded. */
struct value_site {
    struct site_value *values;
    size_t count;
};

struct value_sites {
    struct value_site *items;
    size_t count;
};

/* `llvm-profdata merge --supplement-instr-with-sample` writes a marker instead of counts. */
enum marker { MARKER_NONE, MARKER_WARM, MARKER_HOT };

struct counters {
    const uint64_t *counts;
    const uint8_t *bitmap;       /* of MC/DC coverage: a bit for each combination of conditions */
    struct value_sites *sites;   /* by value_kind; NULL if the function has no sites */
    uint32_t count, bitmap_size; /* the lengths of `counts` and `bitmap` */
    enum marker marker;          /* with a marker, `count` is 0 */
};

static inline struct value_sites counters_sites(const struct counters *counters, enum value_kind kind)
{
    return counters->sites ? counters->sites[kind] : (struct value_sites){0};
}
