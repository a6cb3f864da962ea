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

/* Writes like "%.*f" in a tenth of the time, since tables have many numbers, and returns the address of the
 * NUL. For 0 to 4 decimals, and finite values of a magnitude below 1e11, which take at most 19 bytes. */
char *number_put_fixed(char *out, double value, int32_t decimals);

struct short_text number_exact(double value); /* the shortest text that reads back as `value` */

/* A percentage with about two digits: "12%", "3.1%", "0.4%", "0.04%", but "99.7%". `with_sign`, it is a
 * change: "+12%", and from a tripling on a factor, "57x". */
struct short_text percent_text(double fraction, bool with_sign);

/* The upper end of an interval of changes, in the unit that percent_text() gives to the lower end. */
struct short_text upper_change_text(double low, double high);

/* As percent_text(), with `extra` more decimals, from -1 to 2. */
struct short_text percent_text_digits(double fraction, bool with_sign, int32_t extra);
