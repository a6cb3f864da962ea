#include "src/base/heap.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { MEBIBYTE = 1 << 20, HUGE_PAGE_BYTES = 2 * MEBIBYTE };

/* The heap keeps up to KEPT_BYTES of freed memory. A block above MAX_BLOCK_BYTES is mapped on its own. */
enum { KEPT_BYTES = 64 * MEBIBYTE, GROWTH_BYTES = 32 * MEBIBYTE, MAX_BLOCK_BYTES = 4 * MEBIBYTE };

void heap_set_up(void)
{
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
    mallopt(M_MMAP_THRESHOLD, MAX_BLOCK_BYTES);
    mallopt(M_TOP_PAD, GROWTH_BYTES);
#endif
}

/* glibc takes a large block from the free end of the heap, and grows it in place. The padding is such a
 * block. It is never touched, and ends where a huge page begins, so that later blocks start in that page. */
void heap_prefer_huge_pages(void)
{
#if defined __GLIBC__ && defined MADV_HUGEPAGE && !defined __SANITIZE_ADDRESS__
    static _Thread_local char *padding;
    if (padding || !(padding = malloc(MEBIBYTE / 2)))
        return;
    const size_t size = MEBIBYTE + -((uintptr_t)padding + MEBIBYTE) % HUGE_PAGE_BYTES;
    madvise(padding + size, GROWTH_BYTES, MADV_HUGEPAGE);
    char *grown = realloc(padding, size);
    padding = grown ? grown : padding;
#endif
}
