/* A list of choices at the foot of the screen that it changes. */
#pragma once

#include "ui/tui/explorer.h"

struct menu_item {
    const char *label, *remark; /* the remark may be NULL */
    bool is_marked;             /* is in effect now, and so has a dot */
    int64_t value;              /* different for each item */
};

struct menu {
    const char *title;
    void (*add_items)(struct explorer *explorer, struct screen *menu);       /* calls menu_add() */
    void (*choose)(struct explorer *explorer, const struct menu_item *item); /* Enter, after closing */
    void (*toggle)(struct explorer *explorer, const struct menu_item *item); /* Space; NULL: as Enter */
};

/* Both stack the menu on the front screen, but menu_open() does nothing on a tab of runs without runs. */
void menu_open(struct explorer *explorer, const struct menu *menu);
void menu_open_anywhere(struct explorer *explorer, const struct menu *menu);

bool menu_is_open(const struct explorer *explorer, const struct menu *menu); /* and in front */

/* Adds an item; the cursor starts on the first marked one. The texts must last as long as `content`. */
void menu_add(struct screen *menu, const char *label, const char *remark, bool is_marked, int64_t value);
