/* The table of the self and total time of a timeline's spans, or of their change between two timelines. */
#pragma once

#include "src/analysis/profile/span_times.h"
#include "src/base/text.h"
#include "ui/views/catalog/profile_files.h"

/* Which rows a table has, and how their names are shown. */
struct span_choice {
    bool is_by_detail;  /* a row for each name and detail, rather than for each name */
    struct texts names; /* of the spans to list; if empty, all spans, or by detail all with a detail */
    bool is_mangled;    /* shows names as written, not by readable_span_label() */
};

/* sum_span_times() for one file or two, each of which must have a timeline. */
struct span_times span_times_of_pair(struct arena *arena, const struct loaded_files *pair);

/* A table of the chosen `times`, in their sequence; with `is_difference`, of both sides and their change. */
struct table spans_table(struct arena *arena, const struct span_times *times, bool is_difference,
                         const struct span_choice *choice);

/* The duration and number of spans of each timeline, with any unfinished spans and further threads. */
struct styled_line timeline_totals(struct arena *arena, const struct loaded_files *pair);

/* A sentence on leading_span_name(); empty if there is none, or for a single timeline. `times` is
 * from span_times_of_pair(). */
struct styled_line timeline_headline(struct arena *arena, const struct loaded_files *pair,
                                     const struct span_times *times);

/* A span's name or detail for people: a symbol is demangled, and a path loses each "folder/..". */
const char *readable_span_label(struct arena *arena, const char *text);

struct short_text duration_text(double nanoseconds);
