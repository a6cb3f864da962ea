#include "src/base/units.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "src/base/text.h"

#define KIB 1024.0

static const struct spelling {
    const char *words, *base;
    struct scale scale;
} spellings[] = {
    {"ps", "s", {1, 1e12}},
    {"ns|nsec|nanos|nanosecond|nanoseconds", "s", {1, 1e9}},
    {"us|\u00b5s|\u03bcs|usec|micros|microsecond|microseconds", "s", {1, 1e6}},
    {"ms|msec|millis|millisecond|milliseconds", "s", {1, 1e3}},
    {"s|sec|secs|second|seconds", "s", {1, 1}},
    {"min|mins|minute|minutes", "s", {60, 1}},
    {"h|hr|hour|hours", "s", {3600, 1}},
    {"day|days", "s", {86400, 1}},
    {"B|byte|bytes", "B", {1, 1}},
    {"kB|kilobytes", "B", {1e3, 1}},
    {"MB|megabytes", "B", {1e6, 1}},
    {"GB|gigabytes", "B", {1e9, 1}},
    {"TB", "B", {1e12, 1}},
    {"KiB", "B", {KIB, 1}},
    {"MiB", "B", {KIB * KIB, 1}},
    {"GiB", "B", {KIB * KIB * KIB, 1}},
    {"TiB", "B", {KIB * KIB * KIB * KIB, 1}},
};

static const struct spelling *find_spelling(const char *word)
{
    const bool is_bits = is_upper(*word) && strcmp(word + 1, "b") == 0; /* Mb must not pass for MB */
    for (size_t i = 0; !is_bits && i < COUNT_OF(spellings); i++)
        if (is_one_of(word, spellings[i].words))
            return &spellings[i];
    return NULL;
}

/* Recognises rates like "MB/s" and "ops/ms", and reads "ns/op" as "ns". Other text is not `known`. */
static struct unit parse_quotient(struct arena *arena, const char *written)
{
    const char *slash = strrchr(written, '/');
    if (!slash)
        return (struct unit){0};
    const char *numerator = trim(arena_copy_part(arena, written, (size_t)(slash - written)));
    const char *denominator = slash + 1 + strspn(slash + 1, " ");
    const struct spelling *above = find_spelling(numerator), *below = find_spelling(denominator);
    const struct scale scale = above ? above->scale : UNSCALED;
    if (above && is_one_of(denominator, "op|iter|iteration|call"))
        return (struct unit){above->base, scale, true};
    if (!below || !text_equal(below->base, "s"))
        return (struct unit){0};
    return (struct unit){
        .base = arena_printf(arena, "%s/s", above ? above->base : numerator),
        .scale = {scale.multiplier * below->scale.divisor, scale.divisor * below->scale.multiplier},
        .known = true,
    };
}

struct unit unit_parse(struct arena *arena, const char *written)
{
    const struct spelling *simple = find_spelling(written);
    const struct unit unit =
        simple ? (struct unit){simple->base, simple->scale, true} : parse_quotient(arena, written);
    return unit.known ? unit : (struct unit){arena_copy(arena, written), UNSCALED, false};
}

const char *dimension_name(const char *unit)
{
    if (ends_with(unit, "/s"))
        return "throughput";
    if (is_one_of(unit, "instr|instructions"))
        return "instructions";
    return text_equal(unit, "s") ? "time" : text_equal(unit, "B") ? "bytes" : "value";
}

struct prefix {
    double from, size; /* used for magnitudes of `from` and more */
    const char *text;
};

/* Each list descends to a `from` of 0. Times switch early, since 0.99995 s would print as "1000 ms". */
static const struct prefix time_prefixes[] = {
    {0.99995, 1, " "},        {0.99995e-3, 1e-3, " m"}, {0.99995e-6, 1e-6, " \u00b5"},
    {0.99995e-9, 1e-9, " n"}, {1e-300, 1e-12, " p"},    {0, 1, " "},
};
static const struct prefix size_prefixes[] = {
    {0x1p40, 0x1p40, " Ti"},
    {0x1p30, 0x1p30, " Gi"},
    {0x1p20, 0x1p20, " Mi"},
    {0x1p13, 0x1p10, " Ki"},
    {0, 1, " "},
};
static const struct prefix bandwidth_prefixes[] = {
    {1e12, 1e12, " T"}, {1e9, 1e9, " G"}, {1e6, 1e6, " M"}, {1e3, 1e3, " k"}, {0, 1, " "},
};
static const struct prefix count_prefixes[] = {
    {1e12, 1e12, "T "}, {1e9, 1e9, "G "}, {1e6, 1e6, "M "}, {0, 1, " "}};
static const struct prefix bare_prefixes[] = {
    {1e12, 1e12, "T"}, {1e9, 1e9, "G"}, {1e7, 1e6, "M"}, {0, 1, ""}};

struct display_unit unit_for_display(double magnitude, const char *base)
{
    static const struct {
        const char *base;
        const struct prefix *prefixes;
    } families[] = {
        {"s", time_prefixes}, {"B", size_prefixes}, {"B/s", bandwidth_prefixes},
        {"", bare_prefixes},  {"%", bare_prefixes},
    };
    const struct prefix *prefix = count_prefixes;
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (*base == *families[i].base && text_equal(base, families[i].base))
            prefix = families[i].prefixes;
    while (fabs(magnitude) < prefix->from)
        prefix++;
    return (struct display_unit){prefix->size, prefix->text, base};
}

static bool fits_without_exponent(double number)
{
    return fabs(number) < 1e7 && (fabs(number) >= 0.01 || number == 0);
}

/* In the base unit, since a prefix on top of an exponent is hard to read. */
static struct short_text format_with_exponent(double value, const char *base)
{
    struct short_text out;
    snprintf(out.text, sizeof out.text, "%.3g%s%.40s", value, unit_for_display(1, base).prefix, base);
    return out;
}

struct short_text unit_format_digits(double value, const char *base, int32_t digits)
{
    const double rounding = digits == 3 ? 1.0005 : 1.00005; /* 99.96 gains a digit as it is rounded */
    const double magnitude = fabs(value) * rounding;
    struct display_unit unit = unit_for_display(magnitude, base);
    if (digits == 3 && unit.size == 1 && magnitude >= 1e4 && !text_equal(base, "s")) /* a count */
        unit = magnitude >= 1e6 ? (struct display_unit){1e6, "M", base}
                                : (struct display_unit){1e3, *unit.prefix ? "k " : "k", base};
    if (!fits_without_exponent(value / unit.size))
        return format_with_exponent(value, base);
    const double shown = value / unit.size, size = fabs(shown);
    const bool is_count = unit.size == 1 && shown == floor(shown) && (shown == 0 || !text_equal(base, "s"));
    const double rounded = size * rounding;
    const int32_t whole_digits = (rounded >= 1) + (rounded >= 10) + (rounded >= 100) + (rounded >= 1000);
    const int32_t decimals = is_count ? 0 : MAX(digits - whole_digits, 0);
    struct short_text out = {""};
    char *end = number_put_fixed(out.text, shown, decimals);
    stpncpy(stpncpy(end, unit.prefix, 8), unit.name, 40);
    return out;
}

struct short_text unit_format(double value, const char *base)
{
    return unit_format_digits(value, base, 4);
}
