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

/* The size of a number, times 10 to the `decimals`, and rounded as printf() does. */
static uint64_t rounded_digits(double value, int32_t decimals)
{
    static const double powers[] = {1, 10, 100, 1000, 10000};
    const double product = fabs(value) * powers[decimals];
    const int64_t whole = (int64_t)product;
    const double fraction = product - (double)whole;
    if (fraction != 0.5)
        return (uint64_t)whole + (fraction > 0.5);
    const double rounding_error = fma(fabs(value), powers[decimals], -product);
    return (uint64_t)(whole + (rounding_error != 0 ? rounding_error > 0 : whole % 2));
}

char *number_put_fixed(char *out, double value, int32_t decimals)
{
    uint64_t rest = rounded_digits(value, decimals);
    int32_t count = 1;
    for (uint64_t higher = rest / 10; higher || count <= decimals; higher /= 10)
        count++;
    *out = '-';
    out += signbit(value) != 0;
    char *end = out + count + (decimals > 0);
    out[count - decimals] = '.';
    for (int32_t i = count; i-- > 0; rest /= 10)
        out[i + (i >= count - decimals)] = (char)('0' + rest % 10);
    *end = '\0';
    return end;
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

static const double least_factor_change = 1.995; /* which rounds to +200% */

/* The decimals that show two digits of a percentage, or one below 1%, and that keep it apart from 100%. */
static int32_t percent_decimals(double size)
{
    if (size >= 99.5 && size < 99.99995)
        return size < 99.95 ? 1 : size < 99.995 ? 2 : size < 99.9995 ? 3 : 4;
    return size >= 9.95 ? 0 : size >= 0.095 ? 1 : 2;
}

struct short_text percent_text_digits(double fraction, bool with_sign, int32_t extra)
{
    const bool is_factor = with_sign && fraction >= least_factor_change;
    const double shown = is_factor ? fraction + 1 : 100 * fraction;
    const int32_t usual = is_factor                    ? shown < 9.95
                          : with_sign && shown >= 99.5 ? 0
                                                       : percent_decimals(fabs(shown));
    const int32_t decimals = is_factor || fabs(shown) > 99 ? usual + MAX(extra, 0) : MAX(usual + extra, 0);
    struct short_text out = {"+"};
    char *digits = out.text + (with_sign && !is_factor && shown > 0);
    if (!(fabs(shown) < 1e7)) {
        snprintf(digits, sizeof out.text - 1, "%.1e%s", shown, is_factor ? "x" : "%");
        return out;
    }
    if (!rounded_digits(shown, MIN(decimals, 4)))
        return (struct short_text){"0%"};
    *number_put_fixed(digits, shown, MIN(decimals, 4)) = is_factor ? 'x' : '%';
    return out;
}

struct short_text percent_text(double fraction, bool with_sign)
{
    return percent_text_digits(fraction, with_sign, 0);
}

struct short_text upper_change_text(double low, double high)
{
    if (low >= least_factor_change || high < least_factor_change)
        return percent_text(high, true);
    struct short_text out;
    snprintf(out.text, sizeof out.text, "+%.16s", percent_text(high, false).text);
    return out;
}
