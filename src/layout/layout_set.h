/* Layouts of one program, to be set side by side. */
#pragma once

#include "src/layout/layout.h"

struct layout_set {
    struct program program;
    VEC(struct layout) layouts; /* the first is the reference */
};
