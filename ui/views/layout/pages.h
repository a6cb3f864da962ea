/* The pages of a layout, the functions on each, and what the scored traces do with them. */
#pragma once

#include "ui/views/layout/scores.h"

/* How a page or a function is used. */
struct usage {
    const struct page_view *view;
    size_t traces; /* that reach it */
    uint32_t call; /* of the selected trace, from 1, that first does; 0 if none does */
};

/* A function that takes room. */
struct resident {
    struct usage usage;
    const struct slot *slot;
    const char *demangled;
};

/* A function is on every page that it spans. */
struct page {
    struct usage usage;
    const struct resident *residents;
    size_t resident_count;
};

/* It must not move once it is open. */
struct page_view {
    const struct score *score;
    VEC(struct resident) residents;
    struct page *pages;
    size_t page_count;
    size_t trace; /* the selected one, among those that are scored */
    bool shows_mangled;
};

/* Keeps the view's trace and its way with names. */
void page_view_open(struct page_view *view, struct arena *arena, const struct score *score);
void page_view_select(struct page_view *view, size_t trace);

/* The layout, and what the selected trace touches of it. */
struct styled_line page_view_line(struct arena *arena, const struct page_view *view);

size_t page_number(const struct page *page);
const char *resident_name(const struct resident *resident); /* as people see it */

struct table pages_table(struct arena *arena, const struct page_view *view); /* of struct page */
struct table residents_table(struct arena *arena, const struct page *page);  /* of struct resident */
