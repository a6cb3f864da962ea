/* The table of a profile's functions, or of how they differ between two profiles. */
#pragma once

#include "src/analysis/profile/difference.h"
#include "src/analysis/profile/overlap.h"
#include "ui/views/catalog/profile_files.h"

struct function_row {
    struct function_pair pair;
    const struct profile_view *view;
    const char *demangled; /* NULL until first needed */
};

/* A view must not move in memory once it is open. */
struct profile_view {
    struct arena *arena;
    const struct profile *before, *after; /* `before` is NULL for a single profile */
    const char *before_label, *after_label;
    bool compares_counts;          /* there are two profiles, and they count the same thing */
    struct overlap overlap;        /* how alike two profiles are */
    VEC(struct function_row) rows; /* as pair_functions() sorts them */
    double widest_share;           /* the largest share or change of share, which fills a bar */
    bool shows_mangled;
};

/* Pairs the functions of one profile from each file: the profile called `name`, or for NULL the first that
 * both files have, or else the first of each. Fails if a file has no such profile. */
bool profile_view_open(struct profile_view *view, struct arena *arena, const struct loaded_files *pair,
                       const char *name, struct diag *diag);

struct table functions_table(const struct profile_view *view); /* empty, for struct function_row */

const struct function *row_function(const struct function_row *row); /* the later side, or else the earlier */
const char *row_name(const struct function_row *row);                /* demangled, unless `shows_mangled` */

/* Whether the function's counts, share, hash or heat differ between the profiles, or one of them lacks it. */
bool function_row_has_changed(const struct function_row *row);

/* A bar of up to ten cells for `share` out of `widest`. If `is_change`, it is made of + or - signs. */
struct cell bar_cell(struct arena *arena, double share, double widest, bool is_change);
