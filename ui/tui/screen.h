/* Screens and their keys. A new screen is a file that defines a struct screen_kind. */
#pragma once

#include "src/model/series.h"
#include "ui/tui/widgets/list.h"

struct explorer;
struct explorer_config;

/* What the cursor is on. Without an order, it is on nothing. */
struct cursor_item {
    struct run_set run_set;
    const struct series *series; /* NULL for the order's event */
    const struct series *worst;  /* of that event */
    struct run_set earlier;      /* that the pick is held against */
    const char *noted_order;     /* NULL for the pick's own */
    const struct run_entry *run; /* where the screen is about runs */
};

/* One row drives the keys, the `:` command, the help and the hint on the last line. */
struct binding {
    const char *keys;        /* names as in struct input, a space apart */
    const char *name, *help; /* either may be NULL */
    void (*act)(struct explorer *explorer, int32_t argument);
    int32_t argument;
    const char *hint; /* NULL for most */
};

struct keymap {
    const char *title;
    const struct binding *bindings;
    size_t count;
};

#define KEYMAP(title, bindings)             \
    {                                       \
        title, bindings, COUNT_OF(bindings) \
    }

extern const struct keymap moving_keys, searching_keys, sorting_keys, order_keys, copy_and_save_keys,
    overlay_keys, triage_keys, open_profile_keys;

struct screen {
    const struct screen_kind *kind;
    struct screen *below; /* NULL for a tab */
    void *state;          /* the kind's own; starts zeroed */
    struct arena arena;   /* for as long as the screen is open */
    struct arena view;    /* from one refresh to the next */
    bool is_fresh;
    const struct keymap *general_keys; /* that work on every screen, after its own keymaps */

    /* A screen is a list or a page. */
    struct list list;
    struct {
        int32_t first, height, total; /* rows */
    } page;
};

enum { MAX_KEYMAPS = 12 };

/* Only `title`, `keymaps` and `draw` are required. */
struct screen_kind {
    const char *title;
    const struct keymap *keymaps[MAX_KEYMAPS]; /* the first binding of a key counts; NULL last */
    size_t state_size;
    const char *searched; /* for a list: see struct list */

    /* For a tab: takes its first filter, sorting and the like from the command line. */
    void (*configure)(struct screen *screen, const struct explorer_config *config);

    /* For a tab of profiles or traces, which of them it lists: HAS_PROFILE and so on. 0 for a tab of runs. */
    uint32_t profile_contents;

    /* Rebuilds what the screen shows. Until then, nothing that it took from the report may be used. */
    void (*refresh)(struct explorer *explorer, struct screen *screen);
    void (*draw)(struct explorer *explorer, struct screen *screen, struct area area);
    void (*close)(struct screen *screen);

    /* For a search that failed: if a row that is folded away matches, shows it and returns true. */
    bool (*unfold)(struct explorer *explorer, struct screen *screen);

    /* What a page gives to be written, or in brief to be copied. A list gives its rows. */
    struct table (*share)(struct screen *screen, struct arena *arena, bool in_brief);

    /* Does a piece of slow work between keys, while the screen is in front. False if there is none. */
    bool (*step)(struct explorer *explorer, struct screen *screen);

    /* For the first line, where the report's orders are not what the screen compares. */
    struct styled_line (*caption)(const struct screen *screen, struct arena *arena);

    /* What the cursor is on, for a note, a setting or a profile. */
    struct cursor_item (*cursor_item)(const struct explorer *explorer, const struct screen *screen);
};

extern const struct screen_kind report_screen, compare_screen, changes_screen, runs_screen, machines_screen,
    test_screen, help_screen, notices_screen, notes_screen, profiles_screen, traces_screen, profile_screen,
    function_screen, summary_screen, flame_screen, flame_difference_screen, timeline_screen, details_screen,
    thread_screen, temporal_screen, first_calls_screen, layouts_screen, pages_screen, page_screen;

struct screen *screen_new(const struct screen_kind *kind, const struct keymap *general_keys);
void screen_free(struct screen *screen);

/* Both refresh the screen if it is stale. */
void screen_freshen(struct explorer *explorer, struct screen *screen);
void screen_draw(struct explorer *explorer, struct screen *screen, struct area area);

/* For a page's `draw`: `content` draws all of it from row 0 on, and returns how many rows that took. */
void screen_draw_page(struct explorer *explorer, struct screen *screen, struct area area,
                      int32_t (*content)(struct explorer *explorer, struct screen *screen, struct area area));

/* The screen's keymaps in the sequence in which they are tried; NULL after the last. */
const struct keymap *screen_keymap(const struct screen *screen, size_t index);

/* For `for (size_t i = 0; (binding = screen_binding(screen, i)); i++)`. */
const struct binding *screen_binding(const struct screen *screen, size_t index);

/* NULL if the key does nothing on this screen. */
const struct binding *screen_binding_for(const struct screen *screen, const char *key);
