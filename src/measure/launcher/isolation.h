/* Cuts a forked process off from what it inherited, so that the programs that it starts inherit none of it.
 */
#pragma once

#include <stddef.h>

/* Leaves the terminal's session, gives every signal its default action and unblocks it, opens /dev/null on
 * the standard streams, and closes all other descriptors except the `kept` ones, which are closed on exec. */
void isolate_process(const int *kept, size_t count);
