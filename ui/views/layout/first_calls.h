/* Functions by their first call: across a file's temporal traces or in one, alone or side by side. */
#pragma once

#include "ui/views/layout/traces.h"

enum call_view_kind { ONE_FILE, TWO_FILES, ONE_TRACE, TWO_TRACES };

/* One trace has its whole file as the earlier side. */
struct call_view {
    enum call_view_kind kind;
    const char *earlier, *later; /* what the sides are called; the first is NULL for ONE_FILE */
    size_t longest;              /* of the traces on both sides */
    struct paired_calls calls;
};

struct call_view call_view_of(struct arena *arena, const struct chosen_traces *chosen_list);

/* Of struct paired_call. */
struct table first_calls_table(struct arena *arena, const struct call_view *view, bool is_mangled);

/* What is shown, and how many functions that makes. */
struct styled_line call_view_caption(struct arena *arena, const struct call_view *view);
struct styled_line call_view_totals(struct arena *arena, const struct call_view *view);
