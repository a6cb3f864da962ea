/* A list of choices at the foot of the screen that it changes. */
#pragma once

#include "ui/tui/explorer.h"

struct item {
    const char *label, *note; /* the note may be NULL */
    bool is_marked;
    int64_t value; /* different for each item */
};

struct menu {
    const char *title;
    void (*offer)(struct explorer *explorer, struct screen *menu);      /* calls menu_add() */
    void (*choose)(struct explorer *explorer, const struct item *item); /* once the menu has closed */
    void (*toggle)(struct explorer *explorer, const struct item *item); /* while it is open; may be NULL */
};

/* Does nothing on a tab that needs runs, where there are none. */
void menu_open(struct explorer *explorer, const struct menu *menu);

/* For a menu that needs no runs. */
void menu_open_anywhere(struct explorer *explorer, const struct menu *menu);

bool menu_is_open(const struct explorer *explorer, const struct menu *menu);

/* Texts must last until the next refresh: the menu's `view` will do. */
void menu_add(struct screen *menu, const char *label, const char *remark, bool is_marked, int64_t value);
