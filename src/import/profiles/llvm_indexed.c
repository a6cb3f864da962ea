/* LLVM's instrumentation profiles as `llvm-profdata merge` writes them: a header, the table of functions, and
 * some sections after it. The stored summary leaves some records out, so it is not used. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "src/import/profiles/indexed_table.h"

static const char magic[] = "\xfflprofi\x81";

static bool read_leb128(const struct indexed_reader *reader, struct extent *in, const char *what,
                        uint64_t *number)
{
    *number = 0;
    for (uint64_t shift = 0, byte = 0x80; byte & 0x80 && shift < 64; shift += 7) {
        if (!extent_read_number(reader, in, what, 1, &byte))
            return false;
        *number |= (byte & 0x7f) << shift;
    }
    return true;
}

/* Adds the vtables' names to the symbols. They are separated by bytes of 1, and may be compressed. */
static bool read_vtable_names(struct indexed_reader *reader, struct extent *in)
{
    enum { MAX_COMPRESSION_RATIO = 1032 }; /* that deflate can reach */
    struct arena *arena = reader->file.arena;
    struct extent stored;
    uint64_t size, packed_size;
    if (!read_leb128(reader, in, "the size of the vtables' names", &size) ||
        !read_leb128(reader, in, "the size of the vtables' names", &packed_size) ||
        !extent_split(reader, in, "the vtables' names", packed_size ? packed_size : size, 1, &stored))
        return false;
    const bool is_possible = size <= MIN(MAX_INPUT_BYTES, (stored.end - stored.at) * MAX_COMPRESSION_RATIO);
    char *names = NEW(arena, char, is_possible ? size + 1 : 1);
    uLongf room = size;
    if (!packed_size)
        memcpy(names, reader->bytes + stored.at, size);
    else if (!is_possible ||
             uncompress((Bytef *)names, &room, reader->bytes + stored.at, packed_size) != Z_OK)
        return FAIL_AT(reader, stored.at, "the vtables' names do not decompress; the profile is damaged");
    for (const char *name; (name = strsep(&names, "\1")) && *name;)
        *PUSH(arena, &reader->symbols) = (struct symbol){llvm_name_ref(name), name};
    return true;
}

static bool read_vtables(struct indexed_reader *reader, struct extent *section)
{
    struct extent names;
    if (!extent_split_counted(reader, section, "the list of vtables", 1, &names) ||
        !extent_skip(reader, section, "the list of vtables", padding_after(names.end - names.at), 1))
        return false;
    return names.at == names.end || read_vtable_names(reader, &names);
}

static bool skip_binary_ids(struct indexed_reader *reader, struct extent *section)
{
    struct extent unused;
    return extent_split_counted(reader, section, "the binary ids", 1, &unused);
}

static bool skip_memory_profile(struct indexed_reader *reader, struct extent *section)
{
    return extent_skip(reader, section, "the memory profile", 1, WORD);
}

static uint32_t find_or_add_traced_function(struct indexed_reader *reader, uint64_t ref)
{
    struct instrumentation *file = &reader->file;
    const uint32_t index = intern_bytes(file->arena, &reader->traced_refs, &ref, sizeof ref);
    if (index == file->traces.functions.count)
        PUSH(file->arena, &file->traces.functions)->ref = ref;
    return index;
}

static bool read_traces(struct indexed_reader *reader, struct extent *section)
{
    struct temporal_traces *traces = &reader->file.traces;
    struct extent refs;
    uint64_t count, weight;
    if (!extent_read_number(reader, section, "the number of traces", WORD, &count) ||
        !extent_read_number(reader, section, "the number of runs seen", WORD, &traces->runs_seen))
        return false;
    for (uint64_t i = 0; i < count; i++) {
        if (!extent_read_number(reader, section, "a trace", WORD, &weight) ||
            !extent_split_counted(reader, section, "a trace", WORD, &refs))
            return false;
        const size_t length = (refs.end - refs.at) / WORD;
        uint32_t *functions = NEW(reader->file.arena, uint32_t, length);
        *PUSH(reader->file.arena, &traces->traces) = (struct temporal_trace){weight, functions, length};
        while (refs.at < refs.end)
            *functions++ = find_or_add_traced_function(reader, extent_next_number(reader, &refs, WORD));
    }
    return true;
}

/* The parts after the table of functions, in the sequence of their offsets in the header. */
static const struct section {
    const char *name;
    uint32_t since, flag; /* `since` is a version; with a flag, only a file that sets it has the section */
    bool (*read)(struct indexed_reader *reader, struct extent *section);
} sections[] = {
    {"the memory profile", WITH_MEMORY, INSTRUMENTED_MEMORY, skip_memory_profile},
    {"the binary ids", WITH_BINARY_IDS, 0, skip_binary_ids},
    {"the traces", WITH_TRACES, UINT32_C(1) << 31, read_traces},
    {"the list of vtables", WITH_VTABLES, 0, read_vtables},
};

/* Reads the next offset, which must be at least `min_offset`, and sets `rest` to the file from there on. */
static bool follow_offset(const struct indexed_reader *reader, struct extent *offsets, const char *what,
                          size_t min_offset, struct extent *rest)
{
    const size_t at = offsets->at, size = reader->source->length;
    const uint64_t offset = extent_next_number(reader, offsets, WORD);
    if (offset > size)
        return FAIL_AT(reader, at,
                       "%s should be at byte %" PRIu64
                       ", but the file ends at byte %zu; the profile is cut off "
                       "or damaged",
                       what, offset, size);
    if (offset < min_offset)
        return FAIL_AT(reader, at,
                       "%s cannot be at byte %" PRIu64 ", inside an earlier part; the profile is damaged",
                       what, offset);
    *rest = (struct extent){"the file", offset, size};
    return true;
}

