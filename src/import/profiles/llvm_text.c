/* LLVM's instrumentation profiles as `llvm-profdata merge --text` writes them: one item a line. */
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "src/import/profiles/instrumentation.h"
#include "src/import/profiles/slice.h"

struct reader {
    const struct source *source;
    struct diag *diag;
    struct slice line; /* the next line to read; empty at the end of the text */
    struct instrumentation file;
    struct interner traced_names; /* numbers `file.traces.functions` */
};

enum notation { DECIMAL, ANY_BASE }; /* ANY_BASE allows the prefixes 0x, 0b, 0o and 0 */

static struct slice trimmed(struct slice slice)
{
    while (slice.start < slice.end && (*slice.start == ' ' || *slice.start == '\t'))
        slice.start++;
    while (slice.start < slice.end && (slice.end[-1] == ' ' || slice.end[-1] == '\t'))
        slice.end--;
    return slice;
}

/* The first line from `at` on that is neither blank nor a comment. */
static struct slice next_content_line(const char *at)
{
    for (;;) {
        while (*at == '\n' || *at == '\r')
            at++;
        const char *start = at;
        while (is_digit(*at)) /* most lines are short numbers, and not worth a call */
            at++;
        if (*at != '\n')
            at += strcspn(at, "\r\n");
        const struct slice line = trimmed((struct slice){start, at});
        if (!*start || (*start != '#' && slice_length(line)))
            return line;
    }
}

static void consume_line(struct reader *reader)
{
    reader->line = next_content_line(reader->line.end);
}

static bool fail_expected(const struct reader *reader, const char *what)
{
    const struct location at = source_locate(reader->source, reader->line.start);
    if (!slice_length(reader->line))
        return FAIL(reader->diag, at, "expected %s, but the file ends; was it cut off?", what);
    return FAIL(reader->diag, at, "expected %s, found \"%.*s\"", what,
                (int)MIN(slice_length(reader->line), 60), reader->line.start);
}

/* Moves past any 0x, 0b, 0o or 0, and returns the base that it names. */
static uint32_t consume_base_prefix(struct slice *slice)
{
    if (slice_length(*slice) < 2 || *slice->start != '0')
        return 10;
    const int mark = slice->start[1] | ' ';
    slice->start += mark == 'x' || mark == 'b' || mark == 'o' ? 2 : 1;
    return mark == 'x' ? 16 : mark == 'b' ? 2 : 8;
}

static bool parse_number(struct slice slice, enum notation notation, uint64_t *number)
{
    const uint32_t base = notation == ANY_BASE ? consume_base_prefix(&slice) : 10;
    uint64_t value = 0;
    for (const char *at = slice.start; at < slice.end; at++) {
        const uint32_t digit = is_digit(*at)    ? (uint32_t)(*at - '0')
                               : is_letter(*at) ? (uint32_t)((*at | ' ') - 'a' + 10)
                                                : base;
        if (digit >= base || __builtin_mul_overflow(value, base, &value) ||
            __builtin_add_overflow(value, digit, &value))
            return false;
    }
    *number = value;
    return slice_length(slice) > 0;
}

static bool is_at_number(const struct reader *reader)
{
    uint64_t unused;
    return parse_number(reader->line, DECIMAL, &unused);
}

static bool read_number_in_range(struct reader *reader, const char *what, enum notation notation,
                                 uint64_t min, uint64_t max, uint64_t *number)
{
    if (!parse_number(reader->line, notation, number) || *number < min || *number > max)
        return fail_expected(reader, what);
    consume_line(reader);
    return true;
}

static bool read_number(struct reader *reader, const char *what, enum notation notation, uint64_t *number)
{
    return read_number_in_range(reader, what, notation, 0, UINT64_MAX, number);
}

/* Reads how many items follow. Each item takes a line, so the rest of the file bounds the number. */
static bool read_length(struct reader *reader, const char *what, enum notation notation, uint64_t min,
                        uint64_t *length)
{
    const struct source *source = reader->source;
    const struct slice line = reader->line;
    if (!read_number_in_range(reader, what, notation, min, UINT64_MAX, length))
        return false;
    return *length <= slice_length((struct slice){line.end, source->text + source->length}) / 2 ||
           FAIL(reader->diag, source_locate(source, line.start),
                "%s is %" PRIu64 ", more than the rest of the file holds; was it cut off?", what, *length);
}

static uint32_t find_or_add_traced_function(struct reader *reader, struct slice name)
{
    struct instrumentation *file = &reader->file;
    const uint32_t index = intern_bytes(file->arena, &reader->traced_names, name.start, slice_length(name));
    const char *copy = reader->traced_names.keys.items[index].text;
    if (index == file->traces.functions.count)
        *PUSH(file->arena, &file->traces.functions) =
            (struct traced_function){copy, llvm_name_ref(copy), true};
    return index;
}

