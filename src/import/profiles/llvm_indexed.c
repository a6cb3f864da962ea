/* LLVM's instrumentation profiles as `llvm-profdata merge` writes them: a hash table of records, and some
 * sections after it. The summary that they store leaves records out, so we pass over it. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "src/import/profiles/instrumentation.h"

extern const struct format llvm_indexed_format;

static const char magic[] = "\xfflprofi\x81";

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
    NEWEST_VERSION = 13,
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

struct reader {
    const struct source *source;
    const uint8_t *bytes;
    struct diag *diag;
    uint64_t version;
    struct instrumentation file;
    VEC(struct symbol) symbols;
    VEC(const struct site *) naming_sites; /* whose values are refs */
    struct interner traced_refs;
};

PRINTF_LIKE(3, 4) static void explain(const struct reader *reader, size_t offset, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    diag_set(reader->diag, WHOLE_FILE(reader->source->path), "at byte %zu: %s", offset,
             arena_vprintf(reader->file.arena, format, args));
    va_end(args);
}
#define FAIL_AT(...) (explain(__VA_ARGS__), diag_failure())

static bool fail_overrun(const struct reader *reader, const struct extent *in, const char *what)
{
    return FAIL_AT(reader, in->at, "no room for %s before %s ends at byte %zu; the profile is %s", what,
                   in->name, in->end, in->end == reader->source->length ? "cut off or damaged" : "damaged");
}

/* Splits off `count` items of `size` bytes. */
static bool take(const struct reader *reader, struct extent *in, const char *what, uint64_t count,
                 size_t size, struct extent *part)
{
    size_t bytes;
    *part = (struct extent){what, in->at, in->at};
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > in->end - in->at)
        return fail_overrun(reader, in, what);
    part->end = in->at += bytes;
    return true;
}

static bool skip(const struct reader *reader, struct extent *in, const char *what, uint64_t count,
                 size_t size)
{
    struct extent unused;
    return take(reader, in, what, count, size, &unused);
}

/* For an extent that is known to hold it. */
static inline uint64_t next(const struct reader *reader, struct extent *in, size_t size)
{
    in->at += size;
    return little_endian(reader->bytes + in->at - size, size);
}

static inline bool read_number(const struct reader *reader, struct extent *in, const char *what, size_t size,
                               uint64_t *number)
{
    const bool fits = size <= in->end - in->at;
    *number = fits ? next(reader, in, size) : 0;
    return fits || fail_overrun(reader, in, what);
}

/* A word that counts items of `size` bytes, and those. */
static bool take_counted(const struct reader *reader, struct extent *in, const char *what, size_t size,
                         struct extent *part)
{
    uint64_t count;
    *part = (struct extent){0};
    return read_number(reader, in, what, WORD, &count) && take(reader, in, what, count, size, part);
}

static size_t padding_after(uint64_t size)
{
    return -size % WORD;
}

static bool read_counts(const struct reader *reader, struct extent *data, struct counters *counters)
{
    struct extent words;
    if (reader->version >= WITH_COUNTER_COUNT
            ? !take_counted(reader, data, "a function's counters", WORD, &words)
            : !take(reader, data, "a function's counters", (data->end - data->at) / WORD, WORD, &words))
        return false;
    counters->count = (uint32_t)((words.end - words.at) / WORD);
    if (!counters->count)
        return FAIL_AT(reader, words.at, "a function without counters; the profile is damaged");
    uint64_t *counts = NEW(reader->file.arena, uint64_t, counters->count);
    counters->counts = counts;
    while (words.at < words.end)
        *counts++ = next(reader, &words, WORD);
    return true;
}

static bool read_bitmap(const struct reader *reader, struct extent *data, struct counters *counters)
{
    struct extent words; /* one for each byte */
    if (!take_counted(reader, data, "a function's bitmap", WORD, &words))
        return false;
    counters->bitmap_size = (uint32_t)((words.end - words.at) / WORD);
    uint8_t *bitmap = counters->bitmap_size ? NEW(reader->file.arena, uint8_t, counters->bitmap_size) : NULL;
    counters->bitmap = bitmap;
    for (size_t i = 0; i < counters->bitmap_size; i++)
        bitmap[i] = (uint8_t)next(reader, &words, WORD);
    return true;
}

