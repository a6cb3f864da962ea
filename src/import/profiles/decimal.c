#include "src/import/profiles/decimal.h"

#include "src/base/text.h"

enum { MAX_EXPONENT = 9999 }; /* larger exponents are clamped */

static bool parse_exponent(struct slice text, int64_t *exponent)
{
    const char *at = text.start + 1;
    const bool is_negative = at < text.end && *at == '-';
    at += at < text.end && (*at == '-' || *at == '+');
    if ((*text.start != 'e' && *text.start != 'E') || at == text.end)
        return false;
    for (; at < text.end && is_digit(*at); at++)
        *exponent = MIN(*exponent * 10 + (*at - '0'), MAX_EXPONENT);
    *exponent = is_negative ? -*exponent : *exponent;
    return at == text.end;
}

bool decimal_parse(struct slice text, struct decimal *decimal)
{
    int64_t digits = 0, significant = 0, point = -1, exponent = 0;
    const char *at = text.start;
    for (; at < text.end && (is_digit(*at) || (*at == '.' && point < 0)); at++) {
        point = *at == '.' ? digits : point;
        digits += *at != '.';
        significant = *at > '0' ? digits : significant;
    }
    if (!digits || (at < text.end && !parse_exponent((struct slice){at, text.end}, &exponent)))
        return false;
    point = (point < 0 ? digits : point) + exponent;
    *decimal = (struct decimal){{text.start, at}, point, significant ? MAX(significant - point, 0) : 0};
    return true;
}

bool decimal_scale(const struct decimal *decimal, int32_t places, uint64_t *scaled)
{
    const char *at = decimal->digits.start, *end = decimal->digits.end;
    *scaled = 0;
    for (int64_t left = decimal->point + places; left >= 0; left--) {
        at += at < end && *at == '.';
        const int32_t digit = at < end ? *at++ - '0' : 0;
        if (!left)
            return !__builtin_add_overflow(*scaled, digit >= 5 ? 1 : 0, scaled);
        if (__builtin_mul_overflow(*scaled, 10, scaled) || __builtin_add_overflow(*scaled, digit, scaled))
            return false;
    }
    return true;
}
