/* The memory pages of a layout, the functions on each page, and how the scored traces use them. */
#pragma once

#include "ui/views/layout/scores.h"

/* How the traces use a page or a function. */
struct trace_usage {
    const struct page_view *view;
    size_t traces; /* how many of the scored traces call the function, or touch the page */
    uint32_t call; /* the number from 1 of the selected trace's first call that does so; 0 for none */
};

/* A function of the layout that has a size above 0. */
struct placed_function {
    struct trace_usage usage;
    const struct slot *slot;
    const char *demangled;
};

struct page {
    struct trace_usage usage;
    const struct placed_function *functions; /* a function is on every page that it spans */
    size_t function_count;
};

/* A view must not move in memory once it is open. */
struct page_view {
    const struct score *score;
    VEC(struct placed_function) functions;
    struct page *pages;
    size_t page_count;
    size_t trace; /* the index of the selected trace among those scored */
    bool shows_mangled;
};

/* Fills the view from a scored layout. `trace` and `shows_mangled` keep their values. */
void page_view_open(struct page_view *view, struct arena *arena, const struct score *score);
void page_view_select_trace(struct page_view *view, size_t trace); /* updates each usage's `call` */

/* The layout's name, and how many of its pages the selected trace touches. */
struct styled_line page_view_caption(struct arena *arena, const struct page_view *view);

size_t page_number(const struct page *page);                              /* from 0 */
const char *placed_function_name(const struct placed_function *function); /* heeds `shows_mangled` */

struct table pages_table(struct arena *arena, const struct page_view *view);       /* of struct page */
struct table placed_functions_table(struct arena *arena, const struct page *page); /* of its `functions` */