static bool read_sites(struct reader *reader, struct extent *block, enum value_kind kind, struct sites *sites)
{
    struct arena *arena = reader->file.arena;
    struct extent lengths, pairs;
    uint64_t count;
    if (!read_number(reader, block, "the number of value sites", HALF_WORD, &count) ||
        !take(reader, block, "the value sites", count + padding_after(count), 1, &lengths))
        return false;
    *sites = (struct sites){NEW(arena, struct site, count), count};
    for (struct site *site = sites->items; site < sites->items + count; site++) {
        site->count = next(reader, &lengths, 1);
        if (!take(reader, block, "a site's values", 2 * site->count, WORD, &pairs))
            return false;
        site->values = NEW(arena, struct site_value, site->count);
        for (size_t i = 0; i < site->count; i++) {
            site->values[i].value = next(reader, &pairs, WORD);
            site->values[i].count = next(reader, &pairs, WORD);
        }
        if (site->count && kind != VALUE_MEMORY_SIZE)
            *PUSH(arena, &reader->naming_sites) = site;
    }
    return true;
}

static bool read_values(struct reader *reader, struct extent *data, struct counters *counters)
{
    struct extent block;
    uint64_t size, kinds, kind; /* the size counts itself */
    if (!read_number(reader, data, "a function's values", HALF_WORD, &size) ||
        !take(reader, data, "a function's block of values", size - HALF_WORD, 1, &block) ||
        !read_number(reader, &block, "the number of kinds of values", HALF_WORD, &kinds))
        return false;
    counters->sites = kinds ? NEW(reader->file.arena, struct sites, VALUE_KIND_COUNT) : NULL;
    for (uint64_t i = 0; i < kinds; i++) {
        if (!read_number(reader, &block, "a kind of value", HALF_WORD, &kind))
            return false;
        if (kind >= VALUE_KIND_COUNT || counters->sites[kind].count)
            return FAIL_AT(reader, block.at - HALF_WORD,
                           "expected a kind of value (0, 1 or 2, each once), found %" PRIu64, kind);
        if (!read_sites(reader, &block, (enum value_kind)kind, &counters->sites[kind]))
            return false;
    }
    return block.at == block.end ||
           FAIL_AT(reader, block.at,
                   "a function's values end before their block does; the profile is damaged");
}

static bool read_record(struct reader *reader, struct extent *data, const char *name)
{
    struct counters *counters = NEW(reader->file.arena, struct counters, 1);
    uint64_t hash;
    if (!read_number(reader, data, "a function's hash", WORD, &hash) ||
        !read_counts(reader, data, counters) ||
        (reader->version >= WITH_BITMAPS && !read_bitmap(reader, data, counters)) ||
        (reader->version >= WITH_VALUES && !read_values(reader, data, counters)))
        return false;
    instrumentation_add(&reader->file, name, hash, counters);
    return true;
}

/* A name, and a record for each of its hashes. */
static bool read_item(struct reader *reader, struct extent *items)
{
    struct extent head, text, data;
    if (!take(reader, items, "a function", 3, WORD, &head))
        return false;
    const uint64_t ref = next(reader, &head, WORD);
    if (!take(reader, items, "a function's name", next(reader, &head, WORD), 1, &text) ||
        !take(reader, items, "a function's data", next(reader, &head, WORD), 1, &data))
        return false;
    const char *name =
        arena_copy_part(reader->file.arena, reader->source->text + text.at, text.end - text.at);
    if (strlen(name) != text.end - text.at)
        return FAIL_AT(reader, text.at, "a function's name holds a NUL; the profile is damaged");
    *PUSH(reader->file.arena, &reader->symbols) = (struct symbol){ref, name};
    do
        if (!read_record(reader, &data, name))
            return false;
    while (data.at < data.end);
    return true;
}

