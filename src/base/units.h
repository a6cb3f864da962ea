/* Units. Values are kept in base units (s, B, anything per second), and scaled only for display. */
#pragma once

#include "src/base/arena.h"
#include "src/base/number.h"

/* A factor in two parts, as dividing by 1000 is correctly rounded and multiplying by 0.001 is not. */
struct scale {
    double multiplier, divisor;
};

#define UNSCALED ((struct scale){1, 1})

static inline double scaled(double value, struct scale scale)
{
    return value * scale.multiplier / scale.divisor;
}

struct unit {
    const char *base;   /* "s", "B", "B/s", "ops/s"; an unknown unit as written; "" for none */
    struct scale scale; /* from the unit as written to `base` */
    bool known;
};

/* Recognises a unit as a file writes it. The result's `base` is static or lives in the arena. */
struct unit unit_parse(struct arena *arena, const char *written);

/* The name for an unnamed metric in this base unit, such as "time", "throughput" or "value". */
const char *dimension_name(const char *unit);

/* For people: four significant digits under a fitting prefix, as in "41.23 ms". */
struct short_text unit_format(double value, const char *base);
struct short_text unit_format_digits(double value, const char *base, int32_t digits); /* 3 or 4 */

/* The prefix that suits `magnitude`, so that several values can share it, as on an axis. */
struct display_unit {
    double size;               /* in base units */
    const char *prefix, *name; /* printed after the number in this sequence, as " m" and "s" are */
};
struct display_unit unit_for_display(double magnitude, const char *base);
