/* What the Compare screen shows. The names and the reference stay put, and the other columns scroll. */
#pragma once

#include "ui/tui/widgets/list.h"
#include "ui/views/compare/columns.h"

enum shown_parts { SHOWS_BOTH, SHOWS_CHANGES, SHOWS_VALUES, SHOWN_PARTS_COUNT };

struct compare_page {
    const struct comparison *comparison;
    struct geomean_rows geomeans; /* of the list's rows */
    enum shown_parts shown;
    size_t chosen; /* a column */

    /* As last drawn: */
    size_t first;                      /* the place of the first column that scrolls */
    int32_t value_width, change_width; /* they only grow, so that scrolling shifts little */
};

/* Places count from the left, and 0 is the reference's. */
size_t column_at_place(const struct comparison *comparison, size_t place);
size_t place_of_column(const struct comparison *comparison, size_t column);

/* The header, the rows, and the geometric mean of the cursor's metric. The list must have rows. Returns
 * a few signs that tell of the columns out of sight. */
const char *draw_compare_page(struct area area, struct compare_page *page, struct list *list);

/* Why the chosen cell has its verdict, and if there is room, its samples. */
void draw_compare_pane(struct area area, const struct compare_page *page, const struct comparison_row *row);
