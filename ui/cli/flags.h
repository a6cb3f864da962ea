/* The words that flags take, for reading a command line and for completing one. */
#ifndef BENCHTOP_FLAGS_H
#define BENCHTOP_FLAGS_H

#include "src/base/text.h"

/* Each in its first spelling. None if the flag of that name takes any text. */
struct texts flag_choices(struct arena *arena, const char *name);

#endif
