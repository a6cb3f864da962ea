/* The Compare screen's state: which columns it has, and the keys that choose them. */
#pragma once

#include "ui/tui/explorer.h"
#include "ui/tui/screens/compare/draw.h"

enum column_source { FROM_LAST_ORDERS, FROM_MARKS, FROM_PARAMETER };

struct compare_state {
    enum column_source source;
    size_t order_count;    /* for FROM_LAST_ORDERS; 0 until the user sets it */
    const char *parameter; /* for FROM_PARAMETER */

    struct comparison *comparison; /* `no_columns` if none could be read */
    struct comparison no_columns;
    struct db *db;                     /* from which the comparison was read */
    struct arena arena, verdict_arena; /* for the comparison, and for its verdicts against one reference */
    bool filters_whole_names; /* the command line's filter saw the names with the parameter still in them */
    uint64_t cache_key;       /* a hash of all that the comparison depends on */
    uint64_t reference_hash;  /* of the label of the column that the user made the reference */
    struct diag failure;      /* why the comparison could not be read or judged */
    struct run_set current;   /* the report's at the last refresh; its order may have been freed since */
    bool lacks_common_order;  /* the marked machines have none, and stand at their newest orders */
    bool shows_minor;         /* also the rows of minor metrics and muted tests */
    struct compare_page page;
};

extern const struct keymap column_keys;

struct compare_state *compare_state_of(const struct explorer *explorer); /* whichever screen is in front */

/* Reads the comparison that the state asks for, unless the state holds it already. */
void compare_columns_read(struct explorer *explorer, struct compare_state *state);
void compare_columns_clear(struct compare_state *state); /* frees the comparison, and sets `no_columns` */

/* Holds the other columns against this one, also after they are read again. They are then unjudged. */
void compare_set_reference(struct compare_state *state, size_t column);

/* Shows so many of the last orders, within the limits. */
void compare_use_last_orders(struct explorer *explorer, size_t count);

/* Actions for any screen. compare_show() sets an enum column_source and goes to the tab, unless the source is
 * FROM_MARKS without marks. A toggle sets FROM_MARKS, and unmarking all sets FROM_LAST_ORDERS. */
void compare_show(struct explorer *explorer, int32_t source);
void compare_toggle_mark(struct explorer *explorer, struct run_set run_set);
void compare_toggle_machine(struct explorer *explorer, const struct machine *machine);
void compare_unmark_all(struct explorer *explorer);
