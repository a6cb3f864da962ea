/* The spans of a timeline over time, a thread at a time. */
#pragma once

#include "ui/tui/explorer.h"
#include "ui/views/profile/spans.h"

/* Borrows the pair. Selects the longest of the spans that `time` adds up, unless that is NULL. */
void thread_screen_open(struct explorer *explorer, const struct loaded_pair *pair,
                        const struct span_time *time, bool is_mangled);
