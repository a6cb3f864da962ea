#include "src/layout/sizes.h"

#include <stdlib.h>
#include <string.h>

#include "src/base/demangle.h"

enum {
    ALIGNMENT_BYTES = 16, /* of functions, as compilers align them for x86-64 */
    MAX_CODE_BYTES = 1 << 30,
    MIN_DECIMAL_NUMBERS = 20, /* so many hexadecimal numbers that do not end in 0 would hold a letter */
};

struct listing {
    struct arena *arena;
    struct program *program;
    const struct source *source;
    struct interner globals; /* the global symbols so far */
    size_t unround_count;    /* numbers that do not end in 0 */
    uint64_t total_bytes;
    bool has_letters; /* in any number, which is then surely hexadecimal */
};

/* Reads a hexadecimal number, moves past it, and updates `unround_count` and `has_letters`. False if there is
 * none. nm pads numbers, which tells them from the type letters a to f. */
static bool read_hex_column(struct listing *listing, const char **at, uint64_t *number)
{
    const size_t length = strspn(*at, HEX_DIGITS "ABCDEF");
    if (length < 2 || !(*at)[length] || !strchr(" \t", (*at)[length]))
        return false;
    *number = strtoull(*at, NULL, 16);
    listing->unround_count += (*at)[length - 1] != '0';
    listing->has_letters |= strspn(*at, DIGITS) < length;
    *at += length + strspn(*at + length, " \t");
    return true;
}

/* Skips the "file:" that `nm -A` puts before each address. */
static const char *skip_file_name(const char *line)
{
    const char *start = line;
    for (const char *at = line; *at && !strchr(BLANKS, *at); at++)
        start = *at == ':' ? at + 1 : start;
    return start + strspn(start, " \t");
}

/* Adds the aligned size to the symbol's. Of several definitions of a global, the linker keeps the first. */
static void add_symbol(struct listing *listing, const char *name, uint32_t size, bool is_global)
{
    struct program *program = listing->program;
    const size_t known = listing->globals.keys.count;
    if (is_global && intern(listing->arena, &listing->globals, name) < known)
        return;
    const uint32_t number = intern(listing->arena, &program->symbols, name);
    if (number == program->symbol_sizes.count)
        PUSH(listing->arena, &program->symbol_sizes);
    program->symbol_sizes.items[number] += (size + ALIGNMENT_BYTES - 1) / ALIGNMENT_BYTES * ALIGNMENT_BYTES;
}

/* Adds the function on a line "ADDRESS SIZE TYPE NAME". Skips other symbols and lines; false on an error. */
static bool read_line(struct listing *listing, const char *line, struct diag *diag)
{
    const char *at = skip_file_name(line + strspn(line, " \t"));
    uint64_t address, size = 0;
    if (!read_hex_column(listing, &at, &address) || !read_hex_column(listing, &at, &size))
        return true;
    const bool has_type = !strchr(BLANKS, *at) && strchr(BLANKS, at[1]);
    if (has_type && (!size || !strchr("tTWi", *at))) /* no code; such symbols may lack a name */
        return true;
    const char *name = has_type ? at + 1 + strspn(at + 1, " \t") : NULL;
    if (!name || strchr(BLANKS, *name))
        return FAIL(diag, source_locate(listing->source, at),
                    "expected a type letter and a name after the size");
    if (size > MAX_CODE_BYTES || (listing->total_bytes += size + ALIGNMENT_BYTES) > MAX_CODE_BYTES)
        return FAIL(diag, source_locate(listing->source, line), "more than the limit of 1 GiB of code");
    add_symbol(listing, trim(arena_copy_part(listing->arena, name, strcspn(name, "@\t\r\n"))), (uint32_t)size,
               *at != 't');
    return true;
}

static void assign_sizes_and_count_resolved(struct arena *arena, struct program *program)
{
    const struct temporal_traces *traces = program->traces;
    uint32_t *sizes = NEW(arena, uint32_t, traces->functions.count);
    for (size_t i = 0; i < traces->functions.count; i++)
        sizes[i] = program_symbol_size(program, linker_symbol(traces->functions.items[i].name));
    for (size_t i = 0; i < program->original_traces->functions.count; i++)
        program->resolved += sizes[program->merged_into[i]] > 0;
    program->sizes = sizes;
}

/* The name of a traced function that the listing has only in demangled form; NULL if there is none. */
static const char *find_demangled_name(struct arena *arena, const struct program *program)
{
    for (size_t i = 0; i < program->traces->functions.count; i++) {
        if (program->sizes[i])
            continue;
        const char *name = demangled(arena, linker_symbol(program->traces->functions.items[i].name));
        if (intern_find(&program->symbols, name) >= 0)
            return name;
    }
    return NULL;
}

bool program_read_sizes(struct arena *arena, struct program *program, const struct source *source,
                        uint32_t page_size, struct diag *diag)
{
    struct listing listing = {.arena = arena, .program = program, .source = source};
    for (const char *line = source->text; *line; line = next_line(line))
        if (!read_line(&listing, line, diag))
            return false;
    if (!program->symbol_sizes.count)
        return FAIL(
            diag, WHOLE_FILE(source->path),
            "has no line of address, size, type and name of a function; make it with `nm -S PROGRAM`");
    if (listing.unround_count >= MIN_DECIMAL_NUMBERS && !listing.has_letters)
        return FAIL(diag, WHOLE_FILE(source->path),
                    "its numbers are not hexadecimal; run nm without --radix");
    program_merge_by_symbol(arena, program);
    program->has_sizes = true;
    program->page_size = page_size;
    assign_sizes_and_count_resolved(arena, program);
    const char *name = find_demangled_name(arena, program);
    if (name)
        return FAIL(diag, WHOLE_FILE(source->path),
                    "has demangled names, such as \"%.60s\"; run nm without -C or --demangle", name);
    return program->resolved || FAIL(diag, WHOLE_FILE(source->path),
                                     "has none of the traced functions; run `nm -S` on the same program");
}

uint32_t program_symbol_size(const struct program *program, const char *symbol)
{
    if (!program->has_sizes)
        return 1;
    const int64_t number = intern_find(&program->symbols, symbol);
    return number < 0 ? 0 : program->symbol_sizes.items[number];
}
