#include "src/base/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/text.h"

bool number_parse(const char *text, double *value)
{
    char *end;
    *value = strtod(text, &end);
    return end != text && !*skip_blanks(end) && !strpbrk(text, "xX");
}

struct short_text number_fixed(double value, int32_t decimals)
{
    static const double powers[] = {1, 10, 100, 1000, 10000};
    const double product = fabs(value) * powers[decimals];
    const bool seems_tied = product - floor(product) == 0.5;
    const double rounding_error = seems_tied ? fma(fabs(value), powers[decimals], -product) : 0;
    uint64_t rest = (uint64_t)llrint(product + COMPARE(rounding_error, 0) * 0.5);

    char digits[24] = "", *first = digits + sizeof digits - 1;
    for (int32_t position = 0; rest || position <= decimals; position++, rest /= 10) {
        if (position && position == decimals)
            *--first = '.';
        *--first = (char)('0' + rest % 10);
    }
    struct short_text out = {"-"};
    stpcpy(out.text + (signbit(value) != 0), first);
    return out;
}

struct short_text number_exact(double value)
{
    struct short_text out;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(out.text, sizeof out.text, "%.*g", digits, value);
        if (strtod(out.text, NULL) == value)
            break;
    }
    return out;
}

bool percentage_parse(const char *text, double *fraction)
{
    struct arena scratch = {0};
    double percent;
    const char *number = trim(arena_copy_part(&scratch, text, strlen(text) - ends_with(text, "%")));
    const bool ok = number_parse(number, &percent) && isfinite(percent) && percent >= 0;
    *fraction = ok ? percent / 100 : *fraction;
    arena_release(&scratch);
    return ok;
}

struct short_text percent_text(double fraction, bool with_sign)
{
    const double size = fabs(100 * fraction), percent = size < 0.005 ? 0 : 100 * fraction; /* never -0.00% */
    const bool has_plus = with_sign && percent > 0;
    struct short_text out = {"+"};
    if (size < 1e7) /* beyond that, it takes an exponent */
        stpcpy(stpcpy(out.text + has_plus, number_fixed(percent, size < 999.995 ? 2 : 0).text), "%");
    else
        snprintf(out.text + has_plus, sizeof out.text - 1, "%.1e%%", percent);
    return out;
}
