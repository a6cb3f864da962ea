/* The state of the reader of LLVM's indexed profiles, and reading that stays in bounds. */
#pragma once

#include "src/import/profiles/instrumentation.h"

enum { WORD = 8, HALF_WORD = 4 }; /* bytes */

/* The first version of the format that has each feature. */
enum {
    WITH_COUNTER_COUNT = 2,
    WITH_VALUES = 3,
    WITH_SUMMARY = 4,
    WITH_MEMORY = 8,
    WITH_BINARY_IDS = 9,
    WITH_TRACES = 10,
    WITH_BITMAPS = 11,
    WITH_VTABLES = 12,
    WITH_UNIFORMITY = 14, /* bits for GPU blocks that ran with all lanes active; also packs the bitmaps */
    MAX_VERSION = 14,
};

/* The unread rest of a part of the file, as offsets. Nothing is read except through an extent. The `name`
 * here, and `what` below, are for messages. */
struct extent {
    const char *name;
    size_t at, end;
};

struct symbol {
    uint64_t ref; /* llvm_name_ref() of the name */
    const char *name;
};

struct indexed_reader {
    const struct source *source;
    const uint8_t *bytes;
    struct diag *diag;
    uint64_t version;
    struct instrumentation file;
    VEC(struct symbol) symbols;                     /* the names of functions and vtables */
    VEC(const struct value_site *) sites_with_refs; /* their values are named once all symbols are known */
    struct interner traced_refs;                    /* numbers `file.traces.functions` */
};

/* Sets an error about the byte at `offset`, and yields false. */
#define FAIL_AT(reader, offset, ...)                                                              \
    FAIL((reader)->diag, WHOLE_FILE((reader)->source->path), "at byte %zu: %s", (size_t)(offset), \
         arena_printf((reader)->file.arena, __VA_ARGS__))

static inline bool fail_overrun(const struct indexed_reader *reader, const struct extent *in,
                                const char *what)
{
    return FAIL_AT(reader, in->at, "no room for %s before %s ends at byte %zu; the profile is %s", what,
                   in->name, in->end, in->end == reader->source->length ? "cut off or damaged" : "damaged");
}

/* Moves `in` past `count` items of `size` bytes, and sets `part` to those items. */
static inline bool extent_split(const struct indexed_reader *reader, struct extent *in, const char *what,
                                uint64_t count, size_t size, struct extent *part)
{
    size_t bytes;
    *part = (struct extent){what, in->at, in->at};
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > in->end - in->at)
        return fail_overrun(reader, in, what);
    part->end = in->at += bytes;
    return true;
}

static inline bool extent_skip(const struct indexed_reader *reader, struct extent *in, const char *what,
                               uint64_t count, size_t size)
{
    struct extent unused;
    return extent_split(reader, in, what, count, size, &unused);
}

/* Reads a number of `size` bytes without a check, from an extent that is known to hold it. */
static inline uint64_t extent_next_number(const struct indexed_reader *reader, struct extent *in, size_t size)
{
    in->at += size;
    return read_little_endian(reader->bytes + in->at - size, size);
}

static inline bool extent_read_number(const struct indexed_reader *reader, struct extent *in,
                                      const char *what, size_t size, uint64_t *number)
{
    const bool fits = size <= in->end - in->at;
    *number = fits ? extent_next_number(reader, in, size) : 0;
    return fits || fail_overrun(reader, in, what);
}

/* Like extent_split(), with the count read from a word ahead of the items. */
static inline bool extent_split_counted(const struct indexed_reader *reader, struct extent *in,
                                        const char *what, size_t size, struct extent *part)
{
    uint64_t count;
    *part = (struct extent){0};
    return extent_read_number(reader, in, what, WORD, &count) &&
           extent_split(reader, in, what, count, size, part);
}

static inline size_t padding_after(uint64_t size)
{
    return -size % WORD;
}
