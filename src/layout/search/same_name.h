/* Local functions of one name. A linker puts them all where the name first stands in an order. */
#pragma once

#include "src/layout/method.h"

/* Evidence, in bytes, from which a search gives the first of any namesakes a place that suits them all.
 * A call of one is a call of all. If they are many, the first takes the sizes of the others, which get 0. */
struct evidence with_namesakes_together(struct arena *arena, const struct evidence *evidence);
