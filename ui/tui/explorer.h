/* What all screens share. */
#pragma once

#include "ui/tui/explorer_config.h"
#include "ui/tui/widgets/marks.h"
#include "ui/tui/widgets/prompt.h"
#include "ui/workspace/change_search.h"

enum { REPORT_TAB, COMPARE_TAB, CHANGES_TAB, RUNS_TAB, PROFILES_TAB, TRACES_TAB, TAB_COUNT };

/* The report that the next step through the orders will probably need, read in the meantime. */
struct foresight {
    int32_t step; /* -1 or 1; 0 if none is wanted */
    bool is_due;
    const struct report *report; /* NULL until it is read, or if that failed */
    struct arena arena;
};

struct explorer {
    const struct outset *outset;
    struct supply supply;
    bool is_behind; /* the cache has runs that the supply lacks */

    /* What is compared. A change of these, or of the notes and settings, must be followed by focus_on(),
     * which drops the foresight, or else be taken back. */
    const struct report *report; /* NULL if there are no runs */
    struct arena report_arena;
    struct run_set stated[ROLE_COUNT]; /* the report has completed them */
    struct criteria criteria;
    enum role against; /* as the user asked; see focus_against() */

    struct foresight foresight;
    struct survey survey; /* of the report's machine, once a screen has asked for it */
    struct marks marks;
    struct triage triage;
    bool hides_pane, uses_mouse, is_done;

    struct screen *tabs[TAB_COUNT];
    struct screen *top; /* a tab, or what is stacked on one */
    struct prompt prompt;
    struct diag message; /* shown until the next key */
    int32_t click_y;
};

struct input;

/* Draws frames, takes keys and does the slow work between them, until `is_done`. A test puts a loop of its
 * own here, in which no clock decides how far that work has come. */
extern void (*explorer_loop)(struct explorer *explorer);

void explorer_take_key(struct explorer *explorer, const struct input *input);

PRINTF_LIKE(2, 3) void explorer_message(struct explorer *explorer, const char *format, ...);

struct screen *explorer_push(struct explorer *explorer, const struct screen_kind *kind);

/* False on a tab. */
bool explorer_pop(struct explorer *explorer);

/* Closes what was stacked. */
void explorer_show_tab(struct explorer *explorer, int32_t tab);

void explorer_toggle_pane(struct explorer *explorer, int32_t unused);

#define PANE_BINDING                                                              \
    {                                                                             \
        "i", "pane", "hide or show the lower pane", explorer_toggle_pane, 0, NULL \
    }

/* Has every screen refreshed before it is next used. */
void explorer_invalidate(struct explorer *explorer);

/* The changes of the report's machine. The first call starts the search, which goes on between keys;
 * when it is done, every screen is refreshed. */
const struct survey *explorer_survey(struct explorer *explorer);
