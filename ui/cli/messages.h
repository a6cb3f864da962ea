/* Standard error: messages, and a progress bar that each message erases. */
#pragma once

#include "src/base/text.h"
#include "src/model/run_set.h"

/* Prints one line after "benchtop: ", with its control characters made visible. */
PRINTF_LIKE(1, 2) void message_print(const char *format, ...);

/* Like message_print(), but allocates nothing and escapes nothing, so `text` must not come from the user. */
void message_print_literal(const char *text);

/* Draws the bar on a terminal: now and then, or at once for a large `size` in bytes. `done`: 0 to 1. */
void progress_show(const char *path, size_t size, double done);
void progress_show_text(const char *text); /* in place of the bar, at once, and cut to fit */
void progress_hide(void);

/* If `word`, a selector or an order, is a date, prints the order that it meant on each machine. */
void message_dated_orders(const char *word, const struct run_sets *run_sets);
