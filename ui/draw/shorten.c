#include "ui/draw/shorten.h"

#include <string.h>

#include "src/base/text.h"
#include "ui/draw/visible.h"

/* The length of the token at `at`: one byte, or a whole operator, whose angles are not brackets. */
static size_t token_length(const char *at)
{
    static const char word[] = "operator";
    if (starts_with(at, word))
        return strlen(word) + strspn(at + strlen(word), "<>-=");
    return starts_with(at, "->") ? 2 : 1;
}

/* Pointers into "std::Compiler<T>::term(bool)". */
struct symbol_parts {
    const char *separator; /* "::term(bool)": the last `::` or `/` outside brackets; NULL if there is none */
    const char *arguments; /* "(bool)": the first bracket after that; NULL if there is none */
};

static struct symbol_parts split_symbol(const char *name)
{
    struct symbol_parts parts = {0};
    int32_t depth = 0;
    for (const char *at = name; *at; at += token_length(at)) {
        const bool separates = *at == '/' || starts_with(at, "::");
        if (!depth && separates && at > name && at[strspn(at, "/:(")])
            parts = (struct symbol_parts){at, NULL};
        if (!depth && strchr("(<", *at) && at > name && !parts.arguments)
            parts.arguments = at;
        depth += strchr("(<", *at) ? 1 : depth && strchr(")>", *at) ? -1 : 0;
    }
    return parts;
}

/* The longest beginning of `text` that takes at most `width` cells. */
static const char *beginning_within(struct arena *arena, const char *text, int32_t width)
{
    const char *end = text;
    for (const char *next = text; *next && (width -= code_width(utf8_next(&next))) >= 0;)
        end = next;
    return arena_copy_part(arena, text, (size_t)(end - text));
}

/* The text, or if that is too wide its beginning and an ellipsis. */
static const char *cut_end(struct arena *arena, const char *text, int32_t width)
{
    return visible_width(text) <= width
               ? text
               : arena_printf(arena, "%s%s", beginning_within(arena, text, width - 1), visible(arena, "…"));
}

const char *shorten_symbol(struct arena *arena, const char *name, int32_t width)
{
    const char *ellipsis = visible(arena, "…"), *file_end = name + strcspn(name, ";(<[ ");
    if (visible_width(name) > width && *file_end == ';' && file_end[1])
        name = file_end + 1;
    const struct symbol_parts parts = split_symbol(name);
    if (visible_width(name) <= width || !parts.separator ||
        (parts.arguments && visible_width(name) - visible_width(parts.arguments) + 2 <= width))
        return cut_end(arena, name, width);
    const int32_t room = width - 1 - visible_width(parts.separator);
    if (room < 0)
        return cut_end(arena, parts.separator + strspn(parts.separator, "/:"), width);
    return arena_printf(arena, "%s%s%s", beginning_within(arena, name, room), ellipsis, parts.separator);
}
