/* The roles that have samples, which several sections of the Test screen draw side by side. */
#pragma once

#include "ui/tui/widgets/box_plots.h"

enum { LANE_GAP = 2 };

struct lane {
    const struct spread *spread;
    size_t box; /* the spread's index among the boxes */
    uint16_t style;
};

struct lanes {
    struct lane items[ROLE_COUNT];
    size_t count, longest; /* how many lanes, and the most samples in one */
};

/* The roles that have samples in the metric's unit, in the sequence of their boxes. */
struct lanes lanes_of(const struct box_plots *boxes);

struct area lane_area(struct area area, const struct lanes *lanes,
                      size_t lane); /* an equal share of the area */
