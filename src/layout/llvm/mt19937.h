/* The Mersenne Twister MT19937, whose draws decide LLVM's layout. */
#pragma once

#include <stdint.h>

enum { MT19937_WORDS = 624 };

struct mt19937 {
    uint32_t words[MT19937_WORDS];
    uint32_t next;
};

void mt19937_seed(struct mt19937 *generator, uint32_t seed);
uint32_t mt19937_next(struct mt19937 *generator);