/* Buckets lie one after another. Insisting on that rules out loops, and reading anything twice. */
static bool read_buckets(struct reader *reader, struct extent offsets, struct extent *items)
{
    while (offsets.at < offsets.end) {
        const uint64_t offset = next(reader, &offsets, WORD);
        uint64_t count;
        if (!offset)
            continue;
        if (offset != items->at)
            return FAIL_AT(reader, offsets.at - WORD,
                           "a bucket is said to be at byte %" PRIu64 ", not %zu; the profile is damaged",
                           offset, items->at);
        if (!read_number(reader, items, "a bucket", sizeof(uint16_t), &count))
            return false;
        for (uint64_t i = 0; i < count; i++)
            if (!read_item(reader, items))
                return false;
    }
    return true;
}

static bool read_table(struct reader *reader, struct extent *table, struct extent *items)
{
    const size_t start = table->at;
    struct extent offsets;
    uint64_t buckets, names;
    if (!read_number(reader, table, "the table of functions", WORD, &buckets) ||
        !read_number(reader, table, "the table of functions", WORD, &names) ||
        !take(reader, table, "the table of functions", buckets, WORD, &offsets) ||
        !read_buckets(reader, offsets, items))
        return false;
    if (names != reader->symbols.count)
        return FAIL_AT(reader, start + WORD,
                       "the table lists %" PRIu64 " names but leads to %zu; the profile is damaged", names,
                       reader->symbols.count);
    return items->end - items->at < WORD ||
           FAIL_AT(reader, items->at, "the table does not lead to what stands here; the profile is damaged");
}

static bool read_leb128(const struct reader *reader, struct extent *in, const char *what, uint64_t *number)
{
    *number = 0;
    for (uint64_t shift = 0, byte = 0x80; byte & 0x80 && shift < 64; shift += 7) {
        if (!read_number(reader, in, what, 1, &byte))
            return false;
        *number |= (byte & 0x7f) << shift;
    }
    return true;
}

/* Names with a byte of 1 between them, perhaps compressed. */
static bool read_vtable_names(struct reader *reader, struct extent *in)
{
    enum { BEST_COMPRESSION = 1032 }; /* that deflate can reach */
    struct arena *arena = reader->file.arena;
    struct extent stored;
    uint64_t size, packed_size;
    if (!read_leb128(reader, in, "the size of the vtables' names", &size) ||
        !read_leb128(reader, in, "the size of the vtables' names", &packed_size) ||
        !take(reader, in, "the vtables' names", packed_size ? packed_size : size, 1, &stored))
        return false;
    const bool is_possible = size <= LESSER(FILE_LIMIT, (stored.end - stored.at) * BEST_COMPRESSION);
    char *names = NEW(arena, char, is_possible ? size + 1 : 1);
    uLongf room = size;
    if (!packed_size)
        memcpy(names, reader->bytes + stored.at, size);
    else if (!is_possible ||
             uncompress((Bytef *)names, &room, reader->bytes + stored.at, packed_size) != Z_OK)
        return FAIL_AT(reader, stored.at, "the vtables' names do not decompress; the profile is damaged");
    for (const char *name; (name = strsep(&names, "\1")) && *name;)
        *PUSH(arena, &reader->symbols) = (struct symbol){ref_of(name), name};
    return true;
}

static bool read_vtables(struct reader *reader, struct extent *section)
{
    struct extent names;
    if (!take_counted(reader, section, "the list of vtables", 1, &names) ||
        !skip(reader, section, "the list of vtables", padding_after(names.end - names.at), 1))
        return false;
    return names.at == names.end || read_vtable_names(reader, &names);
}

static bool skip_binary_ids(struct reader *reader, struct extent *section)
{
    struct extent unused;
    return take_counted(reader, section, "the binary ids", 1, &unused);
}

