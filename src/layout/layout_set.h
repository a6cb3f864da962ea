/* Layouts of one program, to be set side by side. */
#ifndef BENCHTOP_CONTEST_H
#define BENCHTOP_CONTEST_H

#include "src/layout/layout.h"

struct contest {
    struct program program;
    VEC(struct layout) layouts; /* the first is the reference */
};

#endif
