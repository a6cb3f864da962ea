/* The table of a profile's functions, or of how they differ between two profiles. */
#pragma once

#include "src/analysis/profile/growth.h"
#include "src/analysis/profile/overlap.h"
#include "ui/views/catalog/profile_files.h"

struct function_row {
    struct function_pair pair;
    const struct profile_view *view;
    const char *demangled;         /* NULL until first needed */
    struct function_growth growth; /* of two profiles, on the view's scale */
};

/* A view must not move in memory once it is open. */
struct profile_view {
    struct arena *arena;
    const struct profile *before, *after; /* `before` is NULL for a single profile */
    const char *before_label, *after_label;
    bool compares_counts;          /* there are two profiles, and they count the same thing */
    struct overlap overlap;        /* how alike two profiles are */
    VEC(struct function_row) rows; /* as pair_functions() sorts them */
    struct growth_scale scale;     /* of two profiles */
    const char *rate_name; /* of the metric whose reciprocals are the scale's times; NULL if it is a time */
    double widest_share;   /* the largest share, or change as a share of the whole: it fills a bar */
    bool shows_mangled;
};

/* Pairs the functions of one profile from each file: the profile called `name`, or for NULL the first that
 * both files have, or else the first of each; two times are never passed over for another count. Fails if a
 * file has no such profile. */
bool profile_view_open(struct profile_view *view, struct arena *arena, const struct loaded_files *pair,
                       const char *name, struct diag *diag);

/* For two profiles: compares them anew on a basis that suits them. */
void profile_view_set_basis(struct profile_view *view, enum growth_basis basis);

/* An empty table for struct function_row, with the columns that say something of such profiles. */
struct table functions_table(struct arena *arena, const struct profile_view *view);

/* Puts a table's rows in the sequence that people get: of two profiles, what grew most comes first. */
void sort_functions_for_people(struct table *table);

const struct function *row_function(const struct function_row *row); /* the later side, or else the earlier */
const char *row_name(const struct function_row *row);                /* demangled, unless `shows_mangled` */

/* Whether two profiles differ too little in this function for people to be shown it unasked. */
bool function_row_is_folded(const struct function_row *row);

/* A bar of up to ten cells for `share` out of `widest`. If `is_change`, it has the colour of worse or better.
 */
struct cell bar_cell(struct arena *arena, double share, double widest, bool is_change);
