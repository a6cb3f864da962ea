#include "src/layout/order_file.h"

#include <string.h>

#include "src/layout/sizes.h"

struct entry {
    const char *word;
    const char *comment; /* the last before it, or NULL */
};

struct reader {
    struct arena *arena;
    const struct program *program;
    struct layout *layout;
    struct interner symbols; /* the traced ones first, then the strangers so far */
    size_t traced;
    uint32_t *first, *next; /* chains of the functions that have one symbol; NOT_TRACED ends them */
};

static void index_symbols(struct reader *reader)
{
    const struct temporal_traces *traces = reader->program->traces;
    reader->first = NEW(reader->arena, uint32_t, traces->functions.count);
    reader->next = NEW(reader->arena, uint32_t, traces->functions.count);
    for (uint32_t i = (uint32_t)traces->functions.count; i-- > 0;) {
        const uint32_t number =
            intern(reader->arena, &reader->symbols, symbol_of(traces->functions.items[i].name));
        reader->next[i] = number == reader->traced ? NOT_TRACED : reader->first[number];
        reader->first[number] = i;
        reader->traced = reader->symbols.keys.count;
    }
}

/* An entry may be spelled as a profile does, or as Mach-O's `[arch:][object.o:]_name`. */
static const char *symbol_in(const char *word, bool is_mach_o)
{
    const char *colon = strrchr(word, ':'), *bare = colon ? colon + 1 : word;
    return is_mach_o && *word == '_' ? word + 1 : is_mach_o && *bare == '_' ? bare + 1 : symbol_of(word);
}

/* The symbol's number, or -1. */
static int64_t traced_symbol(const struct reader *reader, const char *symbol)
{
    const int64_t number = interned(&reader->symbols, symbol);
    return number >= 0 && (size_t)number < reader->traced ? number : -1;
}

/* 1 if it names a traced function as Mach-O spells it, -1 if as ELF does, else 0. */
static int32_t vote(const struct reader *reader, const char *word)
{
    const char *as_mach_o = symbol_in(word, true), *as_elf = symbol_in(word, false);
    const bool is_method = strchr(word, '['); /* Objective-C's have no underscore */
    return (as_mach_o != as_elf && traced_symbol(reader, as_mach_o) >= 0) -
           (!is_method && traced_symbol(reader, as_elf) >= 0);
}

/* False if none was left to add. */
static bool add_chain(struct reader *reader, uint32_t first, const char *only_name)
{
    const size_t slots = reader->layout->slots.count;
    for (uint32_t i = first; i != NOT_TRACED; i = reader->next[i])
        if (!layout_has(reader->layout, i) &&
            (!only_name || text_equal(only_name, reader->program->traces->functions.items[i].name)))
            layout_add(reader->arena, reader->layout, reader->program, i);
    return reader->layout->slots.count > slots;
}

/* The comment before a symbol may name its file. Else it is the global one, or all of that name. */
static void add_symbol(struct reader *reader, struct entry entry, bool is_mach_o)
{
    const char *word = entry.word, *comment = entry.comment, *symbol = symbol_in(word, is_mach_o);
    const size_t known = reader->symbols.keys.count;
    const int64_t number = traced_symbol(reader, symbol);
    if (number < 0) {
        if (intern(reader->arena, &reader->symbols, symbol) == known)
            layout_add_stranger(reader->arena, reader->layout, symbol,
                                program_symbol_size(reader->program, symbol));
        return;
    }
    const uint32_t first = reader->first[number];
    if (comment && add_chain(reader, first, arena_printf(reader->arena, "%s;%s", comment, symbol)))
        return;
    if (!add_chain(reader, first, word) && !add_chain(reader, first, symbol))
        add_chain(reader, first, NULL);
}

bool layout_read(struct arena *arena, const struct program *program, const struct source *source,
                 struct layout *layout, struct diag *diag)
{
    struct reader reader = {.arena = arena, .program = program, .layout = layout};
    const char *comment = NULL;
    VEC(struct entry) entries = {0};
    int64_t votes = 0; /* for Mach-O spelling. They settle it for the whole file, as `_f` may be ELF's too */
    *layout = layout_open(arena, program, arena_copy(arena, source->path));
    index_symbols(&reader);
    for (const char *line = source->text; *line; line = next_line(line)) {
        char *word = arena_copy_part(arena, line, strcspn(line, "\r\n")), *sign = strchr(word, '#');
        if (sign)
            *sign = '\0';
        word = trim(word);
        if (*word) {
            *PUSH(arena, &entries) = (struct entry){word, comment};
            votes += vote(&reader, word);
        }
        comment = *word ? NULL : sign ? trim(sign + 1) : comment;
    }
    for (size_t i = 0; i < entries.count; i++)
        add_symbol(&reader, entries.items[i], votes > 0);
    layout_close(arena, layout, program);
    return layout->missing < program->traces->functions.count ||
           FAIL(diag, WHOLE_FILE(source->path),
                "lists none of the traced functions; expected a mangled symbol on each line");
}
