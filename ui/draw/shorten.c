#include "ui/draw/shorten.h"

#include <string.h>

#include "src/base/text.h"
#include "ui/draw/visible.h"

enum { DEEPEST_SHOWN = 3 }; /* of brackets, once any have to go */

/* The bytes of what starts here: a character, or an operator whose angles are no brackets. */
static size_t piece_at(const char *at)
{
    static const char word[] = "operator";
    if (starts_with(at, word))
        return strlen(word) + strspn(at + strlen(word), "<>-=");
    return starts_with(at, "->") ? 2 : 1;
}

/* Empties the brackets that lie within `kept` others. */
static const char *emptied(struct arena *arena, const char *name, int32_t kept, const char *ellipsis)
{
    char *brief = NEW(arena, char, strlen(name) * (1 + strlen(ellipsis)) + 1), *out = brief;
    int32_t depth = 0;
    for (const char *at = name; *at; at += piece_at(at)) {
        depth -= depth && strchr(")>", *at);
        if (depth <= kept)
            out = stpncpy(out, at, piece_at(at));
        if (strchr("(<", *at) && depth++ == kept && !strchr(")>", at[1]))
            out = stpcpy(out, ellipsis);
    }
    return brief;
}

/* At the next `/` or `::` that is neither at the start nor at the end; NULL if there is none. */
static const char *next_separator(const char *name)
{
    for (const char *at = name + strspn(name, "/:"); *at; at++)
        if ((*at == '/' || starts_with(at, "::")) && at[strspn(at, "/:(")])
            return at;
    return NULL;
}

const char *shorten(struct arena *arena, const char *name, int32_t width)
{
    if (shown_width(name) <= width)
        return name;
    const char *ellipsis = visible(arena, "…"), *file_end = name + strcspn(name, ";(<[ ");
    const char *whole = *file_end == ';' && file_end[1] ? file_end + 1 : name, *brief = whole;
    for (int32_t kept = DEEPEST_SHOWN; kept >= 0 && shown_width(brief) > width; kept--) {
        const char *shorter = emptied(arena, whole, kept, ellipsis);
        brief = shown_width(shorter) > shown_width(ellipsis) + 2 ? shorter : brief; /* not "(…)" alone */
    }
    const char *rest = brief;
    for (int32_t over = shown_width(brief) - width; over > 0 && next_separator(rest);) {
        const char *next = next_separator(rest);
        over -= shown_width(arena_copy_part(arena, rest, (size_t)(next - rest))) -
                (rest == brief ? shown_width(ellipsis) : 0);
        rest = next;
    }
    return rest == brief ? brief : arena_printf(arena, "%s%s", ellipsis, rest);
}
