/* Independent pieces of work, on as many cores as there are. */
#ifndef BENCHTOP_PARALLEL_H
#define BENCHTOP_PARALLEL_H

#include <stddef.h>

/* Calls `work` once for each index below `count`, in no certain sequence, and returns when all are done. */
void in_parallel(size_t count, void (*work)(void *context, size_t index), void *context);

#endif
