#include "src/layout/llvm/mt19937.h"

enum { MIDDLE_WORD = 397 };

void mt19937_seed(struct mt19937 *generator, uint32_t seed)
{
    generator->next = 0;
    for (uint32_t i = 0; i < MT19937_WORDS; i++) {
        generator->words[i] = seed;
        seed = 1812433253U * (seed ^ seed >> 30) + i + 1;
    }
}

/* A word is renewed when it is drawn, since most generators here draw only a few. */
uint32_t mt19937_next(struct mt19937 *generator)
{
    uint32_t *words = generator->words;
    const uint32_t at = generator->next, after = (at + 1) % MT19937_WORDS;
    const uint32_t joined = (words[at] & 0x80000000U) | (words[after] & 0x7fffffffU);
    uint32_t word = words[(at + MIDDLE_WORD) % MT19937_WORDS] ^ joined >> 1 ^ (joined & 1 ? 0x9908b0dfU : 0);
    words[at] = word;
    generator->next = after;
    word ^= word >> 11;
    word ^= word << 7 & 0x9d2c5680U;
    word ^= word << 15 & 0xefc60000U;
    return word ^ word >> 18;
}
