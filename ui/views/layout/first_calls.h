/* Functions by their first call, across a file's temporal traces or in one trace, alone or side by side. */
#pragma once

#include "ui/views/layout/traces.h"

enum call_view_kind { ONE_FILE, TWO_FILES, ONE_TRACE, TWO_TRACES };

struct call_view {
    enum call_view_kind kind;    /* for ONE_TRACE, the earlier side is the whole file of that trace */
    const char *earlier, *later; /* the names of the sides; `earlier` is NULL for ONE_FILE */
    size_t longest;              /* the length of the longest trace on either side */
    struct paired_calls calls;
};

/* Pairs the calls of the sides. Two files are sorted by shift; one trace lists only its own functions. */
struct call_view call_view_of(struct arena *arena, const struct chosen_traces *traces);

/* A table of struct paired_call. Function names are demangled, unless `is_mangled`. */
struct table first_calls_table(struct arena *arena, const struct call_view *view, bool is_mangled);

/* The caption names the files or traces, and the totals count their functions. */
struct styled_line call_view_caption(struct arena *arena, const struct call_view *view);
struct styled_line call_view_totals(struct arena *arena, const struct call_view *view);
