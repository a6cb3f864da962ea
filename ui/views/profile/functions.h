/* The functions of a profile, or what moved between two. */
#pragma once

#include "src/analysis/profile/difference.h"
#include "src/analysis/profile/overlap.h"
#include "ui/views/catalog/profile_files.h"

struct function_row {
    struct function_pair pair;
    const struct profile_view *view;
    const char *demangled; /* once it has been asked for */
};

/* It must not move once it is open. */
struct profile_view {
    struct arena *arena;
    const struct profile *before, *after; /* the first is NULL for one alone */
    const char *before_label, *after_label;
    bool compares_counts; /* there are two, and they count the same thing */
    struct overlap overlap;
    VEC(struct function_row) rows; /* as pair_functions() sorts them */
    double widest_share;           /* that a bar has to show */
    bool shows_mangled;
};

/* Takes from each recording the profile of this name, or with NULL the first that both have. */
bool profile_view_open(struct profile_view *view, struct arena *arena, const struct loaded_pair *pair,
                       const char *name, struct diag *diag);

/* An empty table of struct function_row. */
struct table functions_table(const struct profile_view *view);

const struct function *row_function(const struct function_row *row); /* the later, if it has that */
const char *row_name(const struct function_row *row);                /* as people see it */
bool row_has_moved(const struct function_row *row);

/* Share of a `widest`, as a bar of up to ten cells; styled by its sign, if it `is_change`. */
struct cell bar_cell(struct arena *arena, double share, double widest, bool is_change);
