#include "src/base/heap.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { MEBIBYTE = 1 << 20, HUGE_PAGE_BYTES = 2 * MEBIBYTE };

/* The heap keeps so much freed memory, and grows by so much; larger blocks are mapped on their own. */
enum { KEPT_BYTES = 64 * MEBIBYTE, GROWTH_BYTES = 32 * MEBIBYTE, MAX_BLOCK_BYTES = 4 * MEBIBYTE };

void heap_set_up(void)
{
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
    mallopt(M_MMAP_THRESHOLD, MAX_BLOCK_BYTES);
    mallopt(M_TOP_PAD, GROWTH_BYTES);
#endif
    heap_prefer_huge_pages();
}

/* A large block comes from the free end of the heap, so its address tells where later blocks will lie. The
 * first half mebibyte keeps its small pages, since most commands need no more. */
void heap_prefer_huge_pages(void)
{
#if defined __GLIBC__ && defined MADV_HUGEPAGE
    char *block = malloc(MEBIBYTE + HUGE_PAGE_BYTES);
    if (block) {
        char *start = block + MEBIBYTE / 2;
        madvise(start + -(uintptr_t)start % HUGE_PAGE_BYTES, GROWTH_BYTES, MADV_HUGEPAGE);
    }
    free(block);
#endif
}
