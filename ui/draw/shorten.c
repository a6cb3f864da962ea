#include "ui/draw/shorten.h"

#include <string.h>

#include "src/base/text.h"
#include "ui/draw/visible.h"

enum { MAX_BRACKET_DEPTH = 3 }; /* a shortened name shows nothing that is nested deeper */

/* The length of the token at `at`: one byte, or a whole operator, whose angles are not brackets. */
static size_t token_length(const char *at)
{
    static const char word[] = "operator";
    if (starts_with(at, word))
        return strlen(word) + strspn(at + strlen(word), "<>-=");
    return starts_with(at, "->") ? 2 : 1;
}

/* `name` with an ellipsis for the contents of each bracket that lies within `max_depth` others. */
static const char *elide_bracket_contents(struct arena *arena, const char *name, int32_t max_depth,
                                          const char *ellipsis)
{
    char *brief = NEW(arena, char, strlen(name) * (1 + strlen(ellipsis)) + 1), *out = brief;
    int32_t depth = 0;
    for (const char *at = name; *at; at += token_length(at)) {
        depth -= depth && strchr(")>", *at);
        if (depth <= max_depth)
            out = stpncpy(out, at, token_length(at));
        if (strchr("(<", *at) && depth++ == max_depth && !strchr(")>", at[1]))
            out = stpcpy(out, ellipsis);
    }
    return brief;
}

/* The first `/` or `::` that is neither at the start nor at the end of `name`; NULL if there is none. */
static const char *next_separator(const char *name)
{
    for (const char *at = name + strspn(name, "/:"); *at; at++)
        if ((*at == '/' || starts_with(at, "::")) && at[strspn(at, "/:(")])
            return at;
    return NULL;
}

const char *shorten_symbol(struct arena *arena, const char *name, int32_t width)
{
    if (visible_width(name) <= width)
        return name;
    const char *ellipsis = visible(arena, "…"), *file_end = name + strcspn(name, ";(<[ ");
    const char *whole = *file_end == ';' && file_end[1] ? file_end + 1 : name, *brief = whole;
    for (int32_t max_depth = MAX_BRACKET_DEPTH; max_depth >= 0 && visible_width(brief) > width; max_depth--) {
        const char *shorter = elide_bracket_contents(arena, whole, max_depth, ellipsis);
        brief = visible_width(shorter) > visible_width(ellipsis) + 2 ? shorter : brief; /* not "(…)" alone */
    }
    const char *rest = brief;
    for (int32_t excess = visible_width(brief) - width; excess > 0 && next_separator(rest);) {
        const char *next = next_separator(rest);
        excess -= visible_width(arena_copy_part(arena, rest, (size_t)(next - rest))) -
                  (rest == brief ? visible_width(ellipsis) : 0);
        rest = next;
    }
    return rest == brief ? brief : arena_printf(arena, "%s%s", ellipsis, rest);
}
