/* For each function, some that traces call at about the same time. It may do well on their pages. */
#pragma once

#include "src/layout/method.h"

enum { COMPANIONS = 16 };

/* A sample, with repeats and the function itself among them. */
struct companions {
    uint32_t functions[COMPANIONS];
};

/* By function. */
const struct companions *companions_of(struct arena *arena, const struct evidence *evidence);
