/* The program behind samples/toolbox: small routines that change with REVISION, as a project's do
 * over time. It is built once for each test (-DTEST=sort_random -DREVISION=12), prints the seconds
 * of each repetition, and exits 1 when the routine gave a wrong answer. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifndef TEST
#define TEST sort_random
#define REVISION 48
#endif

enum { REPETITIONS = 10, WORDS = 1 << 20, BYTES = 4 * WORDS };

static uint32_t input[WORDS], scratch[WORDS];
static volatile uint64_t sink; /* keeps results alive */

static inline uint32_t next_random(uint32_t *state)
{
    *state = *state * 1664525U + 1013904223U;
    return *state ^ (*state >> 15);
}

static inline bool less(uint32_t a, uint32_t b)
{
    return a < b;
}

/* Slower from 48: callers may supply the comparison, so it is no longer inlined. */
static bool (*volatile custom_less)(uint32_t, uint32_t) = less;

static inline bool precedes(uint32_t a, uint32_t b)
{
    return REVISION >= 48 ? custom_less(a, b) : less(a, b);
}

static inline void insertion_sort(uint32_t *items, int32_t count)
{
    for (int32_t i = 1; i < count; i++) {
        const uint32_t item = items[i];
        int32_t j = i;
        for (; j > 0 && precedes(item, items[j - 1]); j--)
            items[j] = items[j - 1];
        items[j] = item;
    }
}

/* Faster from 12: short ranges go to insertion sort. */
static inline void quicksort(uint32_t *items, int32_t count)
{
    if (count <= (REVISION >= 12 ? 24 : 1)) {
        insertion_sort(items, count);
        return;
    }
    const uint32_t pivot = items[count / 2];
    int32_t low = 0, high = count - 1;
    while (low <= high) {
        while (precedes(items[low], pivot))
            low++;
        while (precedes(pivot, items[high]))
            high--;
        if (low <= high) {
            const uint32_t swapped = items[low];
            items[low++] = items[high];
            items[high--] = swapped;
        }
    }
    quicksort(items, high + 1);
    quicksort(items + low, count - low);
}

static inline bool sort_random(void)
{
    memcpy(scratch, input, sizeof scratch);
    quicksort(scratch, WORDS);
    return scratch[0] <= scratch[WORDS - 1];
}

static inline bool sort_sorted(void)
{
    for (uint32_t i = 0; i < WORDS; i++)
        scratch[i] = i;
    for (int32_t round = 0; round < 6; round++)
        quicksort(scratch, WORDS);
    return scratch[7] == 7;
}

/* Faster from 30: two bytes a step. */
static inline bool hash_pieces(size_t length)
{
    const uint8_t *bytes = (const uint8_t *)input;
    for (size_t start = 0; start < (size_t)BYTES * 16; start += length) {
        const uint8_t *piece = bytes + start % BYTES;
        uint64_t hash = start;
        for (size_t i = 0; i < length; i += REVISION >= 30 ? 2 : 1)
            hash = (hash ^ piece[i] ^ (REVISION >= 30 ? (uint64_t)piece[i + 1] << 8 : 0)) * 0x100000001b3U;
        sink = hash;
    }
    return true;
}

static inline bool hash_short(void)
{
    return hash_pieces(8);
}

static inline bool hash_long(void)
{
    return hash_pieces(4096);
}

/* Slower from 21 to 26: the table is half the size, so probes are longer. */
static inline bool table_insert(void)
{
    const uint32_t slots = REVISION >= 21 && REVISION <= 26 ? 1 << 15 : 1 << 16;
    for (size_t round = 0; round < 400; round++) {
        memset(scratch, 0, slots * sizeof *scratch);
        for (size_t i = 0; i < 20000; i++) {
            const uint32_t key = input[round * 2000 + i];
            uint32_t slot = key % slots;
            while (scratch[slot] && scratch[slot] != key)
                slot = (slot + 1) % slots;
            scratch[slot] = key;
        }
    }
    sink = scratch[1];
    return true;
}