static bool skip_memory_profile(struct reader *reader, struct extent *section)
{
    return skip(reader, section, "the memory profile", 1, WORD);
}

static uint32_t traced_index(struct reader *reader, uint64_t ref)
{
    struct instrumentation *file = &reader->file;
    const uint32_t index = intern_bytes(file->arena, &reader->traced_refs, &ref, sizeof ref);
    if (index == file->traces.functions.count)
        PUSH(file->arena, &file->traces.functions)->ref = ref;
    return index;
}

static bool read_traces(struct reader *reader, struct extent *section)
{
    struct temporal_traces *traces = &reader->file.traces;
    struct extent refs;
    uint64_t count, weight;
    if (!read_number(reader, section, "the number of traces", WORD, &count) ||
        !read_number(reader, section, "the number of runs seen", WORD, &traces->runs_seen))
        return false;
    for (uint64_t i = 0; i < count; i++) {
        if (!read_number(reader, section, "a trace", WORD, &weight) ||
            !take_counted(reader, section, "a trace", WORD, &refs))
            return false;
        const size_t length = (refs.end - refs.at) / WORD;
        uint32_t *functions = NEW(reader->file.arena, uint32_t, length);
        *PUSH(reader->file.arena, &traces->traces) = (struct temporal_trace){weight, functions, length};
        while (refs.at < refs.end)
            *functions++ = traced_index(reader, next(reader, &refs, WORD));
    }
    return true;
}

/* In the sequence of their offsets in the header, which follow that of the table. */
static const struct section {
    const char *name;
    uint32_t since, flag; /* with a flag, only a file that sets it has the section */
    bool (*read)(struct reader *reader, struct extent *section);
} sections[] = {
    {"the memory profile", WITH_MEMORY, INSTRUMENTED_MEMORY, skip_memory_profile},
    {"the binary ids", WITH_BINARY_IDS, 0, skip_binary_ids},
    {"the traces", WITH_TRACES, UINT32_C(1) << 31, read_traces},
    {"the list of vtables", WITH_VTABLES, 0, read_vtables},
};

/* Reads an offset, and gives the file from there on. It must not lead back before `least`. */
static bool follow(const struct reader *reader, struct extent *offsets, const char *what, size_t least,
                   struct extent *rest)
{
    const size_t at = offsets->at, size = reader->source->length;
    const uint64_t offset = next(reader, offsets, WORD);
    if (offset > size)
        return FAIL_AT(reader, at,
                       "%s should be at byte %" PRIu64
                       ", but the file ends at byte %zu; the profile is cut off "
                       "or damaged",
                       what, offset, size);
    if (offset < least)
        return FAIL_AT(reader, at,
                       "%s cannot be at byte %" PRIu64 ", inside an earlier part; the profile is damaged",
                       what, offset);
    *rest = (struct extent){"the file", offset, size};
    return true;
}

static bool read_sections(struct reader *reader, struct extent offsets, size_t table_end)
{
    size_t end = table_end;
    for (const struct section *section = sections; offsets.at < offsets.end; section++) {
        struct extent rest;
        if ((reader->file.flags & section->flag) != section->flag) {
            offsets.at += WORD;
            continue;
        }
        if (!follow(reader, &offsets, section->name, table_end, &rest) || !section->read(reader, &rest))
            return false;
        end = GREATER(end, rest.at);
    }
    return !starts_with(reader->source->text + end, magic) ||
           FAIL_AT(reader, end, "a second profile starts here; join profiles with `llvm-profdata merge`");
}

static bool skip_summary(const struct reader *reader, struct extent *in)
{
    uint64_t fields, cutoffs;
    return read_number(reader, in, "the summary", WORD, &fields) &&
           read_number(reader, in, "the summary", WORD, &cutoffs) &&
           skip(reader, in, "the summary", fields, WORD) &&
           skip(reader, in, "the detailed summary", cutoffs, sizeof(uint64_t[3]));
}

static bool recognise(const struct source *source)
{
    return source->length > 1 && !memcmp(source->text, magic, LESSER(source->length, WORD));
}

