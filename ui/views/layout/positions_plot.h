/* Plots where one function is first called in each trace, on an axis as long as the longest trace. */
#pragma once

#include "ui/views/layout/first_calls.h"

/* The plot's height, which is the same for every function of the view. */
int32_t positions_plot_rows(const struct call_view *view);

/* Draws each side's figures and its box plot; a file on its own also gets a histogram. */
void draw_positions(struct area area, const struct call_view *view, const struct paired_call *call);
