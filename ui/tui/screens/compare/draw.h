/* Draws the Compare screen. The names and the reference stay put, and the other columns scroll. */
#pragma once

#include "ui/tui/widgets/list.h"
#include "ui/views/compare/columns.h"

enum shown_parts { SHOWS_BOTH, SHOWS_CHANGES, SHOWS_VALUES, SHOWN_PARTS_COUNT };

struct compare_page {
    const struct comparison *comparison;
    struct geomean_rows geomeans; /* of the list's rows, one for each metric */
    enum shown_parts shown;       /* in the cells of every column but the reference */
    size_t chosen;                /* the index of the underlined column */

    /* As last drawn: */
    size_t first;                      /* the position of the first scrolling column in sight */
    int32_t value_width, change_width; /* they only grow, so that scrolling shifts little */
};

/* Positions count from the left of the screen, and the reference is at 0. */
size_t column_at_position(const struct comparison *comparison, size_t position);
size_t position_of_column(const struct comparison *comparison, size_t column);

/* Draws the header, the rows, and the geometric mean of the cursor's metric. The list must have rows. Returns
 * a text such as "‹3 2›", which counts the columns out of sight on each side. */
const char *draw_compare_page(struct area area, struct compare_page *page, struct list *list);

/* Draws why the chosen cell has its verdict, and if there is room, its samples. */
void draw_compare_pane(struct area area, const struct compare_page *page, const struct comparison_row *row);
