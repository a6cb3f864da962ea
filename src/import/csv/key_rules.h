/* Decides whether one column is a key (see keys.h), from its title, position and cells. */
#pragma once

#include "src/import/csv/table.h"

enum key_decision {
    NOT_KEY,
    KEY,
    UNCLEAR,            /* the user must say --key or --no-key */
    CONSTANT_PARAMETER, /* each test has only one value, so the column is neither a key nor a metric */
    ORDER_COLUMN,       /* no key: its commit hashes are the orders */
    TIME_COLUMN,        /* no key: its dates are the runs' times */
};

struct key_search {
    struct csv_table *table;
    struct arena *arena;
    struct row_groups tests;       /* by machine, name, metric, statistic, dimension and the keys so far */
    struct row_groups samples;     /* `tests` within each order: the rows that would be pooled */
    struct row_groups repetitions; /* by the columns that number repeats; no groups if there are none */
    const struct csv_column *first_measured; /* the first column whose title or unit shows results; or NULL */
    const struct csv_column *last_numeric;   /* the last undecided column with numbers; or NULL */
    size_t key_count;
};

bool has_measured_title_or_unit(const struct csv_column *column);

/* Whether the column is a likely parameter, and so decided in the first of two rounds. Otherwise a
 * measurement that follows from a parameter could be taken for the parameter. */
bool key_is_decided_early(const struct key_search *search, const struct csv_column *column);

enum key_decision key_decide(const struct key_search *search, const struct csv_column *column,
                             struct arena *scratch);
