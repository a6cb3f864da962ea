/* What all screens share. Screens stack on a tab, or numbered screen. A pane details the cursor's row. */
#pragma once

#include "src/analysis/compare/comparison.h"
#include "ui/tui/config.h"
#include "ui/tui/screen.h"
#include "ui/tui/widgets/marks.h"
#include "ui/views/settling_command.h"
#include "ui/workspace/inbox_search.h"
#include "ui/workspace/tasks.h"
#include "ui/workspace/visit.h"
#include "ui/workspace/workspace.h"

/* tabs.c has the screen and the key of each tab. */
enum { REPORT_TAB, COMPARE_TAB, CHANGES_TAB, RUNS_TAB, PROFILES_TAB, TRACES_TAB, TAB_COUNT };

/* The ranks of the explorer's tasks, most urgent first. */
enum { RANK_OF_SCREEN, RANK_OF_PREFETCH, RANK_OF_SEARCH };

/* The report that a step through the orders would load. */
struct adjacent_report {
    struct arena arena;
    const struct comparison *report; /* NULL for none */
    int32_t step;                    /* -1 or 1 */
};

struct prefetch {
    struct task task;
    struct adjacent_report ahead;  /* for the probable next step, read in the background */
    struct adjacent_report behind; /* for turning back: the report that the last step left */
};

/* The line that is being typed; see widgets/prompt.h. */
struct prompt {
    const struct prompt_kind *kind;          /* NULL while nothing is being typed */
    const struct prompt_kind *accepted_kind; /* of the prompt that Enter has closed last */
    char text[MAX_TYPED_BYTES];
    size_t cursor;                      /* the byte of `text` before which keys insert */
    char initial_text[MAX_TYPED_BYTES]; /* which `on_change` gets back if the user cancels */
    size_t initial_row;                 /* the cursor's, when the prompt opened */
};

/* What the open triage menu or prompt is about. */
struct triage_target {
    struct arena arena;
    struct notes notes; /* being edited; the menu shows the first, which also names a setting's series */
    enum triage_scope scope;
    const struct order *order;
    const struct run_entry *run; /* NULL unless the cursor was on a run */
    bool is_muted;               /* the cursor's series */
};

/* The commands that the user has been offered and has started; see keys/settle.h. */
struct rerun {
    struct arena arena;
    struct recipe recipe;    /* as last confirmed; without a program before that */
    const char *offered;     /* the last command, before the user's build and program were filled in */
    const char *confirmed;   /* what the user made of that command; NULL if it has not run */
    struct notes event_keys; /* of the notes that get that command's culprit */
};

struct explorer {
    const struct explorer_config *config;
    struct workspace *workspace;

    /* What is compared. After changing these, the notes or the settings, call load_report() or revert. */
    const struct comparison *report; /* NULL if there are no runs */
    struct arena report_arena;
    struct run_set stated[ROLE_COUNT]; /* by the user; the report has filled the other roles */
    struct criteria criteria;
    enum role against; /* as the user asked; see shown_reference() */

    /* Which rows the user has chosen to see. */
    struct texts metrics;    /* on every screen of runs; if empty, all */
    uint32_t shown_verdicts; /* VERDICT_BITs for Report, and MINOR_ROWS, which also holds for Changes */

    struct tasks tasks;
    struct task screen_task, search_task, watch_task; /* `step` of `top`; `search`; reload.h */
    struct prefetch prefetch;
    struct inbox_search search; /* see background_search.h */
    struct visit visit;
    size_t new_event_count;
    bool announces_new_events; /* until Changes is shown */
    bool has_new_runs;         /* the cache has runs that the workspace lacks */
    bool needs_frame;          /* a task has changed what is shown */

    struct screen *tabs[TAB_COUNT];
    struct screen *top; /* a tab, or a screen that is stacked on one */
    struct prompt prompt;
    struct diag message; /* shown until the next key */
    struct marks marks;
    struct triage_target triage;
    struct rerun rerun;
    int32_t click_x, click_y; /* the terminal's column and row, while a "Click" key is handled */
    bool hides_pane, uses_mouse, is_done;
    bool has_lost_terminal; /* `is_done` comes from a hang-up or a signal, and not from a key */
    bool is_measuring;      /* on a live screen, where quitting then only stops the measuring */
};

/* False for a live screen, which takes the place of the Report tab and has no other beside it. */
static inline bool explorer_has_tabs(const struct explorer *explorer)
{
    return explorer->tabs[COMPARE_TAB];
}

PRINTF_LIKE(2, 3) void explorer_message(struct explorer *explorer, const char *format, ...);

/* Opens a screen above the one in front. Its state starts as a copy of `state`, or zeroed if that is NULL. */
struct screen *explorer_push(struct explorer *explorer, const struct screen_kind *kind, const void *state);
bool explorer_pop(struct explorer *explorer); /* closes the front screen; false, with no effect, for a tab */

/* Closes all stacked screens, and brings the tab to the front. */
void explorer_show_tab(struct explorer *explorer, int32_t tab);

/* Draws the list from row `y` down, and returns the area that it left below for a pane of `pane_rows`. That
 * area has no height if the user hides panes or the list is empty. */
struct area draw_list_above_pane(const struct explorer *explorer, struct area area, int32_t y,
                                 struct list *list, int32_t pane_rows);

void explorer_toggle_pane(struct explorer *explorer); /* on all screens at once */
#define PANE_BINDING "i", "pane", "hide or show the lower pane", .act = explorer_toggle_pane

/* Asks for a frame, and marks every screen as stale, so that each is refreshed before its next use. */
void explorer_invalidate(struct explorer *explorer);

/* Starts the task that calls the `step` of the screen in front, until that screen has no more work. */
void explorer_start_screen_work(struct explorer *explorer);
