/* What the parts of the reader of indexed profiles share: its state, and reading that stays in bounds. */
#pragma once

#include "src/import/profiles/instrumentation.h"

enum { WORD = 8, HALF_WORD = 4 };

/* The versions that brought something new. */
enum {
    WITH_COUNTER_COUNT = 2,
    WITH_VALUES = 3,
    WITH_SUMMARY = 4,
    WITH_MEMORY = 8,
    WITH_BINARY_IDS = 9,
    WITH_TRACES = 10,
    WITH_BITMAPS = 11,
    WITH_VTABLES = 12,
    WITH_UNIFORMITY = 14, /* also packs the bitmaps */
    NEWEST_VERSION = 14,
};

/* What is still to be read of a part of the file, as offsets. Nothing is read except through one. */
struct extent {
    const char *name;
    size_t at, end;
};

struct symbol {
    uint64_t ref;
    const char *name;
};

struct indexed_reader {
    const struct source *source;
    const uint8_t *bytes;
    struct diag *diag;
    uint64_t version;
    struct instrumentation file;
    VEC(struct symbol) symbols;
    VEC(const struct site *) naming_sites; /* whose values are refs */
    struct interner traced_refs;
};

PRINTF_LIKE(3, 4)
void indexed_explain(const struct indexed_reader *reader, size_t offset, const char *format, ...);
#define FAIL_AT(...) (indexed_explain(__VA_ARGS__), diag_failure())

static inline bool extent_overrun(const struct indexed_reader *reader, const struct extent *in,
                                  const char *what)
{
    return FAIL_AT(reader, in->at, "no room for %s before %s ends at byte %zu; the profile is %s", what,
                   in->name, in->end, in->end == reader->source->length ? "cut off or damaged" : "damaged");
}

/* Splits off `count` items of `size` bytes. */
static inline bool extent_take(const struct indexed_reader *reader, struct extent *in, const char *what,
                               uint64_t count, size_t size, struct extent *part)
{
    size_t bytes;
    *part = (struct extent){what, in->at, in->at};
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > in->end - in->at)
        return extent_overrun(reader, in, what);
    part->end = in->at += bytes;
    return true;
}

static inline bool extent_skip(const struct indexed_reader *reader, struct extent *in, const char *what,
                               uint64_t count, size_t size)
{
    struct extent unused;
    return extent_take(reader, in, what, count, size, &unused);
}

/* For an extent that is known to hold it. */
static inline uint64_t extent_next(const struct indexed_reader *reader, struct extent *in, size_t size)
{
    in->at += size;
    return little_endian(reader->bytes + in->at - size, size);
}

static inline bool extent_number(const struct indexed_reader *reader, struct extent *in, const char *what,
                                 size_t size, uint64_t *number)
{
    const bool fits = size <= in->end - in->at;
    *number = fits ? extent_next(reader, in, size) : 0;
    return fits || extent_overrun(reader, in, what);
}

/* A word that counts items of `size` bytes, and those. */
static inline bool extent_take_counted(const struct indexed_reader *reader, struct extent *in,
                                       const char *what, size_t size, struct extent *part)
{
    uint64_t count;
    *part = (struct extent){0};
    return extent_number(reader, in, what, WORD, &count) && extent_take(reader, in, what, count, size, part);
}

static inline size_t padding_after(uint64_t size)
{
    return -size % WORD;
}

/* Reads the hash table, and the functions' records in `items`, to which it leads. */
bool indexed_read_table(struct indexed_reader *reader, struct extent *table, struct extent *items);
