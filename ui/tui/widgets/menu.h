/* A list of choices at the foot of the screen that it changes. */
#pragma once

#include "ui/tui/explorer.h"

struct menu_item {
    const char *label, *remark; /* the remark may be NULL */
    bool is_marked;
    int64_t value; /* different for each item */
};

struct menu {
    const char *title;
    void (*add_items)(struct explorer *explorer, struct screen *menu);       /* calls menu_add() */
    void (*choose)(struct explorer *explorer, const struct menu_item *item); /* Enter, once closed */
    void (*toggle)(struct explorer *explorer, const struct menu_item *item); /* Space; may be NULL */
};

/* Does nothing on a tab of runs if there are no runs. */
void menu_open(struct explorer *explorer, const struct menu *menu);

/* Opens the menu even where there are no runs. */
void menu_open_anywhere(struct explorer *explorer, const struct menu *menu);

bool menu_is_open(const struct explorer *explorer, const struct menu *menu);

/* The texts must last until the next refresh: the menu's `content` will do. */
void menu_add(struct screen *menu, const char *label, const char *remark, bool is_marked, int64_t value);
