#include "src/layout/order_file.h"

#include <string.h>

#include "src/layout/sizes.h"

struct entry {
    const char *word;
    const char *comment; /* the last comment since the previous entry, or NULL */
};

struct reader {
    struct arena *arena;
    const struct program *program;
    struct layout *layout;
    struct interner symbols; /* the traced symbols first, then the untraced symbols read so far */
    size_t traced_count;
    uint32_t *first, *next; /* linked lists of the functions of each symbol; NOT_TRACED ends a list */
};

static void index_traced_symbols(struct reader *reader)
{
    const struct temporal_traces *traces = reader->program->traces;
    reader->first = NEW(reader->arena, uint32_t, traces->functions.count);
    reader->next = NEW(reader->arena, uint32_t, traces->functions.count);
    for (uint32_t i = (uint32_t)traces->functions.count; i-- > 0;) {
        const uint32_t number =
            intern(reader->arena, &reader->symbols, linker_symbol(traces->functions.items[i].name));
        reader->next[i] = number == reader->traced_count ? NOT_TRACED : reader->first[number];
        reader->first[number] = i;
        reader->traced_count = reader->symbols.keys.count;
    }
}

/* The symbol that an entry names, whether spelled as in a profile or as Mach-O's `[arch:][file.o:]_name`. */
static const char *entry_symbol(const char *word, bool is_mach_o)
{
    const char *colon = strrchr(word, ':'), *bare = colon ? colon + 1 : word;
    return is_mach_o && *word == '_' ? word + 1 : is_mach_o && *bare == '_' ? bare + 1 : linker_symbol(word);
}

/* The symbol's number; -1 if no traced function has the symbol. */
static int64_t find_traced_symbol(const struct reader *reader, const char *symbol)
{
    const int64_t number = intern_find(&reader->symbols, symbol);
    return number >= 0 && (size_t)number < reader->traced_count ? number : -1;
}

/* 1 if the entry names a traced function only in Mach-O's spelling, -1 if only in ELF's, and otherwise 0. */
static int32_t vote_for_mach_o(const struct reader *reader, const char *word)
{
    const char *as_mach_o = entry_symbol(word, true), *as_elf = entry_symbol(word, false);
    const bool is_method = strchr(word, '['); /* Objective-C methods have no underscore */
    return (as_mach_o != as_elf && find_traced_symbol(reader, as_mach_o) >= 0) -
           (!is_method && find_traced_symbol(reader, as_elf) >= 0);
}

/* Adds the functions in a symbol's list that the layout lacks; with `only_name`, only those of that full
 * name. Returns whether it added any. */
static bool add_functions(struct reader *reader, uint32_t first, const char *only_name)
{
    const size_t slots = reader->layout->slots.count;
    for (uint32_t i = first; i != NOT_TRACED; i = reader->next[i])
        if (!layout_has(reader->layout, i) &&
            (!only_name || text_equal(only_name, reader->program->traces->functions.items[i].name)))
            layout_add(reader->arena, reader->layout, reader->program, i);
    return reader->layout->slots.count > slots;
}

/* Adds the first of these that is new: the local function of the file in the entry's comment, the function of
 * exactly that name, or all functions of the symbol. A symbol that is not traced only takes space. */
static void add_entry(struct reader *reader, struct entry entry, bool is_mach_o)
{
    const char *word = entry.word, *comment = entry.comment, *symbol = entry_symbol(word, is_mach_o);
    const size_t known = reader->symbols.keys.count;
    const int64_t number = find_traced_symbol(reader, symbol);
    if (number < 0) {
        if (intern(reader->arena, &reader->symbols, symbol) == known)
            layout_add_untraced(reader->arena, reader->layout, symbol,
                                program_symbol_size(reader->program, symbol));
        return;
    }
    const uint32_t first = reader->first[number];
    if (comment && add_functions(reader, first, arena_printf(reader->arena, "%s;%s", comment, symbol)))
        return;
    if (!add_functions(reader, first, word) && !add_functions(reader, first, symbol))
        add_functions(reader, first, NULL);
}

bool layout_read(struct arena *arena, const struct program *program, const struct source *source,
                 struct layout *layout, struct diag *diag)
{
    struct reader reader = {.arena = arena, .program = program, .layout = layout};
    const char *comment = NULL;
    VEC(struct entry) entries = {0};
    int64_t votes = 0; /* for Mach-O spelling. The whole file decides, since `_f` may be an ELF name too */
    *layout = layout_begin(arena, program, arena_copy(arena, source->path));
    index_traced_symbols(&reader);
    for (const char *line = source->text; *line; line = next_line(line)) {
        char *word = arena_copy_part(arena, line, strcspn(line, "\r\n")), *hash_mark = strchr(word, '#');
        if (hash_mark)
            *hash_mark = '\0';
        word = trim(word);
        if (*word) {
            *PUSH(arena, &entries) = (struct entry){word, comment};
            votes += vote_for_mach_o(&reader, word);
        }
        comment = *word ? NULL : hash_mark ? trim(hash_mark + 1) : comment;
    }
    for (size_t i = 0; i < entries.count; i++)
        add_entry(&reader, entries.items[i], votes > 0);
    layout_finish(arena, layout, program);
    return layout->missing < program->traces->functions.count ||
           FAIL(diag, WHOLE_FILE(source->path),
                "lists none of the traced functions; expected a mangled symbol on each line");
}
