/* The chart of one history or of an overlay, as the Test screen and `history` show it. */
#pragma once

#include "ui/draw/chart.h"
#include "ui/views/history/chart_model.h"

/* `roles` and the judgement may be NULL. */
struct charted_history chart_history(struct arena *arena, const struct history_summary *summary,
                                     struct changes changes, const struct run_set *roles,
                                     struct judged_points judged);

/* Shows the changes, which are those of the first line, and the roles only if all lines have one machine. */
struct charted_history chart_overlay(struct arena *arena, const struct overlay *overlay,
                                     struct changes changes, const struct run_set *roles);

struct history_chart history_chart_of(struct arena *arena, const struct charted_history *history,
                                      const struct chart_window *window, int32_t width);

/* Explains the scale and the band, and then lists the changes that are shown, newest first. */
struct styled_line history_chart_legend(struct arena *arena, const struct charted_history *history,
                                        const struct history_chart *chart);

uint16_t change_style_at(const struct changes *changes, size_t point); /* of a change there; else plain */
