#include "src/analysis/compare/parameter_name.h"

#include <string.h>

#define SEPARATORS " ,/"

/* Whether a word may begin or end at `at`: not between two letters, nor inside a number such as 1.25. */
static bool is_word_boundary(const char *name, const char *at)
{
    if (at == name || !*at)
        return true;
    if (is_digit(at[-1]))
        return !is_digit(*at) && !(*at == '.' && is_digit(at[1]));
    if (at[-1] == '.')
        return !(is_digit(*at) && at - name > 1 && is_digit(at[-2]));
    return !is_letter(at[-1]) || !is_letter(*at);
}

static bool has_word_at(const char *name, const char *at, const char *word)
{
    return *word && starts_with(at, word) && is_word_boundary(name, at) &&
           is_word_boundary(name, at + strlen(word));
}

/* Given the end of a key, returns the end of its value; NULL if what follows is not this parameter's value. A
 * flag that is on has no value after its key. */
static const char *end_of_value(const char *name, const char *at, const char *value)
{
    if (*at && strchr("=: ", *at) && has_word_at(name, at + 1, value))
        return at + 1 + strlen(value);
    if (*at == '=' || *at == ':') /* in another spelling, as 2^16 for 65536 */
        return at + strcspn(at, SEPARATORS ")]");
    return text_equal(value, "1") && strchr(SEPARATORS, *at) ? at : NULL;
}

const char *name_without_parameter(struct arena *arena, const char *name, const char *key, const char *value)
{
    for (const char *start = name; *start; start++) {
        const bool is_key = (start == name || strchr(SEPARATORS "([", start[-1])) && starts_with(start, key);
        const char *end = is_key ? end_of_value(name, start + strlen(key), value) : NULL;
        if (!end)
            continue;
        if (start == name || !strchr(SEPARATORS, start[-1]))
            end += strspn(end, SEPARATORS);
        while (start > name && strchr(SEPARATORS, start[-1]))
            start--;
        return start == name && !*end ? "*" : arena_printf(arena, "%.*s%s", (int)(start - name), name, end);
    }
    return NULL;
}

const char *name_without_value(struct arena *arena, const char *name, const char *value, size_t occurrence)
{
    char *result = NEW(arena, char, strlen(name) + 1), *out = result;
    size_t seen = 0;
    bool has_changed = false;
    for (const char *at = name; *at;) {
        const bool is_replaced =
            has_word_at(name, at, value) && (seen++ == occurrence || occurrence == EVERY_OCCURRENCE);
        *out++ = *(is_replaced ? "*" : at);
        at += is_replaced ? strlen(value) : 1;
        has_changed = has_changed || is_replaced;
    }
    return has_changed ? result : NULL;
}
