#include "src/layout/llvm/mt19937.h"

enum { MIDDLE = 397 };

void twister_seed(struct twister *twister, uint32_t seed)
{
    twister->next = 0;
    for (uint32_t i = 0; i < TWISTER_WORDS; i++) {
        twister->words[i] = seed;
        seed = 1812433253U * (seed ^ seed >> 30) + i + 1;
    }
}

/* A word is renewed when it is drawn, since most generators here draw only a few. */
uint32_t twister_draw(struct twister *twister)
{
    uint32_t *words = twister->words;
    const uint32_t at = twister->next, after = (at + 1) % TWISTER_WORDS;
    const uint32_t joined = (words[at] & 0x80000000U) | (words[after] & 0x7fffffffU);
    uint32_t word = words[(at + MIDDLE) % TWISTER_WORDS] ^ joined >> 1 ^ (joined & 1 ? 0x9908b0dfU : 0);
    words[at] = word;
    twister->next = after;
    word ^= word >> 11;
    word ^= word << 7 & 0x9d2c5680U;
    word ^= word << 15 & 0xefc60000U;
    return word ^ word >> 18;
}
