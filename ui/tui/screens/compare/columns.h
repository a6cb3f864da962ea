#pragma once

#include "ui/tui/explorer.h"
#include "ui/tui/screens/compare/draw.h"

enum column_source { FROM_LAST_ORDERS, FROM_MARKS, FROM_PARAMETER };

/* For compare_columns.c. */
struct compare_state {
    enum column_source source;
    size_t last;           /* how many orders; 0 until the user says */
    const char *parameter; /* of FROM_PARAMETER */

    struct comparison *comparison; /* `no_columns` if none could be read */
    struct comparison no_columns;
    struct db *db;                     /* that it was read from */
    struct arena arena, verdict_arena; /* for the comparison, and for its verdicts against one reference */
    bool filters_whole_names; /* the filter is the command line's, and was applied before the pivot */
    uint64_t cache_key;       /* a hash of all that the matrix was read by */
    uint64_t reference;       /* a hash of the label of the column that the user chose */
    struct diag failure;      /* why it could not be read or judged */
    struct run_set current;   /* the report's, at the last refresh; only to be compared */
    bool shows_minor;
    struct compare_page page;
};

/* Reads the matrix, unless it is still the one that is wanted. */
void compare_columns_read(struct explorer *explorer, struct compare_state *state);

/* Frees the comparison, and leaves one without columns. */
void compare_columns_clear(struct compare_state *state);

/* Actions for any screen. */
void compare_show(struct explorer *explorer, int32_t source);
void compare_mark(struct explorer *explorer, struct run_set run_set);
void compare_unmark_all(struct explorer *explorer);

uint64_t label_identity(const char *label);

extern const struct keymap column_keys;
