#include "src/import/harnesses/google/console_counters.h"

#include <math.h>
#include <string.h>

#include "src/import/harnesses/console.h"
#include "src/import/harnesses/google/counters.h"
#include "src/import/harnesses/google/rows.h"

/* A number as in "2.5Gi/s". */
struct counter_value {
    double mantissa;
    int32_t power; /* of 1000, or of 1024 */
    bool is_binary;
    const char *unit; /* "", "/s" for a rate, "s" for its inverse, "%", or the "B/s" of versions before 1.5 */
};

/* A title may have spaces, but each is padded to ten characters, unless the padding was lost in pasting. */
struct texts google_parse_counter_titles(struct arena *arena, const char *text)
{
    const size_t width = strstr(text, "  ") ? 10 : 0;
    struct texts titles = {0};
    while (*text && !starts_with(skip_blanks(text), "UserCounters...")) {
        size_t length = strnlen(text, width + 1);
        length = MAX(length, strspn(text, " \t"));
        length += strcspn(text + length, " \t");
        *PUSH(arena, &titles) = trim(arena_copy_part(arena, text, length));
        text += length;
    }
    return titles;
}

static bool parse_value(struct arena *arena, const char *text, struct counter_value *value)
{
    static const char large[] = "kMGTPEZY", small[] = "munpfazy";
    const char *digits = text + (*text == '-');
    const bool is_finite = !starts_with(digits, "nan") && !starts_with(digits, "inf");
    const char *rest = digits + (is_finite ? strspn(digits, DIGITS ".,e+-") : strlen("nan"));
    *value = (struct counter_value){0};
    if (!console_number(arena_copy_part(arena, text, (size_t)(rest - text)), &value->mantissa))
        return false;
    const char *up = *rest ? strchr(large, *rest == 'K' ? 'k' : *rest) : NULL;
    const char *down = *rest ? strchr(small, *rest) : NULL;
    value->power = (int32_t)(up ? up - large + 1 : down ? small - down - 1 : 0);
    value->is_binary = up && rest[1] == 'i';
    value->unit = rest + (value->power != 0) + value->is_binary;
    return is_one_of(value->unit, "|/s|s|%|B/s");
}

static void add_counter(struct arena *arena, const struct counter_style *style, const char *name,
                        struct counter_value value, struct google_row *row)
{
    const bool is_binary =
        value.is_binary || (!style->marks_binary_size && text_equal(name, "bytes_per_second"));
    const double factor = pow(is_binary ? 1024 : 1000, fabs((double)value.power));
    google_add_value(arena, row, name, NULL,
                     value.power < 0 ? value.mantissa / factor : value.mantissa * factor);
    if (ends_with(value.unit, "s"))
        google_state_rate(&row->values.items[row->values.count - 1], text_equal(value.unit, "s"));
}

/* Versions before 1.5 end a row with "2.5GB/s 640M items/s", both in powers of 1024. */
static void add_old_rates(struct arena *arena, const struct counter_style *style,
                          const struct console_words *words, size_t next, struct google_row *row)
{
    struct counter_value value;
    if (parse_value(arena, console_word(words, next), &value) && text_equal(value.unit, "B/s")) {
        value.is_binary = true;
        add_counter(arena, style, "bytes_per_second", value, row);
        next++;
    }
    if (text_equal(console_word(words, next + 1), "items/s") &&
        parse_value(arena, console_word(words, next), &value)) {
        value.is_binary = true;
        add_counter(arena, style, "items_per_second", value, row);
    }
}

/* Adds each NAME=VALUE, and returns the index of the word after them. A name may have spaces. The names are
 * sorted, so one that is out of sequence is part of the label. */
static size_t add_named_counters(struct arena *arena, const struct counter_style *style, const char *text,
                                 const struct console_words *words, struct google_row *row)
{
    const char *previous = "";
    size_t next = 0;
    for (size_t i = 0; i < words->count; i++) {
        const struct console_word word = words->items[i];
        const char *sign = strrchr(word.text, '=');
        struct counter_value value;
        if (!sign)
            continue;
        const size_t start = words->items[next].start, end = word.start + (size_t)(sign - word.text);
        const char *name = arena_copy_part(arena, text + start, end - start);
        if (strcmp(name, previous) <= 0 || !parse_value(arena, sign + 1, &value))
            break;
        add_counter(arena, style, name, value, row);
        previous = name;
        next = i + 1;
    }
    return next;
}

bool google_parse_counters(struct arena *arena, const struct counter_style *style, const char *text,
                           struct google_row *row)
{
    const struct console_words words = console_split(arena, text);
    const size_t count = style->titles.count;
    if (words.count < count)
        return false;
    struct counter_value *values = NEW(arena, struct counter_value, count);
    for (size_t i = 0; i < count; i++)
        if (!parse_value(arena, console_word(&words, i), &values[i]))
            return false;
    for (size_t i = 0; i < count; i++)
        add_counter(arena, style, style->titles.items[i], values[i], row);
    add_old_rates(arena, style, &words, count ? count : add_named_counters(arena, style, text, &words, row),
                  row);
    return true;
}
