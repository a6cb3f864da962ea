#include "src/import/harnesses/rust/estimate.h"

#include <math.h>
#include <string.h>

#include "src/import/harnesses/console.h"

/* Reads a number whose commas part thousands, as libtest's do in every locale. */
static bool parse_grouped_number(struct arena *arena, const char *text, size_t length, double *number)
{
    char *digits = NEW(arena, char, length + 1), *out = digits;
    for (size_t i = 0; i < length; i++)
        if (text[i] != ',')
            *out++ = text[i];
        else if (strspn(text + i + 1, DIGITS) != 3)
            return false;
    return is_digit(*digits) && number_parse(digits, number);
}

bool rust_parse_bench(struct arena *arena, const char *text, struct bench_figures *figures)
{
    enum { MEDIAN, UNIT, SIGN, SPREAD, EQUALS, RATE, RATE_UNIT };
    const struct console_words words = console_split(arena, text);
    const char *median = console_word(&words, MEDIAN), *spread = console_word(&words, SPREAD);
    double megabytes = NAN;
    if (!text_equal(console_word(&words, UNIT), "ns/iter") ||
        !text_equal(console_word(&words, SIGN), "(+/-") || !ends_with(spread, ")") ||
        !parse_grouped_number(arena, median, strlen(median), &figures->median) ||
        !parse_grouped_number(arena, spread, strlen(spread) - 1, &figures->spread))
        return false;
    if (text_equal(console_word(&words, EQUALS), "=") &&
        !(console_count(console_word(&words, RATE), &megabytes) &&
          text_equal(console_word(&words, RATE_UNIT), "MB/s")))
        return false;
    figures->bytes_per_second = megabytes * 1e6;
    return true;
}

/* Converts `value` from the unit as written, and returns its new unit. */
static const char *convert(struct arena *arena, const char *written, double *value)
{
    static const char *const rates[][2] = {{"elem/s", "items/s"}, {"b/s", "bits/s"}};
    static const char prefixes[] = "KMG";
    const char *prefix = strchr(prefixes, *written), *time_unit = console_time_unit(written);
    for (size_t i = 0; i < COUNT_OF(rates); i++)
        if (text_equal(written + (prefix != NULL), rates[i][0])) {
            *value *= prefix ? pow(1000, (double)(prefix - prefixes + 1)) : 1;
            return rates[i][1];
        }
    const struct unit unit = unit_parse(arena, time_unit ? time_unit : written);
    *value = scaled(*value, unit.scale);
    return unit.base;
}

bool rust_parse_estimate(struct arena *arena, const char *text, struct rust_estimate *estimate)
{
    const char *start = skip_blanks(text), *end = strchr(start, ']');
    double *const values[] = {&estimate->low, &estimate->centre, &estimate->high};
    if (*start != '[' || !end)
        return false;
    const struct console_words words =
        console_split(arena, arena_copy_part(arena, start + 1, (size_t)(end - start - 1)));
    if (words.count != 2 * COUNT_OF(values))
        return false;
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (!number_parse(console_word(&words, 2 * i), values[i]))
            return false;
        const char *unit = convert(arena, console_word(&words, 2 * i + 1), values[i]);
        if (i && !text_equal(unit, estimate->unit))
            return false;
        estimate->unit = unit;
    }
    return true;
}
