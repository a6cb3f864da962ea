/* Draws the Compare screen. The names and the reference stay put, and the other columns scroll. */
#pragma once

#include "ui/tui/widgets/list.h"
#include "ui/views/compare/columns.h"

enum shown_parts { SHOWS_BOTH, SHOWS_CHANGES, SHOWS_VALUES, SHOWN_PARTS_COUNT };

struct compare_page {
    const struct comparison *comparison;
    struct geomean_rows geomeans; /* of the list's rows, one for each metric */
    enum shown_parts shown;       /* in the cells of every column but the reference */
    bool is_shown_chosen;         /* by the user; until then, values give way if five columns would not fit */
    size_t chosen;                /* the index of the underlined column */

    /* As last drawn: */
    size_t first, count; /* the position of the first scrolling column in sight, and how many are */
    int32_t value_width, change_width; /* they only grow, so that scrolling shifts little */
};

/* Positions count from the left of the screen, and the reference is at 0. */
size_t column_at_position(const struct comparison *comparison, size_t position);
size_t position_of_column(const struct comparison *comparison, size_t column);

/* Draws the header, the rows, and the geometric mean of the cursor's metric. The list must have rows. */
void draw_compare_page(struct area area, struct compare_page *page, struct list *list);

/* "‹ 3 more orders, 2 worse cells", for the columns out of sight on one side of the page as it was last
 * drawn: `side` is -1 or 1. NULL if there are none. */
const char *hidden_columns_text(struct arena *arena, const struct compare_page *page, const struct list *list,
                                int32_t side);

/* Draws why the chosen cell has its verdict, and if there is room, its samples. */
void draw_compare_pane(struct area area, const struct compare_page *page, const struct list *list);