/* Leaves `in` at the first bucket. */
static bool read_header(struct reader *reader, struct extent *in, struct extent *offsets)
{
    struct extent fixed;
    if (!take(reader, in, "the header", 4, WORD, &fixed))
        return false;
    if (!recognise(reader->source))
        return FAIL_AT(reader, 0, "not how an indexed profile starts; leave out --from");
    fixed.at += WORD;
    reader->version = next(reader, &fixed, HALF_WORD);
    reader->file.flags = (uint32_t)next(reader, &fixed, HALF_WORD);
    if (reader->version < 1 || reader->version > NEWEST_VERSION)
        return FAIL_AT(
            reader, WORD,
            "an indexed profile of version %" PRIu64 ", and benchtop reads 1 to %d; convert it with "
            "`llvm-profdata merge --text -o profile.proftext %s`",
            reader->version, NEWEST_VERSION, shell_quote(reader->file.arena, reader->source->path));
    fixed.at += WORD;
    if (next(reader, &fixed, WORD))
        return FAIL_AT(reader, fixed.at - WORD, "names are not hashed with MD5; the profile is damaged");
    size_t count = 1;
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        count += reader->version >= sections[i].since;
    return take(reader, in, "the header", count, WORD, offsets) &&
           (reader->version < WITH_SUMMARY ||
            (skip_summary(reader, in) &&
             (!(reader->file.flags & INSTRUMENTED_CS) || skip_summary(reader, in))));
}

static int compare_symbols(const void *a, const void *b)
{
    return COMPARE(((const struct symbol *)a)->ref, ((const struct symbol *)b)->ref);
}

static const char *name_of(const struct reader *reader, uint64_t ref)
{
    const struct symbol wanted = {.ref = ref}, *found = NULL;
    if (reader->symbols.count)
        found =
            bsearch(&wanted, reader->symbols.items, reader->symbols.count, sizeof wanted, compare_symbols);
    return found ? found->name : NULL;
}

static void resolve_names(struct reader *reader)
{
    struct temporal_traces *traces = &reader->file.traces;
    if (reader->naming_sites.count || traces->functions.count)
        sort_items(reader->symbols.items, reader->symbols.count, sizeof(struct symbol), compare_symbols);
    for (size_t i = 0; i < reader->naming_sites.count; i++) {
        const struct site *site = reader->naming_sites.items[i];
        for (struct site_value *value = site->values; value < site->values + site->count; value++)
            value->name = name_of(reader, value->value);
    }
    for (size_t i = 0; i < traces->functions.count; i++) {
        struct traced_function *function = &traces->functions.items[i];
        const char *name = name_of(reader, function->ref);
        function->has_name = name != NULL;
        function->name =
            name ? name : arena_printf(reader->file.arena, "[unknown %016" PRIx64 "]", function->ref);
    }
}

static bool read_indexed(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct reader reader = {source, (const uint8_t *)source->text, diag, .file.arena = sink->arena};
    struct extent in = {"the file", 0, source->length}, offsets, table;
    if (!read_header(&reader, &in, &offsets) ||
        !follow(&reader, &offsets, "the table of functions", in.at, &table))
        return false;
    struct extent items = {"the list of functions", in.at, table.at};
    if (!read_table(&reader, &table, &items) || !read_sections(&reader, offsets, table.at))
        return false;
    if (reader.file.flags & INSTRUMENTED_MEMORY)
        sink_notice(sink, WHOLE_FILE(source->path), "left out its memory profile");
    resolve_names(&reader);
    instrumentation_attach(&reader.file, source, sink, &llvm_indexed_format);
    return true;
}

const struct format llvm_indexed_format = {
    .name = "llvm-indexed",
    .summary = "LLVM's indexed instrumentation profile: llvm-profdata merge",
    .kind = FORMAT_BINARY,
    .recognise = recognise,
    .read = read_indexed,
    .is_recording = true,
};
