/* A table's rows, divided into groups that agree in some columns, as by SQL's GROUP BY. */
#pragma once

#include <stdint.h>

#include "src/base/arena.h"

/* Groups are numbered from 0, and none is empty. */
struct row_groups {
    const uint32_t *of_row; /* the group of each row */
    uint32_t row_count, count;
};

/* Rows share a group of the result if they share one in both arguments. Takes linear time. */
struct row_groups groups_intersect(struct arena *arena, struct row_groups a, struct row_groups b);

/* The rows of group G are rows[starts[G]] up to but not including rows[starts[G + 1]], in rising order. */
struct group_members {
    const uint32_t *rows, *starts;
};

struct group_members groups_members(struct arena *arena, struct row_groups groups);
