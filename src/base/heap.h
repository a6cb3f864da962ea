/* Tunes malloc() for arenas, which come and go by the megabyte: faulting their pages in would cost more than
 * the work that is done in them. Both functions do nothing without glibc. */
#pragma once

void heap_set_up(void); /* call once, before any thread starts */

/* Asks for huge pages in the next 32 MiB of the calling thread's heap, once for each thread. The resident
 * size then grows in steps of 2 MiB, which a forked child inherits. A refusal only costs time. */
void heap_prefer_huge_pages(void);
