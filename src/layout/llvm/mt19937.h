/* The Mersenne Twister MT19937, whose draws decide LLVM's layout. */
#pragma once

#include <stdint.h>

enum { TWISTER_WORDS = 624 };

struct twister {
    uint32_t words[TWISTER_WORDS];
    uint32_t next;
};

void twister_seed(struct twister *twister, uint32_t seed);
uint32_t twister_draw(struct twister *twister);
