/* Notes and settings, made from the explorer. */
#pragma once

#include "src/model/series.h"
#include "src/model/setting.h"

struct explorer;

/* What the cursor is on. Without an order, it is on nothing. */
struct target {
    struct run_set run_set;
    const struct series *series; /* NULL for the order's event */
    const struct series *worst;  /* of that event */
    struct run_set earlier;      /* that the pick is held against */
    const char *noted_order;     /* NULL for the pick's own */
    const struct run_entry *run; /* where the screen is about runs */
};

/* What the open menu or prompt is about. Zeroed, it is nothing. */
struct triage {
    struct arena arena;
    struct note note;
    const struct order *order;
    const struct run_entry *run;
    bool is_muted;
};

/* Applies it, says what was `done`, and refreshes every screen. A failure says why. */
bool triage_annotate(struct explorer *explorer, const struct annotation *annotation, const char *done);

/* Takes in the notes that other programs have written, and refreshes every screen if there are any. */
void triage_refresh_notes(struct explorer *explorer);

/* Restores the edits that an earlier explorer of the same data left unsaved, and asks what to do with them.
 */
void triage_recover(struct explorer *explorer);

/* For one who quits: true if nothing would be lost. Otherwise it asks. */
bool triage_may_quit(struct explorer *explorer);

void triage_open_menu(struct explorer *explorer, int32_t unused);
