/* The pages of a layout, the functions on each page, and how the scored traces use them. */
#pragma once

#include "ui/views/layout/scores.h"

/* How the traces use a page or a function. */
struct trace_usage {
    const struct page_view *view;
    size_t traces; /* how many of the scored traces reach it */
    uint32_t call; /* the selected trace's first call to reach it, from 1; 0 if none does */
};

/* A function of the layout that has a size above 0. */
struct placed_function {
    struct trace_usage usage;
    const struct slot *slot;
    const char *demangled;
};

/* A function is on every page that it spans. */
struct page {
    struct trace_usage usage;
    const struct placed_function *functions;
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
void page_view_select_trace(struct page_view *view, size_t trace);

/* The layout's name, and how many of its pages the selected trace touches. */
struct styled_line page_view_caption(struct arena *arena, const struct page_view *view);

size_t page_number(const struct page *page);
const char *
placed_function_name(const struct placed_function *function); /* demangled, unless `shows_mangled` */

struct table pages_table(struct arena *arena, const struct page_view *view); /* of struct page */
struct table placed_functions_table(struct arena *arena,
                                    const struct page *page); /* of struct placed_function */
