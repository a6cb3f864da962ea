#pragma once

#include "ui/tui/explorer.h"
#include "ui/tui/screens/compare/draw.h"

enum column_source { FROM_LAST_ORDERS, FROM_MARKS, FROM_PARAMETER };

/* For compare_columns.c. */
struct compare_state {
    enum column_source source;
    size_t last;           /* how many orders; 0 until the user says */
    const char *parameter; /* of FROM_PARAMETER */

    struct matrix matrix;
    uint64_t recipe;        /* a hash of all that the matrix was read by */
    uint64_t reference;     /* a hash of the label of the column that the user chose */
    struct diag failure;    /* why it could not be read or judged */
    struct run_set current; /* the report's, at the last refresh; only to be compared */
    bool shows_minor;
    struct compare_page page;
};

/* Narrows the new screen and chooses its columns as the command line asked. */
void compare_screen_start(struct screen *screen, const struct outset *outset);

/* Reads the matrix, unless it is still the one that is wanted. */
void compare_columns_read(struct explorer *explorer, struct compare_state *state);

/* Actions for any screen. */
void compare_show(struct explorer *explorer, int32_t source);
void compare_mark(struct explorer *explorer, struct run_set run_set);
void compare_unmark_all(struct explorer *explorer, int32_t unused);

uint64_t label_identity(const char *label);

extern const struct keymap column_keys;
