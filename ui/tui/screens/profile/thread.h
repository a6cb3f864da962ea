/* The Time screen: a timeline's spans, its named and nested stretches of time, one thread at a time. */
#pragma once

#include "ui/tui/explorer.h"
#include "ui/views/profile/spans.h"

extern const struct screen_kind thread_screen;

/* Borrows the pair. Selects the longest span of `time` (may be NULL), preferring the later file. */
void thread_screen_open(struct explorer *explorer, const struct loaded_files *pair,
                        const struct span_time *time, bool is_mangled);
