/* The Time screen: the spans of a timeline along a time axis, one thread at a time. */
#pragma once

#include "ui/tui/explorer.h"
#include "ui/views/profile/spans.h"

extern const struct screen_kind thread_screen;

/* Borrows the pair. Selects the longest of the spans that `time` adds up, unless `time` is NULL. */
void thread_screen_open(struct explorer *explorer, const struct loaded_files *pair,
                        const struct span_time *time, bool is_mangled);
