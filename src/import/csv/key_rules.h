/* Decides whether one column is a key, from its title, its place and its cells. keys.c asks for each in turn.
 */
#pragma once

#include "src/import/csv/table.h"

enum key_decision {
    NO_KEY,
    KEY,
    UNCLEAR,
    CONSTANT_PARAMETER, /* each test has one value of it, so it is neither a key nor a metric */
    ORDERS,             /* the column holds the orders */
    TIMES,
};

struct key_search {
    struct csv_table *table;
    struct arena *arena;
    struct row_groups tests;       /* by machine, name, metric and the keys so far */
    struct row_groups samples;     /* the same within each order: what would be pooled */
    struct row_groups repetitions; /* by the columns that number repeats; no groups if there are none */
    const struct csv_column *first_measured; /* by its title or unit; or NULL */
    const struct csv_column *last_numeric;
    size_t key_count;
};

bool has_measured_title_or_unit(const struct csv_column *column);

/* Some columns are decided first, so that a measurement that follows from a parameter is not taken for the
 * parameter. */
bool key_is_decided_early(const struct key_search *search, const struct csv_column *column);

enum key_decision key_decide(const struct key_search *search, const struct csv_column *column,
                             struct arena *scratch);