static bool read_sections(struct indexed_reader *reader, struct extent offsets, size_t table_end)
{
    size_t end = table_end;
    for (const struct section *section = sections; offsets.at < offsets.end; section++) {
        struct extent rest;
        if ((reader->file.flags & section->flag) != section->flag) {
            offsets.at += WORD;
            continue;
        }
        if (!follow_offset(reader, &offsets, section->name, table_end, &rest) ||
            !section->read(reader, &rest))
            return false;
        end = MAX(end, rest.at);
    }
    return !starts_with(reader->source->text + end, magic) ||
           FAIL_AT(reader, end, "a second profile starts here; join profiles with `llvm-profdata merge`");
}

static bool skip_summary(const struct indexed_reader *reader, struct extent *in)
{
    uint64_t fields, cutoffs;
    return extent_read_number(reader, in, "the summary", WORD, &fields) &&
           extent_read_number(reader, in, "the summary", WORD, &cutoffs) &&
           extent_skip(reader, in, "the summary", fields, WORD) &&
           extent_skip(reader, in, "the detailed summary", cutoffs, sizeof(uint64_t[3]));
}

static bool recognise(const struct source *source)
{
    return source->length > 1 && !memcmp(source->text, magic, MIN(source->length, WORD));
}

/* Reads the version and flags, up to the first bucket. Sets `offsets` to those of the table and sections. */
static bool read_header(struct indexed_reader *reader, struct extent *in, struct extent *offsets)
{
    struct extent fixed;
    if (!extent_split(reader, in, "the header", 4, WORD, &fixed))
        return false;
    if (!recognise(reader->source))
        return FAIL_AT(reader, 0, "not how an indexed profile starts; leave out --from");
    fixed.at += WORD;
    reader->version = extent_next_number(reader, &fixed, HALF_WORD);
    reader->file.flags = (uint32_t)extent_next_number(reader, &fixed, HALF_WORD);
    if (reader->version < 1 || reader->version > MAX_VERSION)
        return FAIL_AT(reader, WORD,
                       "an indexed profile of version %" PRIu64
                       ", and benchtop reads 1 to %d; convert it with "
                       "`llvm-profdata merge --text -o profile.proftext %s`",
                       reader->version, MAX_VERSION, shell_quote(reader->file.arena, reader->source->path));
    fixed.at += WORD;
    if (extent_next_number(reader, &fixed, WORD))
        return FAIL_AT(reader, fixed.at - WORD, "names are not hashed with MD5; the profile is damaged");
    size_t count = 1;
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        count += reader->version >= sections[i].since;
    return extent_split(reader, in, "the header", count, WORD, offsets) &&
           (reader->version < WITH_SUMMARY ||
            (skip_summary(reader, in) &&
             (!(reader->file.flags & INSTRUMENTED_CS) || skip_summary(reader, in))));
}

static int compare_refs(const void *a, const void *b)
{
    return COMPARE(((const struct symbol *)a)->ref, ((const struct symbol *)b)->ref);
}

static const char *find_symbol_name(const struct indexed_reader *reader, uint64_t ref)
{
    const struct symbol wanted = {.ref = ref}, *found = NULL;
    if (reader->symbols.count)
        found = bsearch(&wanted, reader->symbols.items, reader->symbols.count, sizeof wanted, compare_refs);
    return found ? found->name : NULL;
}

static void name_values_and_traced_functions(struct indexed_reader *reader)
{
    struct temporal_traces *traces = &reader->file.traces;
    if (reader->sites_with_refs.count || traces->functions.count)
        sort_items(reader->symbols.items, reader->symbols.count, sizeof(struct symbol), compare_refs);
    for (size_t i = 0; i < reader->sites_with_refs.count; i++) {
        const struct value_site *site = reader->sites_with_refs.items[i];
        for (struct site_value *value = site->values; value < site->values + site->count; value++)
            value->name = find_symbol_name(reader, value->value);
    }
    for (size_t i = 0; i < traces->functions.count; i++) {
        struct traced_function *function = &traces->functions.items[i];
        const char *name = find_symbol_name(reader, function->ref);
        function->has_name = name != NULL;
        function->name =
            name ? name : arena_printf(reader->file.arena, "[unknown %016" PRIx64 "]", function->ref);
    }
}

static bool read_indexed(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct indexed_reader reader = {source, (const uint8_t *)source->text, diag, .file.arena = sink->arena};
    struct extent in = {"the file", 0, source->length}, offsets, table;
    if (!read_header(&reader, &in, &offsets) ||
        !follow_offset(&reader, &offsets, "the table of functions", in.at, &table))
        return false;
    struct extent items = {"the list of functions", in.at, table.at};
    if (!indexed_read_table(&reader, &table, &items) || !read_sections(&reader, offsets, table.at))
        return false;
    if (reader.file.flags & INSTRUMENTED_MEMORY)
        SINK_NOTICE(sink, WHOLE_FILE(source->path), "left out its memory profile");
    name_values_and_traced_functions(&reader);
    instrumentation_finish(&reader.file, source, sink);
    return true;
}

const struct format llvm_indexed_format = {
    .name = "llvm-indexed",
    .summary = "LLVM's indexed instrumentation profile: llvm-profdata merge",
    .kind = FORMAT_BINARY,
    .recognise = recognise,
    .read = read_indexed,
    .is_profile_file = true,
};