static bool read_trace(struct reader *reader, struct temporal_trace *trace)
{
    if (!read_number(reader, "the weight of a trace", ANY_BASE, &trace->weight))
        return false;
    const struct slice line = reader->line;
    if (!slice_length(line))
        return fail_expected(reader, "the functions of a trace");
    VEC(uint32_t) functions = {0};
    for (const char *at = line.start; at < line.end;) {
        const char *comma = memchr(at, ',', (size_t)(line.end - at));
        const struct slice name = trimmed((struct slice){at, comma ? comma : line.end});
        if (slice_length(name))
            *PUSH(reader->file.arena, &functions) = find_or_add_traced_function(reader, name);
        at = comma ? comma + 1 : line.end;
    }
    trace->functions = functions.items;
    trace->count = functions.count;
    consume_line(reader);
    return true;
}

static bool read_traces(struct reader *reader)
{
    struct temporal_traces *traces = &reader->file.traces;
    uint64_t count;
    if (!read_length(reader, "the number of traces", ANY_BASE, 0, &count) ||
        !read_number(reader, "the number of runs seen", ANY_BASE, &traces->runs_seen))
        return false;
    for (uint64_t i = 0; i < count; i++)
        if (!read_trace(reader, PUSH(reader->file.arena, &traces->traces)))
            return false;
    return true;
}

static const struct flag {
    const char *line;
    uint32_t sets, clears;
    bool (*read_rest)(struct reader *reader);
} flags[] = {
    {":ir", .sets = INSTRUMENTED_IR},
    {":fe", .sets = 0},
    {":csir", .sets = INSTRUMENTED_IR | INSTRUMENTED_CS},
    {":entry_first", .sets = INSTRUMENTED_ENTRY_FIRST},
    {":not_entry_first", .clears = INSTRUMENTED_ENTRY_FIRST},
    {":single_byte_coverage", .sets = INSTRUMENTED_COVERAGE},
    {":instrument_loop_entries", .sets = 0},
    {":temporal_prof_traces", .read_rest = read_traces},
};

static const struct flag *find_flag(struct slice line)
{
    const size_t length = slice_length(line);
    for (const struct flag *flag = flags; flag < flags + COUNT_OF(flags); flag++)
        if (strlen(flag->line) == length && !strncasecmp(line.start, flag->line, length))
            return flag;
    return NULL;
}

static bool read_flags(struct reader *reader)
{
    while (*reader->line.start == ':') {
        const struct flag *flag = find_flag(reader->line);
        if (!flag)
            return fail_expected(reader, "a flag such as :ir, :fe or :csir");
        reader->file.flags = (reader->file.flags | flag->sets) & ~flag->clears;
        consume_line(reader);
        if (flag->read_rest && !flag->read_rest(reader))
            return false;
    }
    return true;
}

static bool read_counts(struct reader *reader, struct counters *counters)
{
    uint64_t count;
    if (!read_length(reader, "the number of counters", DECIMAL, 1, &count))
        return false;
    uint64_t *counts = NEW(reader->file.arena, uint64_t, count);
    counters->counts = counts;
    counters->count = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        if (!read_number(reader, "a count (a whole number below 2^64)", DECIMAL, &counts[i]))
            return false;
    return true;
}

/* Reads "$N" and N bytes, if they come next. In a Swift symbol, no digit follows the leading dollar. */
static bool read_bitmap(struct reader *reader, struct counters *counters)
{
    const struct slice line = reader->line;
    if (*line.start != '$')
        return true;
    const struct slice rest = trimmed((struct slice){line.start + 1, line.end});
    if (!is_digit(*rest.start))
        return true;
    reader->line = rest;
    uint64_t size, byte;
    if (!read_length(reader, "the number of bitmap bytes", ANY_BASE, 0, &size))
        return false;
    uint8_t *bitmap = NEW(reader->file.arena, uint8_t, size);
    counters->bitmap = bitmap;
    counters->bitmap_size = (uint32_t)size;
    for (size_t i = 0; i < size; i++) {
        if (!read_number_in_range(reader, "a bitmap byte", ANY_BASE, 0, UINT8_MAX, &byte))
            return false;
        bitmap[i] = (uint8_t)byte;
    }
    return true;
}