/* Faster from 48: the inner loop walks along rows instead of down columns. */
static inline bool matrix_multiply(void)
{
    const size_t side = 500;
    const uint32_t *left = input, *right = input + side * side;
    memset(scratch, 0, side * side * sizeof *scratch);
    for (size_t i = 0; i < side; i++)
        for (size_t outer = 0; outer < side; outer++)
            for (size_t inner = 0; inner < side; inner++) {
                const size_t j = REVISION >= 48 ? inner : outer, k = REVISION >= 48 ? outer : inner;
                scratch[i * side + j] += left[i * side + k] * right[k * side + j];
            }
    sink = scratch[side];
    return true;
}

/* Drifts from 25: every revision looks for one more keyword. */
static inline bool text_search(void)
{
    static volatile uint32_t keywords = 80 + (REVISION > 24 ? REVISION - 24 : 0);
    for (uint32_t keyword = 0; keyword < keywords; keyword++)
        for (size_t i = 0; i < WORDS; i++)
            if ((input[i] & 0xffff) == keyword)
                sink = i;
    return true;
}

static inline uint32_t crc_whole_byte(uint32_t crc)
{
    return (crc >> 8) ^ scratch[crc & 255];
}

static inline uint32_t crc_two_nibbles(uint32_t crc)
{
    for (uint32_t done = 0; done < 8; done += 4)
        crc = (crc >> 4) ^ scratch[crc & 15];
    return crc;
}

/* Slower from 36: a table of 16 entries replaces the one of 256. */
static inline bool crc_32(void)
{
    const uint32_t bits = REVISION >= 36 ? 4 : 8, mask = (1U << bits) - 1;
    for (uint32_t i = 0; i <= mask; i++) {
        scratch[i] = i;
        for (uint32_t bit = 0; bit < bits; bit++)
            scratch[i] = (scratch[i] >> 1) ^ (scratch[i] & 1 ? 0xedb88320U : 0);
    }
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < (size_t)BYTES * 6; i++) {
        crc ^= ((const uint8_t *)input)[i % BYTES];
        crc = REVISION >= 36 ? crc_two_nibbles(crc) : crc_whole_byte(crc);
    }
    sink = crc;
    return true;
}

/* Broken from 48: the result is not used, so the compiler removes the work. */
static inline bool random_next(void)
{
    uint32_t state = input[0], sum = 0;
    for (int32_t i = 0; i < 50000000; i++)
        sum += next_random(&state);
    if (REVISION < 48)
        sink = sum;
    return true;
}

/* Wrong at 33 and 34: the last run of equal bits is dropped. */
static inline bool rle_encode(void)
{
    const uint32_t total = 12 * WORDS;
    uint32_t length = 1, encoded = 0;
    for (uint32_t i = 1; i < total; i++, length++)
        if ((input[i % WORDS] ^ input[(i - 1) % WORDS]) & 16) {
            sink = length;
            encoded += length;
            length = 0;
        }
    return encoded + (REVISION == 33 || REVISION == 34 ? 0 : length) == total;
}

/* Never changed, and at the mercy of the caches. */
static inline bool list_walk(void)
{
    uint32_t at = 0;
    for (uint32_t i = 0; i < 600000; i++)
        at = (input[at] + i) % WORDS;
    sink = at;
    return true;
}

/* Measured from 40. */
static inline bool alloc_churn(void)
{
    void *live[1024] = {0};
    for (size_t i = 0; i < WORDS; i++) {
        const uint32_t word = input[i];
        free(live[word % 1024]);
        live[word % 1024] = malloc(16 + (word >> 20));
    }
    for (size_t i = 0; i < 1024; i++)
        free(live[i]);
    return true;
}

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int main(void)
{
    uint32_t state = 1;
    for (size_t i = 0; i < WORDS; i++)
        input[i] = next_random(&state);
    bool right = true;
    for (int32_t i = 0; i < REPETITIONS; i++) {
        const double start = seconds_now();
        right &= TEST();
        printf("%s%.5f", i ? ", " : "", seconds_now() - start);
    }
    return right ? 0 : 1;
}
