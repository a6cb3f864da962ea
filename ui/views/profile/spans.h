/* The table of the self and total time of a timeline's spans, or of their change between two timelines. */
#pragma once

#include "src/analysis/profile/span_times.h"
#include "src/base/text.h"
#include "ui/views/catalog/profile_files.h"

/* Which rows a table has, and how their names are shown. */
struct span_choice {
    bool is_by_detail;
    struct texts names; /* empty for all spans; by detail, for all that have a detail */
    bool is_mangled;
};

/* Every file of the pair must have a timeline. */
struct span_times span_times_of_pair(struct arena *arena, const struct loaded_files *pair);

/* A table of struct span_time, in the sequence of `times`. */
struct table spans_table(struct arena *arena, const struct span_times *times, bool is_difference,
                         const struct span_choice *choice);

/* The duration and number of spans of each timeline, and any unfinished spans and further threads. */
struct styled_line timeline_totals(struct arena *arena, const struct loaded_files *pair);

/* A span's name or detail for people: a symbol is demangled, and a path loses each "folder/..". */
const char *readable_span_label(struct arena *arena, const char *text);

struct short_text duration_text(double nanoseconds);