/* Reads one line, "NAME:COUNT" or "SIZE:COUNT". */
static bool read_site_value(struct reader *reader, enum value_kind kind, struct site_value *value)
{
    const struct slice line = reader->line;
    const char *after = line.end; /* after the last colon, since names have colons too */
    while (after > line.start && after[-1] != ':')
        after--;
    const bool is_size = kind == VALUE_MEMORY_SIZE;
    if (after == line.start || !parse_number((struct slice){after, line.end}, DECIMAL, &value->count) ||
        (is_size && !parse_number((struct slice){line.start, after - 1}, DECIMAL, &value->value)))
        return fail_expected(reader, is_size ? "SIZE:COUNT" : "NAME:COUNT");
    if (!is_size && !starts_with(line.start, "** External Symbol **:")) {
        value->name = slice_copy(reader->file.arena, (struct slice){line.start, after - 1});
        value->value = llvm_name_ref(value->name);
    }
    consume_line(reader);
    return true;
}

/* Reads the sites of one kind: indirect calls, memory operations or vtable loads, each with its values. */
static bool read_value_sites(struct reader *reader, enum value_kind kind, struct value_sites *sites)
{
    uint64_t count;
    if (!read_length(reader, "the number of value sites", DECIMAL, 0, &count))
        return false;
    *sites = (struct value_sites){NEW(reader->file.arena, struct value_site, count), count};
    for (struct value_site *site = sites->items; site < sites->items + sites->count; site++) {
        if (!read_length(reader, "the number of a site's values", DECIMAL, 0, &count))
            return false;
        *site = (struct value_site){NEW(reader->file.arena, struct site_value, count), count};
        for (size_t i = 0; i < count; i++)
            if (!read_site_value(reader, kind, &site->values[i]))
                return false;
    }
    return true;
}

/* Reads a record's value profile, if any: the callees, sizes or vtables seen at each site in the function. */
static bool read_values_if_any(struct reader *reader, struct counters *counters)
{
    uint64_t kinds, kind;
    if (!is_at_number(reader))
        return true;
    if (!read_number_in_range(reader, "the next function, or 1 to 3 kinds of values, after the last counter",
                              DECIMAL, 1, VALUE_KIND_COUNT, &kinds))
        return false;
    counters->sites = NEW(reader->file.arena, struct value_sites, VALUE_KIND_COUNT);
    for (size_t i = 0; i < kinds; i++) {
        if (!parse_number(reader->line, DECIMAL, &kind) || kind >= VALUE_KIND_COUNT ||
            counters->sites[kind].count)
            return fail_expected(reader, "a kind of value (0, 1 or 2, each once)");
        consume_line(reader);
        if (!read_value_sites(reader, (enum value_kind)kind, &counters->sites[kind]))
            return false;
    }
    return true;
}

static bool read_record(struct reader *reader)
{
    if (*reader->line.start == ':' && find_flag(reader->line))
        return FAIL(reader->diag, source_locate(reader->source, reader->line.start),
                    "a second profile starts here; join profiles with `llvm-profdata merge`");
    const char *name = slice_copy(reader->file.arena, reader->line);
    struct counters *counters = NEW(reader->file.arena, struct counters, 1);
    uint64_t hash;
    consume_line(reader);
    if (!read_number(reader, "a function's hash", ANY_BASE, &hash) || !read_counts(reader, counters) ||
        !read_bitmap(reader, counters) || !read_values_if_any(reader, counters))
        return false;
    instrumentation_add(&reader->file, name, hash, counters);
    return true;
}

/* Accepts a known flag or a "# Func Hash:" comment. A front-end profile written by hand has neither; then its
 * first two records, or its only one, must parse, to tell it from a column of numbers under a heading. */
static bool recognise(const struct source *source)
{
    struct arena arena = {0};
    struct diag unused;
    struct reader reader = {source, &unused, next_content_line(source->text), .file.arena = &arena};
    for (; *reader.line.start == ':'; consume_line(&reader))
        if (find_flag(reader.line))
            return true;
    if (starts_with(next_line(reader.line.end), "# Func Hash:"))
        return true;
    const bool is_profile = !is_at_number(&reader) && read_record(&reader) && !is_at_number(&reader) &&
                            (!slice_length(reader.line) || read_record(&reader));
    arena_release(&arena);
    return is_profile;
}

static bool read_text(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct reader reader = {source, diag, next_content_line(source->text), .file.arena = sink->arena};
    if (!read_flags(&reader))
        return false;
    while (slice_length(reader.line))
        if (!read_record(&reader))
            return false;
    instrumentation_finish(&reader.file, source, sink);
    return true;
}

const struct format llvm_text_format = {
    .name = "llvm-text",
    .summary = "LLVM's instrumentation profile: llvm-profdata merge --text",
    .recognise = recognise,
    .read = read_text,
    .is_profile_file = true,
};
