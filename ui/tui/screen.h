/* Screens and their keys. A stacked screen is a file that defines a struct screen_kind, with a header for the
 * screen that opens it. A tab needs no header: see tabs.c. */
#pragma once

#include "src/analysis/inbox/event_group.h"
#include "src/export/bookmark.h"
#include "src/model/series.h"
#include "ui/tui/widgets/list.h"
#include "ui/workspace/tasks.h"

struct explorer;
struct explorer_config;

/* What the cursor is on. If `run_set` has no order, the cursor is on nothing. */
struct cursor_item {
    struct run_set run_set;
    const struct series *series;       /* NULL if the cursor is on an order or its event */
    const struct series *worst_series; /* that of the event's worst change */
    struct run_set reference;          /* what `run_set` is compared with */
    const char *noted_order;     /* the order that the note is stored under; NULL for that of `run_set` */
    const struct run_entry *run; /* NULL unless the screen lists runs */
    const struct judgement *judgement; /* of `series` in the report; may be NULL */
    const struct event_group *event;   /* NULL unless the screen lists events or their changes */
    const struct event_change *change; /* of that event: the cursor's, or else the worst */
};

enum triage_scope { TRIAGE_ROW, TRIAGE_ORDER, TRIAGE_EVENT, TRIAGE_MARKED_EVENTS, TRIAGE_LISTED_TESTS };

/* The events that the key for triage acts on. */
struct triaged_events {
    struct notes keys; /* one for each event and machine, with only its machine, order, test and metric */
    enum triage_scope scope;
};

/* What the user is looking at, for a bundle. Its texts may be borrowed from the screens. */
struct place {
    struct arena *arena;
    struct bookmark bookmark;   /* without a machine, it gets that of the first of `reviewed` */
    struct run_sets reviewed;   /* on any machines; the bundle has these orders and all later ones */
    struct run_sets references; /* the bundle has these orders too */
};

/* One row drives a key, its `:` command, its help and its hint. Exactly one of the two actions is set. */
struct binding {
    const char *keys;        /* names as in struct input, a space apart: "j Down" */
    const char *name, *help; /* `name` is the `:` command; either may be NULL */
    void (*act)(struct explorer *explorer);
    void (*act_with)(struct explorer *explorer, int32_t argument);
    int32_t argument; /* for `act_with` */
    const char *hint; /* for the last line of the terminal; NULL for most */
    bool (*is_hinted)(
        const struct explorer *explorer); /* whether the hint applies now, and so comes first; may be NULL */
};

void binding_run(const struct binding *binding, struct explorer *explorer);

struct keymap {
    const char *title;
    const struct binding *bindings;
    size_t count;
};

#define KEYMAP(title, bindings)             \
    {                                       \
        title, bindings, COUNT_OF(bindings) \
    }

/* For a kind's `keymaps`: a keymap that no other screen has, and so needs no name. */
#define OWN_KEYS(title, bindings) (&(const struct keymap)KEYMAP(title, bindings))

struct screen {
    const struct screen_kind *kind;
    struct screen *below;              /* NULL for a tab */
    void *state;                       /* the kind's own; starts zeroed */
    struct arena arena;                /* lasts as long as the screen is open */
    struct arena content;              /* lasts from one refresh to the next */
    bool is_fresh;                     /* clear it to have the screen refreshed before its next use */
    const struct keymap *general_keys; /* work on every screen, and are tried after the kind's keymaps */

    struct task task; /* the kind may start it; runs behind other screens too, until this one closes */

    /* A screen is a list, or a page: a drawing that scrolls. Only a page has a `page.height`. */
    struct list list;
    struct {
        int32_t first, height, total; /* in rows: the first in sight, how many are in sight, and all */
    } page;
};

enum { MAX_KEYMAPS = 12 };

