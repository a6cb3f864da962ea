#include "src/layout/order_file.h"

#include <string.h>

#include "src/layout/sizes.h"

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

/* The symbol's number, or -1. It may be spelled as a profile does, or as `[arch:][object.o:]_name`. */
static int64_t traced_symbol(const struct reader *reader, const char *word)
{
    const char *colon = strrchr(word, ':'), *bare = colon ? colon + 1 : word;
    const char *const spellings[] = {word, symbol_of(word), word + (*word == '_'), bare + (*bare == '_')};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const int64_t number = interned(&reader->symbols, spellings[i]);
        if (number >= 0 && (size_t)number < reader->traced)
            return number;
    }
    return -1;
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
static void add_symbol(struct reader *reader, const char *word, const char *comment)
{
    const size_t known = reader->symbols.keys.count;
    const int64_t number = traced_symbol(reader, word);
    if (number < 0) {
        if (intern(reader->arena, &reader->symbols, word) == known)
            layout_add_stranger(reader->arena, reader->layout, word,
                                program_symbol_size(reader->program, word));
        return;
    }
    const char *symbol = reader->symbols.keys.items[number].text;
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
    *layout = layout_open(arena, program, arena_copy(arena, source->path));
    index_symbols(&reader);
    for (const char *line = source->text; *line; line = next_line(line)) {
        char *word = arena_copy_part(arena, line, strcspn(line, "\r\n")), *sign = strchr(word, '#');
        if (sign)
            *sign = '\0';
        word = trim(word);
        if (*word)
            add_symbol(&reader, word, comment);
        comment = *word ? NULL : sign ? trim(sign + 1) : comment;
    }
    layout_close(arena, layout, program);
    return layout->missing < program->traces->functions.count ||
           FAIL(diag, WHOLE_FILE(source->path),
                "lists none of the traced functions; expected a mangled symbol on each line");
}
