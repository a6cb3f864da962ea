/* The words and numbers of a line of a callgrind file. Inline, as most of the reading time is spent here. */
#pragma once

#include "src/base/text.h"

static inline bool is_line_end(char c)
{
    return c == '\n' || c == '\r' || !c;
}

static inline const char *skip_spaces(const char *at)
{
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

/* Parses a decimal or 0x number of 64 bits, and returns its end; or NULL. */
static inline const char *parse_number(const char *at, uint64_t *number)
{
    const uint64_t base = at[0] == '0' && at[1] == 'x' ? 16 : 10;
    const char *first = at += base == 16 ? 2 : 0;
    uint64_t sum = 0;
    for (;; at++) {
        const uint64_t letter = (uint64_t)((uint8_t)*at | 0x20) - 'a';
        const uint64_t digit = is_digit(*at) ? (uint64_t)(*at - '0') : letter < 6 ? letter + 10 : base;
        if (digit >= base)
            break;
        if (__builtin_mul_overflow(sum, base, &sum) || __builtin_add_overflow(sum, digit, &sum))
            return NULL;
    }
    *number = sum;
    return at > first ? at : NULL;
}

static inline bool ends_word(const char *at)
{
    return at && (*at == ' ' || *at == '\t' || is_line_end(*at));
}