/* Only `title`, `keymaps` and one of `draw` and `draw_page` are required. */
struct screen_kind {
    const char *title;
    const struct keymap *keymaps[MAX_KEYMAPS]; /* the first binding of a key counts; NULL last */
    size_t state_size;
    const char *searched_names; /* see struct list; NULL for a page */
    uint32_t profile_contents;  /* which files a tab lists: HAS_PROFILE and so on; 0 for a tab of runs */
    bool inherits_caption;      /* from the screen below */
    bool copies_with_orders;    /* what is copied or written starts with the report's machine and orders */
    bool closes_on_setting;     /* the screen cannot show an edited setting, so such an edit closes it */
    bool lists_settings;        /* is the Notes screen; `closes_on_setting` then applies to the one below */

    /* For a tab: takes its first filter, sorting and the like from the command line. */
    void (*configure)(struct screen *screen, const struct explorer_config *config);

    /* Rebuilds what the screen shows. A stale screen must use nothing that it took from the report. */
    void (*refresh)(struct explorer *explorer, struct screen *screen);
    void (*draw)(struct explorer *explorer, struct screen *screen, struct area area);
    void (*close)(struct screen *screen); /* frees what the state holds outside the screen's arenas */

    /* Draws the whole of a page from row 0 on, and returns how many rows that took. */
    int32_t (*draw_page)(struct explorer *explorer, struct screen *screen, struct area area);

    /* Called when a search has failed: if a row that is folded away matches, shows it and returns true. */
    bool (*search_folded)(struct explorer *explorer, struct screen *screen);

    /* The table to copy or write instead of the list's rows or the page. `is_brief` is for the key `y`. */
    struct table (*export_table)(struct screen *screen, struct arena *arena, bool is_brief);

    /* Does a piece of slow work between keys, while the screen is in front. False if there is none. */
    bool (*step)(struct explorer *explorer, struct screen *screen);

    /* The terminal's first line, for a screen that does not compare the report's orders. */
    struct styled_line (*caption)(const struct screen *screen, struct arena *arena);

    /* What the cursor is on, for a note, a setting or a profile. */
    struct cursor_item (*cursor_item)(const struct explorer *explorer, const struct screen *screen);

    /* For a list of events with the cursor on one: the notes to edit, instead of that of `cursor_item`. */
    struct triaged_events (*triaged_events)(const struct explorer *explorer, const struct screen *screen,
                                            struct arena *arena);

    /* Adds the cursor and the shown run sets to `place`, after the screens below have; see bookmarks.h. */
    void (*bookmark)(const struct explorer *explorer, const struct screen *screen, struct place *place);

    /* Puts the cursor on the bookmark's row or event, if it exists. The screen is in front, and the
     * bookmark's report is loaded. The bookmark comes from an untrusted file or a note, and lasts only for
     * the call. */
    void (*go_to)(struct explorer *explorer, struct screen *screen, const struct bookmark *bookmark);
};

struct screen *screen_new(const struct screen_kind *kind, const struct keymap *general_keys);
void screen_free(struct screen *screen); /* also cancels its task and calls the kind's `close` */

/* If the screen is stale, frees its `content` and refreshes it. screen_draw() does so too. */
void screen_ensure_fresh(struct explorer *explorer, struct screen *screen);
void screen_draw(struct explorer *explorer, struct screen *screen, struct area area);
void screen_fill_list(struct screen *screen, struct table table); /* for a `refresh`; see list_fill() */

/* The terminal's first line, from this screen or the one it inherits from. Empty means: name the orders. */
struct styled_line screen_caption(const struct screen *screen, struct arena *arena);

/* The screen's keymaps, or their bindings, in the sequence in which they are tried; NULL after the last. */
const struct keymap *screen_keymap(const struct screen *screen, size_t index);
const struct binding *screen_binding(const struct screen *screen, size_t index);

/* The first binding that has the key; NULL if the key does nothing on this screen. */
const struct binding *screen_binding_for(const struct screen *screen, const char *key);
