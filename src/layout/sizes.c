#include "src/layout/sizes.h"

#include <stdlib.h>
#include <string.h>

#include "src/base/demangle.h"

#define HEX_LETTERS "abcdefABCDEF"

enum {
    ALIGNMENT = 16,       /* of functions, as compilers have it for x86-64 */
    TEXT_LIMIT = 1 << 30, /* bytes of code */
    SURELY_DECIMAL = 20,  /* so many hexadecimal numbers that do not end in 0 would hold a letter */
};

struct listing {
    struct arena *arena;
    struct program *program;
    const struct source *source;
    struct interner globals;
    size_t unround; /* numbers that do not end in 0 */
    uint64_t total;
    bool has_letters;
};

/* Takes a column of hexadecimal digits. nm pads them, which tells them from the type letters a to f. */
static bool take_number(struct listing *listing, const char **at, uint64_t *number)
{
    const size_t length = strspn(*at, DIGITS HEX_LETTERS);
    if (length < 2 || !(*at)[length] || !strchr(" \t", (*at)[length]))
        return false;
    *number = strtoull(*at, NULL, 16);
    listing->unround += (*at)[length - 1] != '0';
    listing->has_letters |= strspn(*at, DIGITS) < length;
    *at += length + strspn(*at + length, " \t");
    return true;
}

/* `nm -A` puts "file:" before each address. */
static const char *after_file_name(const char *line)
{
    const char *start = line;
    for (const char *at = line; *at && !strchr(BLANKS, *at); at++)
        start = *at == ':' ? at + 1 : start;
    return start + strspn(start, " \t");
}

/* Several objects may define one global, such as an inline function. The linker keeps the first. */
static void add_symbol(struct listing *listing, const char *name, uint32_t size, bool is_global)
{
    struct program *program = listing->program;
    const size_t known = listing->globals.keys.count;
    if (is_global && intern(listing->arena, &listing->globals, name) < known)
        return;
    const uint32_t number = intern(listing->arena, &program->symbols, name);
    if (number == program->symbol_sizes.count)
        PUSH(listing->arena, &program->symbol_sizes);
    program->symbol_sizes.items[number] += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

/* A line is "[ADDRESS [SIZE]] TYPE NAME", or a remark such as "file.o:". */
static bool read_line(struct listing *listing, const char *line, struct diag *diag)
{
    const char *at = after_file_name(line + strspn(line, " \t"));
    uint64_t address, size = 0;
    if (!take_number(listing, &at, &address) || !take_number(listing, &at, &size))
        return true;
    const bool has_type = !strchr(BLANKS, *at) && strchr(BLANKS, at[1]);
    if (has_type && (!size || !strchr("tTWi", *at))) /* these may lack a name */
        return true;
    const char *name = has_type ? at + 1 + strspn(at + 1, " \t") : NULL;
    if (!name || strchr(BLANKS, *name))
        return FAIL(diag, source_locate(listing->source, at),
                    "expected a type letter and a name after the size");
    if (size > TEXT_LIMIT || (listing->total += size + ALIGNMENT) > TEXT_LIMIT)
        return FAIL(diag, source_locate(listing->source, line), "more than the limit of 1 GiB of code");
    add_symbol(listing, trim(arena_copy_part(listing->arena, name, strcspn(name, "@\t\r\n"))), (uint32_t)size,
               *at != 't');
    return true;
}

static void resolve(struct arena *arena, struct program *program)
{
    const struct temporal_traces *traces = program->traces;
    uint32_t *sizes = NEW(arena, uint32_t, traces->functions.count);
    for (size_t i = 0; i < traces->functions.count; i++)
        sizes[i] = program_symbol_size(program, symbol_of(traces->functions.items[i].name));
    for (size_t i = 0; i < program->profile_index->functions.count; i++)
        program->resolved += sizes[program->joined[i]] > 0;
    program->sizes = sizes;
}

/* A traced function that is listed as its source spells it, or NULL. C's would be found all the same. */
static const char *find_demangled(struct arena *arena, const struct program *program)
{
    for (size_t i = 0; i < program->traces->functions.count; i++) {
        if (program->sizes[i])
            continue;
        const char *name = demangled(arena, symbol_of(program->traces->functions.items[i].name));
        if (interned(&program->symbols, name) >= 0)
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
    if (listing.unround >= SURELY_DECIMAL && !listing.has_letters)
        return FAIL(diag, WHOLE_FILE(source->path),
                    "its numbers are not hexadecimal; run nm without --radix");
    program_join_namesakes(arena, program);
    program->has_sizes = true;
    program->page_size = page_size;
    resolve(arena, program);
    const char *spelled = find_demangled(arena, program);
    if (spelled)
        return FAIL(diag, WHOLE_FILE(source->path),
                    "has demangled names, such as \"%.60s\"; run nm without -C or --demangle", spelled);
    return program->resolved || FAIL(diag, WHOLE_FILE(source->path),
                                     "has none of the traced functions; run `nm -S` on the same program");
}

uint32_t program_symbol_size(const struct program *program, const char *symbol)
{
    if (!program->has_sizes)
        return 1;
    const int64_t number = interned(&program->symbols, symbol);
    return number < 0 ? 0 : program->symbol_sizes.items[number];
}
