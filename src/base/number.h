/* Numbers as programs write them. LC_NUMERIC stays "C", so the decimal mark is always a point. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Text short enough to return by value. */
struct short_text {
    char text[80];
};

/* Reads all of `text`, blanks aside, as a decimal. "nan", "inf" and overflow succeed: check isfinite(). */
bool number_parse(const char *text, double *value);

/* Reads "2.5" or "2.5%" as 0.025. False unless the number is finite and not negative. */
bool percentage_parse(const char *text, double *fraction);

/* Formats like "%.*f" in a tenth of the time, since tables have many numbers. For 0 to 4 decimals, and finite
 * values of a magnitude below 1e11. */
struct short_text number_fixed(double value, int32_t decimals);

struct short_text number_exact(double value); /* the shortest text that reads back as `value` */

struct short_text percent_text(double fraction, bool with_sign); /* "5.00%", or `with_sign` "+5.00%" */
