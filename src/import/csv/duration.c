#include "src/import/csv/duration.h"

#include <math.h>
#include <string.h>

#include "src/base/text.h"
#include "src/base/units.h"

/* Reads digits with an optional fraction at `*text`, and moves past them. */
static bool take_number(struct arena *arena, const char **text, double *number)
{
    const char *start = *text;
    const size_t whole = strspn(start, DIGITS);
    const bool has_fraction = (start[whole] == '.' || start[whole] == ',') && is_digit(start[whole + 1]);
    const size_t length = has_fraction ? whole + 1 + strspn(start + whole + 1, DIGITS) : whole;
    char *digits = arena_copy_part(arena, start, length);
    digits[whole] = has_fraction ? '.' : '\0';
    *text += length;
    return whole && number_parse(digits, number);
}

static bool parse_clock(struct arena *arena, const char *text, double *seconds)
{
    *seconds = 0;
    for (uint32_t parts = 1; parts <= 3; parts++, text++) {
        const size_t digits = strspn(text, DIGITS);
        double part;
        if (!take_number(arena, &text, &part) || (parts > 1 && (digits != 2 || part >= 60)))
            return false;
        *seconds = 60 * *seconds + part;
        if (*text != ':' || part != floor(part))
            return !*text && parts > 1;
    }
    return false;
}

/* The units must get smaller from one part to the next. */
static bool parse_parts(struct arena *arena, const char *text, double *seconds)
{
    uint32_t parts = 0;
    *seconds = 0;
    for (double previous = INFINITY; *text; parts++) {
        double number;
        if (!take_number(arena, &text, &number))
            return false;
        text += strspn(text, " ");
        const char *word = arena_copy_part(arena, text, strcspn(text, DIGITS " "));
        const struct unit unit = unit_parse(arena, text_equal(word, "m") ? "min" : word);
        if (!unit.known || !text_equal(unit.base, "s") || scaled(1, unit.scale) >= previous)
            return false;
        previous = scaled(1, unit.scale);
        *seconds += scaled(number, unit.scale);
        text += strlen(word);
        text += strspn(text, " ");
    }
    return parts > 1;
}

bool duration_parse(struct arena *arena, const char *text, double *seconds)
{
    return (strchr(text, ':') ? parse_clock : parse_parts)(arena, text, seconds) && isfinite(*seconds);
}
