/* A decimal number such as 12, 12.5 or 1.25e-3, read without the rounding of a double. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "src/import/profiles/slice.h"

struct decimal {
    struct slice digits; /* including any decimal point */
    int64_t point;       /* how many digits stand before the point, once the exponent has moved it */
    int64_t places;      /* after the point, up to the last digit that is not 0 */
};

/* False unless all of `text` is such a number, without a sign. */
bool decimal_parse(struct slice text, struct decimal *decimal);

/* Sets `scaled` to the number times 10 to the power of `places`, rounded. False if that exceeds 64 bits. */
bool decimal_scale(const struct decimal *decimal, int32_t places, uint64_t *scaled);
