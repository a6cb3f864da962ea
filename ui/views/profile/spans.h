/* The self and total time of a timeline's spans, or how it differs between two. */
#pragma once

#include "src/analysis/profile/span_times.h"
#include "src/base/text.h"
#include "ui/views/catalog/profile_files.h"

/* Which rows a table has, and how it spells them. */
struct span_choice {
    bool is_by_detail;
    struct texts names; /* none: all, though by detail only the spans that have one */
    bool is_mangled;
};

/* Every item of the pair must have a timeline. */
struct span_times span_times_of_pair(struct arena *arena, const struct loaded_pair *pair);

/* Of struct span_time, in the sequence of `times`. */
struct table spans_table(struct arena *arena, const struct span_times *times, bool is_difference,
                         const struct span_choice *choice);

struct styled_line timeline_totals(struct arena *arena, const struct loaded_pair *pair);

/* A name or detail for people: demangled, or a path made direct. */
const char *readable_label(struct arena *arena, const char *text);

struct short_text duration_text(double nanoseconds);
