/* The start of a review: a day, or an order. */
#pragma once

#include "src/model/run_set.h"

/* Zeroed, it includes everything. */
struct since {
    bool is_stated;
    bool is_numbered;  /* the order's machine sorts its orders by number */
    int64_t time;      /* the start of the day, or the order's date; NO_TIME for an order without one */
    const char *order; /* the order's label; NULL for a day */
};

/* Reads an order of any of the machines, a date, or a span such as 7d or 2w, which counts back from the start
 * of the day of `now`. Fails for a date or span if no machine has dates. */
bool since_parse(const char *text, const struct machines *machines, enum date_order date_order, int64_t now,
                 struct since *since, struct diag *diag);

/* For each point of the machine's history, whether it lies on or after the day or order. A machine that lacks
 * the order goes by its number if orders are numbered, and else by its date. A point without a date goes with
 * the point before it. */
const bool *since_points(struct arena *arena, const struct since *since, const struct machine *machine);

/* False if the machine has neither the order nor the numbers or dates that would place its points. */
bool since_applies_to(const struct since *since, const struct machine *machine);
