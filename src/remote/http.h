/* The heads of HTTP responses, each a status line and header fields, as `curl --include` prints them. */
#pragma once

#include <stdint.h>

#include "src/base/arena.h"

/* The length of the heads that `output` starts with. A proxy's head or an interim one may come before the
 * final head, which is copied to `final_head`. */
size_t http_skip_heads(struct arena *arena, const char *output, const char **final_head);

/* The seconds that the head's Retry-After asks a client to wait; 0 if it has no valid one. A date is counted
 * from the head's own Date, since clocks differ, or else from `now`, in seconds since 1970. */
int64_t http_retry_after(struct arena *arena, const char *head, int64_t now);
